// Package fault holds the core's errors, as data. Code tells them apart by errors.Is and errors.As, and package present
// puts them into words. Their Error methods are only for tests and debugging.
package fault

import (
	"fmt"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
)

// Code is what went wrong. Alone it is an error, and Of, Counting and Because add values to it.
type Code int

func (c Code) Error() string { return fmt.Sprint("fault ", int(c)) }

// Fault is a Code with its values. codes.go says which each takes.
type Fault struct {
	Code  Code
	Name  string
	Count int
	Pull  model.Ref
	Why   error
	// Notes explain it further, in sentences of their own.
	Notes note.List
}

// Of names the file, comment or the like that the fault is about.
func (c Code) Of(name string) *Fault { return &Fault{Code: c, Name: name} }

// Counting adds a number.
func (c Code) Counting(count int) *Fault { return &Fault{Code: c, Count: count} }

// Because adds the cause.
func (c Code) Because(why error) *Fault { return &Fault{Code: c, Why: why} }

// Explained adds notes.
func (c Code) Explained(notes note.List) *Fault { return &Fault{Code: c, Notes: notes} }

// Because adds the cause.
func (f *Fault) Because(why error) *Fault {
	f.Why = why
	return f
}

func (f *Fault) Error() string { return fmt.Sprintf("%v (%q, %d): %v", f.Code, f.Name, f.Count, f.Why) }

// Is lets errors.Is find f by its code.
func (f *Fault) Is(target error) bool { return target == f.Code }

func (f *Fault) Unwrap() error { return f.Why }

// Said is another program's own words, which are not filtered yet.
type Said string

func (Said) Error() string { return "another program gave a reason" }

// Host is the host's answer when it has no value.
type Host struct {
	Code string
	Said Said
}

func (h *Host) Error() string { return "the host failed with " + h.Code }

// BadInput is a field of a tool's input that is not as it must be.
type BadInput struct {
	// Field is empty for the input as a whole.
	Field string
	// Allowed is the tool's description of the field, and Given the JSON that it got, if any.
	Allowed, Given string
}

func (b *BadInput) Error() string { return "bad input in " + b.Field }

// UnknownField is one that a tool's input does not have.
type UnknownField struct {
	Field string
	Known []string
}

func (u *UnknownField) Error() string { return "unknown field " + u.Field }

// UnaskedRemotes are those that may hold the pull request, but are not on the Host that was asked.
type UnaskedRemotes struct {
	Host    string
	Remotes []model.Remote
	// After is what else went wrong, if anything.
	After error
}

func (u *UnaskedRemotes) Error() string { return "remotes were not asked" }

// Unpushed is commits that a review on GitHub would not see.
type Unpushed struct {
	Count int
	To    model.PushTarget
}

func (u *Unpushed) Error() string { return "commits are not pushed" }

// Package note holds what a result says besides its value, as data. Package present puts each note into words.
package note

import "slices"

// Note is one thing that a reader should know besides a result. Its type is its code, and its fields are its values.
type Note interface {
	// IsFailure reports whether something could not be read, so that the result may be incomplete.
	IsFailure() bool
}

// Each type of note embeds one of these.
type (
	remark  struct{}
	failure struct{}
)

func (remark) IsFailure() bool  { return false }
func (failure) IsFailure() bool { return true }

// List is notes in the order in which they are told. One that stands twice is told once.
type List []Note

// Add never writes into an array that a copy of the list shares.
func (l *List) Add(notes ...Note) { *l = append(slices.Clip(*l), notes...) }

// HasFailure reports whether any note is one.
func (l List) HasFailure() bool { return slices.ContainsFunc(l, Note.IsFailure) }

// Failures are the notes that say what could not be read.
func (l List) Failures() List {
	return slices.DeleteFunc(slices.Clone(l), func(n Note) bool { return !n.IsFailure() })
}

// Remarks are the others.
func (l List) Remarks() List { return slices.DeleteFunc(slices.Clone(l), Note.IsFailure) }

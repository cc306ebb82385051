package gh

import (
	"errors"
	"fmt"
)

// Problem is a failed call, in words that name the cause and the cure.
type Problem struct {
	// IsRefusal is set when nothing can have been written.
	IsRefusal bool
	// IsLasting is set when the next call would fail the same way.
	IsLasting  bool
	IsNotFound bool
	// IsGap is set when data is missing from an answer that names no error.
	IsGap bool
	// IsForeign is set when the repository is not on GitHub, as far as gh knows.
	IsForeign bool

	message string
	// isOverload is set when GitHub gave up on the request, so a smaller one may succeed.
	isOverload bool
	isOffline  bool
	// retryAfter is how many seconds GitHub wants to be left alone, or 0 if it did not say.
	retryAfter int
}

func (p *Problem) Error() string { return p.message }

// IsLasting reports whether err would stop the next call too, so that it need not be tried.
func IsLasting(err error) bool {
	var p *Problem
	return errors.As(err, &p) && p.IsLasting
}

// LackOf is the problem of an answer that does not hold what was asked for.
func LackOf(what string) *Problem {
	p := setback("GitHub's answer lacked %s; try again, and check any proxy in between", what)
	p.IsGap = true
	return p
}

// ErrDraft is GitHub's refusal of a reply while the user has a review that is not submitted.
var ErrDraft = refusal("you have a draft (pending) review on this pull request, and a reply would vanish into it; " +
	"submit or discard the draft on GitHub, then try again")

// setback is a problem after which it is not known what GitHub has done.
func setback(format string, args ...any) *Problem {
	return &Problem{message: fmt.Sprintf(format, args...)}
}

func overload(format string, args ...any) *Problem {
	return &Problem{message: fmt.Sprintf(format, args...), isOverload: true}
}

func refusal(format string, args ...any) *Problem {
	return &Problem{message: fmt.Sprintf(format, args...), IsRefusal: true}
}

func lockout(format string, args ...any) *Problem {
	return &Problem{message: fmt.Sprintf(format, args...), IsRefusal: true, IsLasting: true}
}

// limited is a rate limit that ends in so many seconds.
func limited(seconds int, format string, args ...any) *Problem {
	p := lockout(format, args...)
	p.retryAfter = max(seconds, 1)
	return p
}

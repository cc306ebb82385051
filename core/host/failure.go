package host

import (
	"errors"

	"copilot-review-reader/core/model/fault"
)

// Code says why the host could not answer.
type Code string

const (
	Missing     Code = "missing"     // no such file or program
	Outside     Code = "outside"     // the path leads out of its root
	TooLarge    Code = "tooLarge"    // over a stated limit
	Timeout     Code = "timeout"     // the deadline passed
	Conflict    Code = "conflict"    // the file changed since it was read
	Unsupported Code = "unsupported" // this host, or this operation, has no such ability
)

// Is reports whether err is the host's failure with the given code.
func Is(err error, code Code) bool {
	var failure *fault.Host
	return errors.As(err, &failure) && failure.Code == string(code)
}

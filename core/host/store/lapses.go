package store

import (
	"errors"
	"fmt"
	"slices"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/notes"
)

// causes words the codes with which the host fails for the journal and the lock, and never for the cache.
// The failure's message is a path, or for "unusable" the system's own words.
var causes = map[host.Code]string{
	"damaged":  "the journal's file %s is damaged and was left as it is; repair it, or move it away to start afresh",
	"denied":   "the journal's folder %s is read-only or not yours; check its permissions, or let the sandbox write there",
	"diskFull": "the disk that holds the journal's folder %s is full; free some space",
	"unusable": "the journal cannot be used (%s); check that folder",
}

// losses says what is lost when each kind of request fails.
var losses = []struct{ request, forCaller, forPerson string }{
	{"lock", "This call ran without the lock, so another at the same time may have done the same",
		"This was done without the lock, so another window or an agent may have done the same"},
	{"recall", "This call could not check all that was read or done before", "What was read or done before could not all be checked"},
	{"remember", "Later calls will not know all that this one did", "What was done could not all be recorded"},
}

// Lapses names each guard that the operation has had to do without so far, with the cause and the cure.
// The outcome of every write includes them.
func Lapses(h *host.Host) (n notes.Notes) {
	for _, kind := range losses {
		for _, failure := range h.Failures(kind.request) {
			cause := explain(failure)
			if cause != nil {
				n.Say("%s: %v.", h.Door.Either(kind.forCaller, kind.forPerson), cause)
			}
		}
	}
	return n
}

// IsInDoubt reports whether a table could not be read, so that the lack of an entry proves nothing.
func IsInDoubt(h *host.Host) bool {
	return slices.ContainsFunc(h.Failures("recall"), func(failure *host.Failure) bool { return explain(failure) != nil })
}

// explain is nil for a failure that is not the journal's, such as that of a replay, which has none.
func explain(err error) error {
	var failure *host.Failure
	if !errors.As(err, &failure) || causes[failure.Code] == "" {
		return nil
	}
	return fmt.Errorf(causes[failure.Code], failure.Message)
}

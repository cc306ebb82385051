package store

import (
	"errors"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
)

// journalFaults has the codes with which the host fails for the journal and the lock, and never for the cache.
// The failure's message is a path, or for "unusable" the system's own words.
var journalFaults = map[string]fault.Code{
	"damaged": fault.JournalDamaged, "denied": fault.JournalDenied, "diskFull": fault.JournalDiskFull, "unusable": fault.JournalUnusable,
}

// journalFault is nil for a failure that is not the journal's, such as that of a replay, which has none.
func journalFault(err error) error {
	var failure *fault.Host
	if !errors.As(err, &failure) || journalFaults[failure.Code] == 0 {
		return nil
	}
	return journalFaults[failure.Code].Of(string(failure.Said))
}

func journalFaultsOf(h *host.Host, request string) (faults []error) {
	for _, failure := range h.Failures(request) {
		if why := journalFault(failure); why != nil {
			faults = append(faults, why)
		}
	}
	return faults
}

// Lapses names each guard that the operation has had to do without so far. The outcome of every write includes them.
func Lapses(h *host.Host) (n note.List) {
	for _, why := range journalFaultsOf(h, "lock") {
		n.Add(note.WithoutLock{Why: why})
	}
	for _, why := range journalFaultsOf(h, "recall") {
		n.Add(note.JournalUnread{Why: why})
	}
	for _, why := range journalFaultsOf(h, "remember") {
		n.Add(note.JournalUnwritten{Why: why})
	}
	return n
}

// IsInDoubt reports whether a table could not be read, so that the lack of an entry proves nothing.
func IsInDoubt(h *host.Host) bool { return len(journalFaultsOf(h, "recall")) > 0 }

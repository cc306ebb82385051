package compare

import (
	"encoding/binary"
	"hash/fnv"
	"maps"
	"slices"

	"copilot-review-reader/core/model"
)

// Line is a line of a failure, with what its reader knows of it.
type Line struct {
	Text      string
	Under     string // the normalised line of what it belongs to, such as its test or its file
	NamesTest bool
	IsSummary bool
	IsMessage bool // an error's, whose numbers are values and no totals
}

// Tally counts lines by the digests of their normalised texts, so that their order does not matter and their number does.
type Tally map[uint64]int

// Add counts a line and returns its normalised text. "3 failed" counts as three lines and "9 passed" as none, so that a
// run with fewer failures and more tests says nothing new.
func (t Tally) Add(l Line) string {
	normalised := Normalised(l.Text, l.NamesTest)
	if !l.NamesTest && isMeasurement(normalised) {
		return normalised
	}
	if file, count, ok := failuresInProgress(normalised); ok {
		t.count(count, "progress", file)
		return normalised
	}
	if (l.IsSummary || !l.IsMessage && IsGeneric(normalised)) && !ComparesValues(normalised) {
		if rest, failures, ok := totals(normalised); ok {
			if rest != "" {
				t.count(1, "totals", rest)
			}
			for label, count := range failures {
				t.count(count, "totals", rest, label)
			}
			return normalised
		}
	}
	t.count(1, l.Under, normalised)
	return normalised
}

// Include adds the lines of other, as those of a part with that name.
func (t Tally) Include(name string, other Tally) {
	for digest, count := range other {
		t.count(count, name, string(binary.BigEndian.AppendUint64(nil, digest)))
	}
}

func (t Tally) count(count int, parts ...string) {
	if count <= 0 {
		return
	}
	hash := fnv.New64a()
	for _, part := range parts {
		hash.Write([]byte(part))
		hash.Write([]byte{'\n'})
	}
	// FNV's last bytes barely reach its high bits, and a sum of such digests would cancel out.
	digest := hash.Sum64()
	digest = (digest ^ digest>>32) * 0x9e3779b97f4a7c15
	t[digest^digest>>29] += count
}

// Covers reports whether t has each line of other, at least as often.
func (t Tally) Covers(other Tally) bool {
	for digest, count := range other {
		if t[digest] < count {
			return false
		}
	}
	return true
}

// version changes with the rules, as digests that were made by other rules prove nothing.
const version = 3

// mostListBytes holds 300 lines, and lets 300 records fit in a table of the cache beside their excerpts.
const mostListBytes = 1500

// Evidence packs t. An empty Tally gives Evidence that covers nothing, and that nothing covers.
func (t Tally) Evidence() model.Evidence {
	r := model.Evidence{Version: version}
	if len(t) == 0 {
		return r
	}
	var sum uint64
	for _, digest := range slices.Sorted(maps.Keys(t)) {
		sum += digest * uint64(t[digest])
		r.List = binary.AppendUvarint(binary.BigEndian.AppendUint32(r.List, uint32(digest>>32)), uint64(t[digest]))
	}
	r.Sum = binary.BigEndian.AppendUint64(nil, sum)
	if len(r.List) > mostListBytes {
		r.List = nil
	}
	return r
}

// IsCurrent reports whether r was made by today's rules.
func IsCurrent(r model.Evidence) bool { return r.Version == version }

// EvidenceCovers is Tally.Covers, except that logs with too many lines for a list must have just the same ones.
func EvidenceCovers(r, other model.Evidence) bool {
	if !IsCurrent(r) || !IsCurrent(other) || len(other.Sum) == 0 {
		return false
	}
	listed := listedIn(other)
	return slices.Equal(r.Sum, other.Sum) || len(listed) > 0 && listedIn(r).Covers(listed)
}

func listedIn(r model.Evidence) Tally {
	t := Tally{}
	for list := r.List; len(list) > 0; {
		count, length := binary.Uvarint(list[min(4, len(list)):])
		if length <= 0 {
			return nil
		}
		t[uint64(binary.BigEndian.Uint32(list))] += int(count)
		list = list[4+length:]
	}
	return t
}

package compare

import (
	"encoding/binary"
	"hash/fnv"
)

// Line is a line of a failure, with what its reader knows of it.
type Line struct {
	Text      string
	Under     string // the normalised line of what it belongs to, such as its test or its file
	File      string // the one that it is listed under, if any
	NamesTest bool
	IsSummary bool
	IsMessage bool // an error's, whose numbers are values and no totals
}

// Tally counts lines by the digests of their normalised texts, so that their order does not matter and their number does.
// Each place that a line names is counted once more, with its file and its number.
type Tally map[entry]int

type entry struct {
	digest uint64
	file   string
}

// Add counts a line and returns its normalised text. "3 failed" counts as three lines and "9 passed" as none, so that a
// run with fewer failures and more tests says nothing new.
func (t Tally) Add(l Line) string {
	normalised, places := normalise(l)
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
	for _, p := range places {
		t.countIn(p.file, 1, l.Under, normalised, p.line)
	}
	return normalised
}

// Include adds the lines of other, as those of a part with that name.
func (t Tally) Include(name string, other Tally) {
	for e, count := range other {
		t.countIn(e.file, count, name, string(binary.BigEndian.AppendUint64(nil, e.digest)))
	}
}

func (t Tally) count(count int, parts ...string) { t.countIn("", count, parts...) }

func (t Tally) countIn(file string, count int, parts ...string) {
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
	t[entry{digest ^ digest>>29, file}] += count
}

// byFile gives the counts of the places in each file, and under "" those of the lines.
func (t Tally) byFile() map[string]counts {
	all := map[string]counts{}
	for e, count := range t {
		if all[e.file] == nil {
			all[e.file] = counts{}
		}
		all[e.file][e.digest] = count
	}
	return all
}

// counts goes by digests.
type counts map[uint64]int

// covers reports whether c has each of other, at least as often.
func (c counts) covers(other counts) bool {
	for digest, count := range other {
		if c[digest] < count {
			return false
		}
	}
	return true
}

package compare

import (
	"encoding/binary"
	"maps"
	"slices"

	"copilot-review-reader/core/model"
)

// This file packs a Tally for the cache, and compares two that were packed.

// Version changes with the rules, as digests that were made by other rules prove nothing.
const Version = 4

// These hold 300 lines and some 20 files, and let 300 records fit in a table of the cache beside their excerpts.
const (
	mostListBytes   = 1500
	mostPlacesBytes = 1000
)

// Evidence packs t. An empty Tally gives Evidence that covers nothing, and that nothing covers.
func (t Tally) Evidence() model.Evidence {
	r := model.Evidence{Version: Version}
	if len(t) == 0 {
		return r
	}
	byFile := t.byFile()
	r.Sum, r.List = byFile[""].sum(), byFile[""].list()
	if len(r.List) > mostListBytes {
		r.List = nil
	}

	delete(byFile, "")
	all, size := counts{}, 0
	r.Places = map[string][]byte{}
	for file, places := range byFile {
		r.Places[file] = places.list()
		size += len(file) + len(r.Places[file])
		maps.Copy(all, places)
	}
	if size > mostPlacesBytes { // they must then be just the same, as in a file that the branch has not changed
		r.Places = map[string][]byte{"": counts{binary.BigEndian.Uint64(all.sum()): 1}.list()}
	}
	return r
}

func (c counts) sum() []byte {
	var sum uint64
	for digest, count := range c {
		sum += digest * uint64(count)
	}
	return binary.BigEndian.AppendUint64(nil, sum)
}

func (c counts) list() (list []byte) {
	for _, digest := range slices.Sorted(maps.Keys(c)) {
		list = binary.AppendUvarint(binary.BigEndian.AppendUint32(list, uint32(digest>>32)), uint64(c[digest]))
	}
	return list
}

func unpack(list []byte) counts {
	c := counts{}
	for len(list) > 0 {
		count, length := binary.Uvarint(list[min(4, len(list)):])
		if length <= 0 {
			return nil
		}
		c[uint64(binary.BigEndian.Uint32(list))] += int(count)
		list = list[4+length:]
	}
	return c
}

// IsCurrent reports whether r was made by today's rules.
func IsCurrent(r model.Evidence) bool { return r.Version == Version }

// Logs compares what two logs say. Those with too many lines for a list must have just the same ones.
func Logs(base, head model.Evidence) (l Likeness) {
	if !IsCurrent(base) || !IsCurrent(head) || len(head.Sum) == 0 {
		return l
	}
	listed := unpack(head.List)
	l.IsAlike = slices.Equal(base.Sum, head.Sum) || len(listed) > 0 && unpack(base.List).covers(listed)
	for _, file := range slices.Sorted(maps.Keys(head.Places)) {
		if !unpack(base.Places[file]).covers(unpack(head.Places[file])) {
			l.Shifted = append(l.Shifted, file)
		}
	}
	return l
}

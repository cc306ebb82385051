package model

import (
	"cmp"
	"strings"
	"time"
)

// KeyOf is the place of a comment that stands at a line of a file. A general comment's "line" is its time.
func KeyOf(id, createdAt, file string, line int) Key {
	if file == "" && createdAt != "" {
		at, _ := time.Parse(time.RFC3339, createdAt)
		line = int(at.Unix())
	}
	return Key{File: file, Line: line, ID: id}
}

// Key is a place in the order of comments: by file and line, then general comments by time.
type Key struct {
	File string
	Line int
	ID   string
	// IsLast puts it after all that are not.
	IsLast bool
}

// Compare orders keys.
func (k Key) Compare(other Key) int {
	switch {
	case k.IsLast && !other.IsLast:
		return 1
	case other.IsLast && !k.IsLast:
		return -1
	case (k.File == "") != (other.File == ""):
		return strings.Compare(other.File, k.File)
	}
	// Shorter ids first keeps GitHub's numbers in the order that they were given out.
	return cmp.Or(strings.Compare(k.File, other.File), cmp.Compare(k.Line, other.Line),
		cmp.Compare(len(k.ID), len(other.ID)), strings.Compare(k.ID, other.ID))
}

// Compare orders comments by where they stand now.
func Compare(a, b *Placed) int {
	return KeyOf(a.ID, a.CreatedAt, a.File, a.Line).Compare(KeyOf(b.ID, b.CreatedAt, b.File, b.Line))
}

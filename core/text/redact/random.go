package redact

import "copilot-review-reader/core/text"

// mix counts the kinds of a text's bytes after the first, and how often the kind changes.
type mix struct{ capitals, small, digits, changes int }

func mixOf(s string) (m mix) {
	m.count(s, +1)
	return m
}

func (m *mix) count(s string, sign int) {
	for i := 1; i < len(s); i++ {
		a, b := s[i-1], s[i]
		switch {
		case text.IsUpper(b):
			m.capitals += sign
		case text.IsLower(b):
			m.small += sign
		case text.IsDigit(b):
			m.digits += sign
		}
		if text.IsAlnum(a) && text.IsAlnum(b) && (text.IsDigit(a) != text.IsDigit(b) || text.IsLower(a) && text.IsUpper(b)) {
			m.changes += sign
		}
	}
}

// isRandom knows a key by how often it changes between capitals, small letters and digits. Names change far less.
func (m mix) isRandom(length int) bool {
	return length >= 32 && m.digits > 0 && min(m.capitals, m.small, m.changes)*4 >= length
}

// isNoWord tells "0a1b2c3d" and "40517283" from "created_at_v2" and "sha256sum", by the start of value.
func isNoWord(value string) bool {
	m := mixOf(value[:min(len(value), 64)])
	return m.changes >= 3 || m.digits >= 5
}

// encodedStretch is the rest of a run of Base64. A key may start at any of its words, as at the end of a path.
type encodedStretch struct {
	start, end int
	rest       mix
}

func (e *encodedStretch) moveTo(content string, i int) {
	if i < e.end {
		e.rest.count(content[e.start:i+1], -1)
	} else {
		e.end = text.Skip(content, i, isEncodedByte)
		e.rest = mixOf(content[i:e.end])
	}
	e.start = i
}

func (e *encodedStretch) isRandom() bool { return e.rest.isRandom(e.end - e.start) }

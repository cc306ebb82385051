package text

import "strings"

// These tests scan text byte by byte, where a regular expression would be too slow.

func IsDigit(b byte) bool  { return b-'0' < 10 }
func IsUpper(b byte) bool  { return b-'A' < 26 }
func IsLower(b byte) bool  { return b-'a' < 26 }
func IsLetter(b byte) bool { return (b|0x20)-'a' < 26 }
func IsAlnum(b byte) bool  { return IsLetter(b) || IsDigit(b) }

// Skip returns the first index from i on whose byte does not fit.
func Skip(s string, i int, fits func(byte) bool) int {
	for i < len(s) && fits(s[i]) {
		i++
	}
	return i
}

// HasAnyPrefix reports whether s starts with one of the prefixes, none of which may be empty.
func HasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if s != "" && s[0] == prefix[0] && strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

package rawjson

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

var (
	errMalformed = errors.New("the JSON is cut short or malformed")
	errTooDeep   = fmt.Errorf("the JSON is nested more than %d levels deep", maxDepth)
)

// Scanner checks JSON and takes it apart in one pass. gjson passes over a value again at each level above it, and in
// WebAssembly a pass over a message costs more than most of what is then done with it.
type Scanner struct {
	source    string
	at, depth int
	err       error
}

// Scan calls read, which must consume one value, and returns the first fault in source.
func Scan(source string, read func(*Scanner)) error {
	s := &Scanner{source: source}
	read(s)
	if s.peek(); s.at < len(source) {
		s.fail(errMalformed)
	}
	return s.err
}

// Value consumes any value.
func (s *Scanner) Value() gjson.Result {
	s.peek()
	start := s.at
	if s.skip(); s.err != nil {
		return gjson.Result{}
	}
	return gjson.Parse(s.source[start:s.at])
}

// Members consumes a value. If it is an object, read must consume the value of each member.
func (s *Scanner) Members(read func(key string)) {
	if s.peek() != '{' {
		s.skip()
		return
	}
	for more := s.open('}'); more; more = s.goOn('}') {
		key := s.key()
		read(gjson.Parse(key).Str)
	}
}

// Items consumes a value, and reports whether it is an array. If so, read must consume each item.
func (s *Scanner) Items(read func()) bool {
	if s.peek() != '[' {
		s.skip()
		return false
	}
	for more := s.open(']'); more; more = s.goOn(']') {
		read()
	}
	return true
}

func (s *Scanner) skip() {
	switch s.peek() {
	case '{':
		for more := s.open('}'); more; more = s.goOn('}') {
			s.key()
			s.skip()
		}
	case '[':
		for more := s.open(']'); more; more = s.goOn(']') {
			s.skip()
		}
	case '"':
		s.skipString()
	default:
		start := s.at
		for s.at < len(s.source) && isInScalar(s.source[s.at]) {
			s.at++
		}
		if !gjson.Valid(s.source[start:s.at]) {
			s.fail(errMalformed)
		}
	}
}

func isInScalar(c byte) bool {
	return 'a' <= c && c <= 'z' || '0' <= c && c <= '9' || c == '-' || c == '+' || c == '.' || c == 'E'
}

// open consumes a bracket, and reports whether anything comes before its closer.
func (s *Scanner) open(closer byte) bool {
	s.at++
	if s.depth++; s.depth > maxDepth {
		s.fail(errTooDeep)
	}
	if s.peek() == closer {
		return s.goOn(closer)
	}
	return s.err == nil
}

// goOn consumes a comma or closer, and reports whether it was the comma.
func (s *Scanner) goOn(closer byte) bool {
	if s.peek() == ',' {
		s.at++
		return true
	}
	s.depth--
	s.expect(closer)
	return false
}

// key consumes a key with its colon, and returns the key's source.
func (s *Scanner) key() string {
	if s.peek() != '"' {
		s.fail(errMalformed)
		return ""
	}
	start := s.at
	s.skipString()
	key := s.source[start:s.at]
	s.expect(':')
	return key
}

func (s *Scanner) skipString() {
	source := s.source
	for i := s.at + 1; i < len(source); i++ {
		switch c := source[i]; {
		case c == '"':
			s.at = i + 1
			return
		case c == '\\' && startsWithEscape(source[i+1:]):
			i++
		case c == '\\' || c < ' ':
			i = len(source)
		}
	}
	s.fail(errMalformed)
}

func startsWithEscape(s string) bool {
	if s == "" {
		return false
	}
	switch s[0] {
	case '"', 'n', '\\', '/', 'b', 'f', 'r', 't':
		return true
	}
	return s[0] == 'u' && len(s) > 4 && strings.Trim(s[1:5], "0123456789abcdefABCDEF") == ""
}

func (s *Scanner) expect(c byte) {
	if s.peek() == c {
		s.at++
	} else {
		s.fail(errMalformed)
	}
}

// peek passes over white space, and returns the next byte, or 0 at the end.
func (s *Scanner) peek() byte {
	for ; s.at < len(s.source); s.at++ {
		if c := s.source[s.at]; c > ' ' || c != ' ' && c != '\n' && c != '\r' && c != '\t' {
			return c
		}
	}
	return 0
}

// fail moves to the end, which ends every loop.
func (s *Scanner) fail(err error) {
	if s.at = len(s.source); s.err == nil {
		s.err = err
	}
}

package rawjson

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

var (
	errMalformed = errors.New("the JSON is cut short or malformed")
	errTooDeep   = fmt.Errorf("the JSON is nested more than %d levels deep", maxDepth)
)

// Scanner checks JSON and takes it apart in one pass, where gjson would pass over a value again at each level above it.
type Scanner struct {
	source  string
	decoder *jsontext.Decoder
	err     error
}

// Scan calls read, which must consume one value, and returns the first fault in source.
func Scan(source string, read func(*Scanner)) error {
	decoder := jsontext.NewDecoder(bytes.NewBufferString(source), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	s := &Scanner{source: source, decoder: decoder}
	read(s)
	if s.err != nil {
		return s.err
	}
	if _, err := decoder.ReadToken(); err != io.EOF {
		return errMalformed
	}
	return nil
}

// Value consumes any value.
func (s *Scanner) Value() gjson.Result {
	start := s.decoder.InputOffset()
	if s.skip(); s.err != nil {
		return gjson.Result{}
	}
	return gjson.Parse(strings.TrimLeft(s.source[start:s.decoder.InputOffset()], ",: \t\r\n"))
}

// IsAtObject reports whether the next value is an object.
func (s *Scanner) IsAtObject() bool { return s.decoder.PeekKind() == '{' }

// Members consumes a value. If it is an object, read must consume the value of each member.
func (s *Scanner) Members(read func(key string)) {
	s.each('{', '}', func() { read(s.Value().Str) })
}

// Items consumes a value, and reports whether it is an array. If so, read must consume each item.
func (s *Scanner) Items(read func()) bool { return s.each('[', ']', read) }

func (s *Scanner) each(opener, closer jsontext.Kind, read func()) bool {
	if s.decoder.PeekKind() != opener {
		s.skip()
		return false
	}
	s.next()
	for s.err == nil && s.decoder.PeekKind() != closer {
		read()
	}
	s.next()
	return true
}

// skip goes token by token, because the decoder's own way recurses to a depth of 10,000.
func (s *Scanner) skip() {
	depth := s.decoder.StackDepth()
	s.next()
	for s.err == nil && s.decoder.StackDepth() > depth {
		s.next()
	}
}

func (s *Scanner) next() {
	if s.err != nil {
		return
	}
	if _, err := s.decoder.ReadToken(); err != nil {
		s.err = errMalformed
	} else if s.decoder.StackDepth() > maxDepth {
		s.err = errTooDeep
	}
}

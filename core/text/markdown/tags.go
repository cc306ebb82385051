package markdown

import (
	"iter"
	"strings"

	"copilot-review-reader/core/text"
)

// Tag is an HTML tag.
type Tag struct {
	Span
	Name    string // in lower case
	Closing bool
}

// Tags yields the HTML tags of t that are outside code.
func (t Text) Tags() iter.Seq[Tag] {
	return func(yield func(Tag) bool) {
		for at := 0; ; {
			n := strings.IndexByte(t.mask[at:], '<')
			if n < 0 {
				return
			}
			tag, ok := readTag(t.mask, at+n)
			if ok && !yield(tag) {
				return
			}
			at = max(at+n+1, tag.End)
		}
	}
}

// readTag reads the tag at start, by CommonMark's grammar.
func readTag(s string, start int) (Tag, bool) {
	closing := strings.HasPrefix(s[start:], "</")
	name := start + len("<")
	if closing {
		name++
	}
	if name == len(s) || !text.IsLetter(s[name]) {
		return Tag{}, false
	}
	nameEnd := wordEnd(s, name, "-")
	for at := nameEnd; ; {
		next := skipSpace(s, at)
		if strings.HasPrefix(s[next:], "/>") {
			next++
		}
		if strings.HasPrefix(s[next:], ">") {
			return Tag{Span{start, next + 1}, strings.ToLower(s[name:nameEnd]), closing}, true
		}
		if next == at || closing {
			return Tag{}, false
		}
		if _, _, at = readAttribute(s, next); at == 0 {
			return Tag{}, false
		}
	}
}

// readAttribute reads the attribute at start. end is 0 if there is none.
func readAttribute(s string, start int) (name, value string, end int) {
	end = wordEnd(s, start, "-_.:")
	if end == start {
		return "", "", 0
	}
	name = s[start:end]
	at := skipSpace(s, end)
	if !strings.HasPrefix(s[at:], "=") {
		return name, "", end
	}
	at = skipSpace(s, at+1)
	if at < len(s) && (s[at] == '"' || s[at] == '\'') {
		if n := strings.IndexByte(s[at+1:], s[at]); n >= 0 {
			return name, s[at+1 : at+1+n], at + n + 2
		}
	} else if n := strings.IndexAny(s[at:], whiteSpace+"\"'=<>`"); n > 0 {
		return name, s[at : at+n], at + n
	}
	return "", "", 0
}

// attribute is the value of an attribute of tag, or "".
func (t Text) attribute(tag Tag, wanted string) string {
	s := t.mask[:tag.End]
	for at := tag.Start + len("<") + len(tag.Name); at > 0; {
		var name, value string
		if name, value, at = readAttribute(s, skipSpace(s, at)); name == wanted {
			return value
		}
	}
	return ""
}

func wordEnd(s string, at int, others string) int {
	for at < len(s) && (text.IsLetter(s[at]) || text.IsDigit(s[at]) || strings.IndexByte(others, s[at]) >= 0) {
		at++
	}
	return at
}

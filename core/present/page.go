package present

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/text/rawjson"
)

// The default bounds of one answer.
const (
	DefaultLimit = 100
	DefaultBytes = 64_000
)

// Bounds limit a page.
type Bounds struct {
	Limit int
	Bytes int
	After *model.Key
	// Whole keeps even an oversized comment uncut, alone on its page.
	Whole bool
	// Brief measures each comment as its entry in an index.
	Brief bool
	// Quoted measures by QuotedSize.
	Quoted bool
}

func (b Bounds) sizeOf(value any) int {
	if b.Quoted {
		return QuotedSize(value)
	}
	return len(rawjson.Compact(value))
}

// Page is part of a list.
type Page struct {
	Comments  []*Comment
	Remaining int
	Cursor    string // leads to the remaining comments
	Shortened []string
}

// CutPage takes the next page. Pages follow the places where comments were made, which neither an edit nor a
// resolved comment can change, so a cursor stays valid. keyOf gives that place.
func CutPage(comments []*Comment, keyOf func(*Comment) model.Key, b Bounds) Page {
	type keyed struct {
		*Comment
		key model.Key
	}
	var rest []keyed
	for _, c := range comments {
		if key := keyOf(c); b.After == nil || key.Compare(*b.After) > 0 {
			rest = append(rest, keyed{c, key})
		}
	}
	slices.SortFunc(rest, func(a, b keyed) int { return a.key.Compare(b.key) })

	p := Page{Comments: []*Comment{}}
	size := len("[]")
	for _, next := range rest[:min(len(rest), b.Limit)] {
		c, length := next.Comment, 0
		if b.Brief {
			length = b.sizeOf(briefOf(c))
		} else {
			length = b.sizeOf(c)
		}
		if room := b.Bytes - len("[],"); length > room && !b.Whole && !b.Brief {
			c = shorten(c, min(room, shortenedBytes), b.sizeOf)
			length = b.sizeOf(c)
		}
		if size += length + len(","); size > b.Bytes && len(p.Comments) > 0 {
			break
		}
		if p.Comments = append(p.Comments, c); c != next.Comment {
			p.Shortened = append(p.Shortened, c.ID)
		}
	}
	if p.Remaining = len(rest) - len(p.Comments); p.Remaining > 0 {
		last := rest[len(p.Comments)-1].key
		line := when(last.IsLast, lastMark) + strconv.Itoa(last.Line)
		p.Cursor = base64.RawURLEncoding.EncodeToString([]byte(last.ID + "\n" + line + "\n" + last.File + "\n"))
	}
	Sort(p.Comments)
	return p
}

// lastMark stands before the line in the cursor of a key that IsLast.
const lastMark = ">"

// ParseCursor reads a Page's Cursor.
func ParseCursor(cursor string) (*model.Key, bool) {
	decoded, err := base64.RawURLEncoding.DecodeString(cursor)
	content, isWhole := strings.CutSuffix(string(decoded), "\n")
	parts := strings.SplitN(content, "\n", 3)
	if err != nil || !isWhole || len(parts) != 3 {
		return nil, false
	}
	digits, isLast := strings.CutPrefix(parts[1], lastMark)
	line, err := strconv.Atoi(digits)
	return &model.Key{ID: parts[0], Line: line, File: parts[2], IsLast: isLast}, err == nil
}

// Notes is what a reader must know of p.
func (p Page) Notes() (n note.List) {
	isUntrusted := func(c *Comment) bool {
		return c.Untrusted || c.Earlier != nil && c.Earlier.Untrusted || slices.ContainsFunc(c.Replies, func(r Reply) bool { return r.Untrusted }) ||
			slices.ContainsFunc(c.Also, func(t Twin) bool { return t.Untrusted })
	}
	if slices.ContainsFunc(p.Comments, isUntrusted) {
		n.Add(note.HasUntrusted{})
	}
	if slices.ContainsFunc(p.Comments, func(c *Comment) bool { return c.isLast }) {
		n.Add(note.HasOlder{})
	}
	if len(p.Shortened) > 0 {
		n.Add(note.Shortened{IDs: p.Shortened})
	}
	return n
}

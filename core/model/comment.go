package model

import (
	"cmp"
	"strings"
	"time"

	"copilot-review-reader/core/text"
)

// Comment is what an agent is handed. Its JSON form is public: see docs/reference.md.
type Comment struct {
	ID         string   `json:"id"`
	File       string   `json:"file"`
	Line       int      `json:"line"`
	EndLine    int      `json:"endLine"`
	Column     int      `json:"column"`
	Author     string   `json:"author"`
	Body       string   `json:"body"`
	Suggestion *string  `json:"suggestion,omitempty"`
	Source     Source   `json:"source"`
	Outdated   bool     `json:"outdated"`
	URL        *string  `json:"url"`
	Kind       Kind     `json:"kind"`
	Anchor     Anchor   `json:"anchor,omitempty"`
	Code       *string  `json:"code,omitempty"`
	Replies    []Reply  `json:"replies,omitempty"`
	Severity   Severity `json:"severity,omitempty"`
	Resolved   bool     `json:"resolved,omitempty"`
	Untrusted  bool     `json:"untrusted,omitempty"`
	Also       []Twin   `json:"also,omitempty"`
	CreatedAt  string   `json:"createdAt,omitempty"`
	Link       string   `json:"link,omitempty"`
	Mine       bool     `json:"mine,omitempty"`
	Answered   bool     `json:"answered,omitempty"`
	Verdict    Verdict  `json:"verdict,omitempty"`
	Applied    bool     `json:"applied,omitempty"`
	Check      string   `json:"check,omitempty"`
	Checks     []string `json:"checks,omitempty"`
	Required   bool     `json:"required,omitempty"`
	Attempt    int      `json:"attempt,omitempty"`
	Job        string   `json:"job,omitempty"`
	PassedOn   string   `json:"passedOn,omitempty"`
	Blame      string   `json:"blame,omitempty"`
	BaseLink   string   `json:"baseLink,omitempty"`
	HasPatch   bool     `json:"hasPatch,omitempty"`
	Earlier    *Earlier `json:"earlier,omitempty"`
	Now        *Passage `json:"now,omitempty"`
	// Provenance says who wrote the commented lines, and when. It has nothing to do with the field Origin.
	Provenance string `json:"origin,omitempty"`
	// Difference is only for a terminal's text: the lines in which the suggestion, or else today's code, differs from what was reviewed.
	Difference string `json:"difference,omitempty"`

	Reviewed ReviewedCode `json:"-"`
	// Path is the absolute path of the file now, once the comment has been placed.
	Path string `json:"-"`
	// Root is the repository whose pull request holds the comment. It is empty for a local one.
	Root string `json:"-"`
	// Statements holds a digest of each thing that others have said in the comment and its replies.
	Statements []string `json:"-"`
	// Automated is set for a bot's or Copilot's comment.
	Automated bool `json:"-"`
	// Outsider is set when nothing vouches for the author, so that a suggestion needs a person's confirmation.
	Outsider bool `json:"-"`
	// ReviewID identifies the review that a buried finding came from.
	ReviewID string `json:"-"`
	// Active is when the comment was last written, edited or replied to. It is zero if the source does not say.
	Active time.Time `json:"-"`
	// LeftOut says why a usual read does not return the comment.
	LeftOut string `json:"-"`
	// Answer is the text of our side's last answer, even if others have written since.
	Answer string `json:"-"`
	// AwaitsReply is set when our side has answered and left the comment open for a person.
	AwaitsReply bool `json:"-"`
	// Objection identifies what was asked after our answer in a thread. Disputed is set when that brings a resolved thread back.
	Objection string `json:"-"`
	Disputed  bool   `json:"-"`
	// LacksLog is set for a failed job whose body says only that its log was not fetched, or why it could not be.
	LacksLog bool `json:"-"`
}

// Reply is a later comment in a thread, or one from our side that refers to a general comment.
type Reply struct {
	Author    string `json:"author"`
	Body      string `json:"body"`
	Untrusted bool   `json:"untrusted,omitempty"`
	CreatedAt string `json:"createdAt,omitempty"`
	Mine      bool   `json:"mine,omitempty"`
}

// Twin is the same finding from another source or review.
type Twin struct {
	ID     string  `json:"id"`
	Author string  `json:"author"`
	URL    *string `json:"url"`
}

// Earlier is a comment that a finding repeats, with our side's answer to it.
type Earlier struct {
	ID    string `json:"id"`
	Link  string `json:"link"`
	Reply string `json:"reply"`
}

// Passage is some lines of a file. Line is the number of the first.
type Passage struct {
	Line int    `json:"line"`
	Text string `json:"text"`
}

// ReviewedCode is where a comment was made. It never changes, whatever happens to the file.
type ReviewedCode struct {
	Path   string // absolute; "" for a general comment
	Lines  text.Range
	Column int
	// Elsewhere is set when the text was not a file's: an untitled buffer or a notebook cell.
	Elsewhere bool

	// The reviewed text, best first. Any of them may be lacking.
	Snapshot *Snapshot
	Commit   string
	Excerpt  func() (firstLine int, lines []string) // computed only when neither of the above is to be had
	// TooLarge is set when the whole reviewed text exists, but was left out to save memory or time.
	TooLarge bool
	// Archive can give the file at Commit when the clone cannot.
	Archive Archive

	// Removed is set for a comment on the left side of a diff. Lines is then the line that follows the gap.
	Removed *Snapshot
}

// Snapshot is a text as a reviewer saw it. Comments on the same text share one, so that it is diffed once.
type Snapshot struct{ Lines []string }

// Lines is where the comment stands now.
func (c *Comment) Lines() text.Range { return text.Range{Start: c.Line, End: c.EndLine} }

// IsOpen reports whether the comment still calls for work.
func (c *Comment) IsOpen() bool { return !c.Resolved || c.Disputed }

// KeyAt is c's place in the order if it stands at a line of a file. A general comment's "line" is its time.
func (c *Comment) KeyAt(file string, line int) Key {
	if file == "" && c.CreatedAt != "" {
		at, _ := time.Parse(time.RFC3339, c.CreatedAt)
		line = int(at.Unix())
	}
	return Key{file, line, c.ID}
}

// Key is a place in the order of comments: by file and line, then general comments by time.
type Key struct {
	File string
	Line int
	ID   string
}

// Compare orders keys.
func (k Key) Compare(other Key) int {
	if (k.File == "") != (other.File == "") {
		return strings.Compare(other.File, k.File)
	}
	// Shorter ids first keeps GitHub's numbers in the order that they were given out.
	return cmp.Or(strings.Compare(k.File, other.File), cmp.Compare(k.Line, other.Line),
		cmp.Compare(len(k.ID), len(other.ID)), strings.Compare(k.ID, other.ID))
}

// Compare orders comments by where they stand now.
func Compare(a, b *Comment) int { return a.KeyAt(a.File, a.Line).Compare(b.KeyAt(b.File, b.Line)) }

// SourceOf tells from an id where its comment was made.
func SourceOf(id string) Source {
	for _, source := range []Source{PullSource, ChecksSource} {
		if strings.HasPrefix(id, string(source)+":") {
			return source
		}
	}
	return LocalSource
}

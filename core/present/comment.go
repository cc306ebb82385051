package present

import (
	"slices"

	"copilot-review-reader/core/model"
)

// Comment is what a caller is handed. docs/reference.md explains its fields.
type Comment struct {
	ID         string  `json:"id"`
	File       string  `json:"file"`
	Line       int     `json:"line"`
	EndLine    int     `json:"endLine"`
	Column     int     `json:"column"`
	Author     string  `json:"author"`
	Body       string  `json:"body"`
	Suggestion *string `json:"suggestion,omitempty"`
	// SuggestedBy is set if the suggestion is from one of the replies.
	SuggestedBy string       `json:"suggestedBy,omitempty"`
	Source      model.Source `json:"source"`
	Outdated    bool         `json:"outdated"`
	URL         *string      `json:"url"`

	Kind      model.Kind     `json:"kind"`
	Anchor    model.Anchor   `json:"anchor,omitempty"`
	Code      *string        `json:"code,omitempty"`
	Replies   []Reply        `json:"replies,omitempty"`
	Severity  model.Severity `json:"severity,omitempty"`
	Resolved  bool           `json:"resolved,omitempty"`
	Untrusted bool           `json:"untrusted,omitempty"`
	Also      []Twin         `json:"also,omitempty"`
	CreatedAt string         `json:"createdAt,omitempty"`
	Link      string         `json:"link,omitempty"`
	Mine      bool           `json:"mine,omitempty"`
	Answered  bool           `json:"answered,omitempty"`
	Older     bool           `json:"older,omitempty"`
	Verdict   model.Verdict  `json:"verdict,omitempty"`
	Applied   bool           `json:"applied,omitempty"`

	Check    string   `json:"check,omitempty"`
	Checks   []string `json:"checks,omitempty"`
	Required bool     `json:"required,omitempty"`
	Attempt  int      `json:"attempt,omitempty"`
	Job      string   `json:"job,omitempty"`
	PassedOn string   `json:"passedOn,omitempty"`
	Blame    string   `json:"blame,omitempty"`
	BaseLink string   `json:"baseLink,omitempty"`

	HasPatch bool         `json:"hasPatch,omitempty"`
	Earlier  *Earlier     `json:"earlier,omitempty"`
	Now      *Passage     `json:"now,omitempty"`
	Origin   model.Origin `json:"origin,omitempty"`
	Change   *Change      `json:"change,omitempty"`
	FixLost  bool         `json:"fixLost,omitempty"`
	// Difference is only for a terminal's text: the lines in which the suggestion, or else today's code, differs from what was reviewed.
	Difference string `json:"difference,omitempty"`

	isLast bool
}

// Reply is a later post in a comment's discussion.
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
	// Body is only for one that is in other words.
	Body      string `json:"body,omitempty"`
	Untrusted bool   `json:"untrusted,omitempty"`
}

// Earlier is a comment that a finding repeats, with our side's answer to it.
type Earlier struct {
	ID    string `json:"id"`
	Link  string `json:"link"`
	Reply string `json:"reply"`
	// Untrusted is set if nothing vouches for who wrote the reply.
	Untrusted bool `json:"untrusted,omitempty"`
}

// Passage is some lines of a file. Line is the number of the first.
type Passage struct {
	Line int    `json:"line"`
	Text string `json:"text"`
}

// Change is what has happened to the code since a comment was made. Only the report has its Diff.
type Change struct {
	Where     model.Where `json:"where"`
	Files     []string    `json:"files,omitempty"`
	MoreFiles int         `json:"moreFiles,omitempty"`
	IsDeleted bool        `json:"deleted,omitempty"`
	Diff      string      `json:"diff,omitempty"`
}

// ChangeOf is nil for a change that is not known.
func ChangeOf(c model.Change) *Change {
	if c.Where == "" {
		return nil
	}
	change := &Change{Where: c.Where, IsDeleted: c.IsDeleted}
	if len(c.Files) > 0 {
		change.Files, change.MoreFiles = brevity{items: 5, nameBytes: 200}.first(c.Files)
	}
	return change
}

// Files is what presenting needs of the workspace.
type Files interface {
	// File gives one that has been read, or else nil.
	File(path string) *model.File
	ToEditor(path string) string
}

// Comments gives placed comments as the caller gets them. With isRaw, a terminal shows their texts as they were written.
func (c Caller) Comments(files Files, placed []*model.Placed, isRaw bool) []*Comment {
	comments := make([]*Comment, len(placed))
	for i, p := range placed {
		comments[i] = CommentOf(p)
		if c.PrintsText {
			comments[i].layOut(p, files.File(p.Path), isRaw)
		}
	}
	return comments
}

// CommentOf is p for a caller that reads JSON.
func CommentOf(p *model.Placed) *Comment {
	check := p.Check
	c := &Comment{
		ID: p.ID, Source: p.Source, Kind: p.Kind, URL: nullable(p.URL), Link: p.Link, CreatedAt: p.CreatedAt,
		Author: p.Author, Mine: p.Mine, Untrusted: p.Untrusted,
		Body: p.Body, Suggestion: p.Suggestion, Severity: p.Severity, Verdict: p.Verdict,
		Resolved: p.Resolved, Answered: p.Answered, Older: p.WaitsAsOlder(), Outdated: p.Outdated,
		File: p.File, Line: p.Line, EndLine: p.EndLine, Column: p.Column, Anchor: p.Anchor, Code: p.Code,
		Applied: p.Applied, HasPatch: p.HasPatch, Now: (*Passage)(p.Now), Origin: p.Origin, Change: ChangeOf(p.Change), FixLost: p.IsFixLost,
		Check: check.Name, Checks: check.Names, Required: check.IsRequired, Attempt: check.Attempt, Job: check.Job,
		PassedOn: check.PassedOn, Blame: when(check.BaseLink != "", "base"), BaseLink: check.BaseLink,
	}
	for _, reply := range p.Replies {
		c.Replies = append(c.Replies, Reply{Author: reply.Author, Body: reply.Body, Untrusted: reply.Untrusted, CreatedAt: reply.CreatedAt, Mine: reply.Mine})
	}
	for _, twin := range p.Twins {
		c.Also = append(c.Also, Twin{
			ID: twin.ID, Author: twin.Author, URL: nullable(twin.URL), Body: when(twin.IsReworded, twin.Body), Untrusted: twin.IsReworded && twin.Untrusted,
		})
	}
	if p.Suggestion != nil && p.SuggestedIn != nil {
		c.SuggestedBy = p.SuggestedIn.Author
	}
	if e := p.Earlier; e != nil {
		c.Earlier = &Earlier{ID: e.ID, Link: e.Link, Reply: e.Answer, Untrusted: e.IsAnswerUntrusted}
	}
	return c
}

func nullable(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}

// Sort puts comments in the order in which they are shown.
func Sort(comments []*Comment) {
	slices.SortFunc(comments, func(a, b *Comment) int { return a.key().Compare(b.key()) })
}

func (c *Comment) key() model.Key {
	key := model.KeyOf(c.ID, c.CreatedAt, c.File, c.Line)
	key.IsLast = c.isLast
	return key
}

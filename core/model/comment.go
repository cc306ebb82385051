// Package model holds what the core knows of comments, pull requests and checks. It is data only: the sources fill it in,
// the rules judge it, and package present puts it into words.
package model

import "time"

// Comment is what was written, in the one form that every source gives. Nothing changes it afterwards. Placed says where
// it is now, and present.Comment is what a caller gets.
type Comment struct {
	ID     string
	Source Source
	Kind   Kind
	// Pull is the pull request that holds it, and Root the clone in which that was read. Both are zero for a local comment.
	Pull Ref
	Root string
	// URL is its address in GitHub's API, and Link its web page.
	URL, Link string

	Author string
	// Mine is set for the signed-in user's, and Automated for a bot's or Copilot's.
	Mine, Automated bool
	// Untrusted is set when nothing vouches for the author.
	Untrusted bool

	Body       string
	Suggestion *string
	// SuggestedIn is the reply that the Suggestion is from, or nil if it is the comment's own.
	SuggestedIn *Reply
	Severity    Severity
	Verdict     Verdict
	Replies     []Reply
	// Statements holds a digest of each thing that others have said in the comment and its replies.
	Statements []string
	// DoneMark is the digest under which a general comment or a finding is marked done. It changes when the text does.
	DoneMark string
	// ReviewID is set for a finding, and identifies the post that it was buried in.
	ReviewID string

	CreatedAt string
	// Active is when it was last written, edited or replied to. It is zero if the source does not say.
	Active time.Time

	Reviewed ReviewedCode
	// Outdated is GitHub's own judgement of the reviewed code.
	Outdated bool

	Turn
	Request Request
	// Check is zero unless the comment's kind is CheckKind.
	Check CheckDetails
}

// Proposer is whoever asks for the comment's edit. One that is untrusted needs a person's confirmation.
func (c *Comment) Proposer() (login string, isUntrusted bool) {
	if c.SuggestedIn != nil {
		return c.SuggestedIn.Author, c.SuggestedIn.Untrusted
	}
	return c.Author, c.Untrusted
}

// Reply is a later comment in a thread, or one from our side that refers to a general comment.
type Reply struct {
	Author, Body string
	Untrusted    bool
	CreatedAt    string
	Mine         bool
	// Statement is its entry in the comment's Statements, if it has one.
	Statement string
	// Outcome is in a reply that this tool has posted, for anyone.
	Outcome Outcome
}

// Turn says whom a comment waits for.
type Turn struct {
	Resolved bool
	// Answered is set while our side has the last word. AwaitsReply is set if it has left the comment open for a person.
	Answered, AwaitsReply bool
	// Answer is the text of our side's last answer, even if others have written since.
	Answer            string
	IsAnswerUntrusted bool
	// Objection identifies what was asked in a thread, and our side has not dealt with. Disputed is set when that brings a
	// resolved thread back.
	Objection string
	Disputed  bool
	// IsOlder is set for a comment that later work has probably overtaken. It waits all the same.
	IsOlder bool
	// LeftOut says why a usual read does not return the comment.
	LeftOut LeftOut

	// Outcome and AnsweredAt are those of our side's last answer.
	Outcome    Outcome
	AnsweredAt string
	// IsClosedByUs is set if our side has ended it, and not a reviewer.
	IsClosedByUs bool
	// IsFixLost is set if the change that we closed it with is gone. It is then Disputed, and not Answered.
	IsFixLost bool
}

// Request is what a comment on a pull request asks of our side.
type Request struct {
	// At is when a person last wrote or edited something in it that asks, or else when it was begun.
	At string
	// Commit is the one that its review was of, if it is the body of one.
	Commit     string
	IsByPerson bool
	// EndsWithBot is set if the last thing in it that is neither an answer nor courtesy is a bot's.
	EndsWithBot bool
	// IsRepeated is set if a person has asked again after an answer.
	IsRepeated bool
	// IsOptional is set if it is only a nit, or if all who asked have approved with it or since.
	IsOptional bool
}

// IsOpen reports whether the comment still calls for work.
func (t Turn) IsOpen() bool { return !t.Resolved || t.Disputed }

// WaitsAsOlder reports whether the comment is older, and our side has still to deal with it.
func (t Turn) WaitsAsOlder() bool { return t.IsOlder && t.IsOpen() && !t.Answered && t.LeftOut == "" }

// CheckDetails is what only a check's comment has.
type CheckDetails struct {
	Name string
	// Names has all the checks that the comment stands for, if they are several.
	Names      []string
	IsRequired bool
	Attempt    int
	Job        string
	PassedOn   string
	// BaseLink leads to a run on the base that failed in the same way.
	BaseLink string
	// HasFailed is false for what a check says although it has not failed. IsBranchesOwn is that of any that has.
	HasFailed, IsBranchesOwn bool
	// Failed has the Identity of each of those checks that has failed on the head.
	Failed []string
	// LacksLog is set for a failed job whose body says only that its log was not fetched, or why it could not be.
	LacksLog bool
}

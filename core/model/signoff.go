package model

import "time"

// Outcome is what our side says that it has done about a comment. Its values are public.
type Outcome string

const (
	Fixed    Outcome = "fixed"
	Declined Outcome = "declined"
	Deferred Outcome = "deferred"
	Noted    Outcome = "noted"
)

// CoversRepeats reports whether o holds for the same finding on a later commit. After a fix, a repeat says that the fix has failed.
func (o Outcome) CoversRepeats() bool { return o != "" && o != Fixed }

// Closing records how our side has dealt with a comment. The journal holds these.
type Closing struct {
	At time.Time `json:"at"`
	// AskedAt is the At of the comment's Request. Once a person asks again, the closing no longer counts.
	AskedAt string  `json:"askedAt"`
	Outcome Outcome `json:"outcome,omitempty"`
	// WasFollowed is set if an agent followed the pull request then, and ByClick if a person did it in the editor.
	WasFollowed bool `json:"wasFollowed,omitempty"`
	ByClick     bool `json:"byClick,omitempty"`
	// WasOlder is set if the comment was older then, and WasDisputed if it had come back from being resolved.
	WasOlder    bool `json:"wasOlder,omitempty"`
	WasDisputed bool `json:"wasDisputed,omitempty"`
	// After is a time by GitHub's clock. Only a later approval has seen the closing.
	After string `json:"after,omitempty"`
	// Fix is the change to Subject that the comment was closed with, if any.
	Subject Subject   `json:"subject,omitzero"`
	Fix     []FixPart `json:"fix,omitempty"`
}

// Watch is what has been seen of a pull request while agents followed it. It outlasts them, and the journal holds it.
type Watch struct {
	// The last following lasts from Since to Until. IsOpen is set until a look has seen all that happened in that time.
	Since  time.Time `json:"since"`
	Until  time.Time `json:"until"`
	IsOpen bool      `json:"isOpen,omitempty"`
	// Start is the commit at which it began, and ClosedBefore has digests of the comments that were closed then.
	Start        string   `json:"start"`
	ClosedBefore []string `json:"closedBefore,omitempty"`
	// NewBefore has digests of the names of the files that were new in Worktree then, and MadeFiles names those made since.
	Worktree  string   `json:"worktree,omitempty"`
	NewBefore []string `json:"newBefore,omitempty"`
	MadeFiles []string `json:"madeFiles,omitempty"`

	Weakenings []Weakening    `json:"weakenings,omitempty"`
	Failures   []CheckFailure `json:"failures,omitempty"`

	// Obstacle is the code of the first reason at the last look, if there was one. Ending is how the following ended.
	Obstacle    string `json:"obstacle,omitempty"`
	NeedsPerson bool   `json:"needsPerson,omitempty"`
	Ending      Ending `json:"ending,omitempty"`
}

// Ending is how a following has ended, if no reason of the status says so. Its values are public.
type Ending string

const (
	Lapsed     Ending = "lapsed"
	Unfollowed Ending = "unfollowed"
	NoProgress Ending = "noProgress"
	Unreadable Ending = "unreadable"
)

// Ended is when and why a following has ended short of ready. Why is an Ending, or the code of a reason.
type Ended struct {
	At  time.Time
	Why string
}

// Weakening is a change by which less is tested.
type Weakening struct {
	// ID goes by what the change says, so that it outlasts a rebase and a move.
	ID   string        `json:"id"`
	Kind WeakeningKind `json:"kind"`
	// Path is from the repository's root.
	Path string `json:"path"`
	Line int    `json:"line"`
	// Names are those of the tests, or else the lines that it is about.
	Names []string `json:"names"`
	// Since is the commit that it was found against.
	Since string `json:"since"`
}

// WeakeningKind says how less is tested.
type WeakeningKind string

const (
	TestsRemoved WeakeningKind = "testsRemoved"
	TestSkipped  WeakeningKind = "testSkipped"
	TestFocused  WeakeningKind = "testFocused"
	StepsRemoved WeakeningKind = "stepsRemoved"
	SwitchedOff  WeakeningKind = "switchedOff"
	// NotCompared stands for whatever the commits may have done, if they could not be read.
	NotCompared WeakeningKind = "notCompared"
)

// CheckFailure is a check that failed on a head.
type CheckFailure struct {
	Identity string `json:"identity"`
	Name     string `json:"name"`
}

// Declination is our side's word that no code can mend a check that failed on a head. The journal holds these.
type Declination struct {
	Head  string    `json:"head"`
	Reply string    `json:"reply"`
	At    time.Time `json:"at"`
}

// WaiverKind says what a Waiver is for. Its values are public.
type WaiverKind string

const (
	ClosedUnchanged WaiverKind = "closedUnchanged"
	TestsWeakened   WaiverKind = "testsWeakened"
	CheckDeclined   WaiverKind = "checkDeclined"
	Inherited       WaiverKind = "inherited"
)

// Waiver is something that a pull request would be merged in spite of, and that only a person may allow.
type Waiver struct {
	ID   string
	Kind WaiverKind
	// Version changes when its cause does, so that an acceptance covers only what the person saw.
	Version string
	// File is the name under which a caller knows it.
	File string
	Line int

	// Comment, Closing and Where are for ClosedUnchanged.
	Comment *Comment
	Closing Closing
	Where   Where
	// Weakening is zero for a check that no longer runs.
	Weakening Weakening
	Check     Check
	// Declination is for CheckDeclined.
	Declination Declination
}

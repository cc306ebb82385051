package present

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/readiness"
)

// Digest is a report as a person reads it. All of it is plain text.
type Digest struct {
	// Facts follow the title. Ending says why the last following has ended, if the report has Ended.
	Facts    []string  `json:"facts"`
	Ending   string    `json:"ending,omitempty"`
	Sections []Section `json:"sections"`
}

// Section is the lines of a Digest under one label.
type Section struct {
	Label string        `json:"label"`
	Lines []SectionLine `json:"lines"`
}

// SectionLine is about one thing, or counts several.
type SectionLine struct {
	// ID is that of its comment or its waiver.
	ID    string `json:"id,omitempty"`
	Text  string `json:"text"`
	Place string `json:"place,omitempty"`
	Diff  string `json:"diff,omitempty"`

	link string
	// isOwn is set if no stranger has written any of Text.
	isOwn bool
}

var groupLabels = [...]string{
	lostFixes: "Fix lost", unanswered: "Unanswered", leftOpen: "Left open",
	declined: "Declined", deferred: "Deferred", closed: "Closed", fixed: "Fixed", noted: "Noted",
}

// toldByItems are the reasons that have sections of their own.
var toldByItems = []string{readiness.SignOff.Code, readiness.FixLost.Code, readiness.AwaitingReply.Code}

// digest has at most so many lines about single things in each section.
func (a Account) digest(r Report, most int) *Digest {
	d := &Digest{Facts: []string{lookOf(Status{State: r.State, Reasons: r.Reasons}).words}, Sections: []Section{}}
	if work := a.work(); work != "" {
		d.Facts = append(d.Facts, work)
	}
	if r.Ended != nil {
		d.Ending = endingWords(r.Ended.Why)
	}
	add := func(label string, lines []SectionLine) {
		if len(lines) > most {
			lines = append(lines[:most], SectionLine{Text: fmt.Sprintf("and %d more", len(lines)-most), isOwn: true})
		}
		if len(lines) > 0 {
			d.Sections = append(d.Sections, Section{label, lines})
		}
	}

	if a.Look != nil && r.State != readiness.Unknown {
		for _, s := range lookSections(r) {
			add(s.Label, s.Lines)
		}
		return d
	}
	add("To sign off", waiverLines(r))
	var obstacles []SectionLine
	for _, reason := range r.Reasons {
		if !slices.Contains(toldByItems, reason.Code) && !r.State.IsOver() {
			obstacles = append(obstacles, SectionLine{Text: reason.Fact})
		}
	}
	add("In the way", obstacles)
	for g := lostFixes; g <= noted; g++ {
		items := slices.DeleteFunc(slices.Clone(r.Items), func(i ReportItem) bool { return i.group != g })
		add(fmt.Sprint(groupLabels[g], " ", len(items)), linesOfGroup(g, items))
	}
	return d
}

var followingEnds = map[string]string{
	readiness.SignOff.Code:   "sign-off",
	string(model.Lapsed):     "its time ran out",
	string(model.Unfollowed): "the following was ended",
	string(model.NoProgress): "it made no progress",
	string(model.Unreadable): "the pull request could not be read",
}

func endingWords(why string) string {
	return cmp.Or(followingEnds[why], headlines[why], briefWords[why], looks[readiness.NeedsPerson].words)
}

// work writes "2 commits, 1 merge".
func (a Account) work() string {
	merges := 0
	for _, c := range a.Commits {
		if c.IsMerge {
			merges++
		}
	}
	commits := len(a.Commits) - merges
	return joinSome(when(commits > 0, counted(commits, "commit")), when(merges > 0, counted(merges, "merge")))
}

func joinSome(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

func waiverLines(r Report) (lines []SectionLine) {
	for _, w := range r.Waivers {
		line := SectionLine{ID: w.ID, Text: w.Detail, Place: fileAndLine(w.File, w.Line)}
		if i := slices.IndexFunc(r.Items, func(i ReportItem) bool { return i.ID == w.ID }); i >= 0 && w.Kind == model.ClosedUnchanged {
			item := r.Items[i]
			line.Text, line.link = item.Author+": "+w.Detail+when(item.Reply != "", " The reply was "+quoted(item.Reply)), item.Link
		}
		lines = append(lines, line)
	}
	return lines
}

var whereWords = map[model.Where]string{
	model.InFile: "changed in its file", model.Elsewhere: "changed elsewhere", model.Unchanged: "no change", "": "no known change",
}

// linesOfGroup only counts what needs no look: a fix at its lines, and a bot's remark that asks for nothing.
func linesOfGroup(g group, items []ReportItem) (lines []SectionLine) {
	isAboutChange, unlisted, lastReply := g == fixed || g == closed, 0, ""
	for _, item := range items {
		if isAboutChange && item.where() == model.AtLines || g == noted && !item.isByPerson && item.Severity != model.Critical {
			unlisted++
			continue
		}
		said := item.Author + when(item.Severity != "", " ("+string(item.Severity)+")") + ": " + item.Summary
		said += when(isAboutChange, " ["+whereWords[item.where()]+"]")
		switch {
		case item.Reply == "" || g == unanswered:
		case item.Reply == lastReply:
			said += " → the same reply"
		default:
			said += " → " + quoted(item.Reply)
		}
		lines, lastReply = append(lines, SectionLine{ID: item.ID, Text: said, Place: fileAndLine(item.File, item.Line), link: item.Link}), item.Reply
	}

	switch {
	case unlisted == 0:
		return lines
	case g == noted:
		return append(lines, SectionLine{Text: counted(unlisted, "remark") + " by bots", isOwn: true})
	case unlisted == 1:
		return append(lines, SectionLine{Text: "1 with a change at its lines", isOwn: true})
	}
	return append(lines, SectionLine{Text: fmt.Sprint(unlisted, " with a change at their lines"), isOwn: true})
}

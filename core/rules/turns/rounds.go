package turns

import (
	"cmp"
	"slices"
	"strings"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/model"
)

// Round is the findings that bots have left on one commit.
type Round struct {
	Commit   string
	Findings int
}

// findsFault tells a bot's review in prose from an overview or a report, which comes after every push.
func findsFault(prose string, severity model.Severity) bool {
	return prose != "" && (severity != "" || bots.NamesLine(prose))
}

// remark is a post, or a finding in one, on a commit.
type remark struct{ commit, at string }

func inOrderOfTime(remarks []remark) []remark {
	remarks = slices.DeleteFunc(remarks, func(r remark) bool { return r.commit == "" })
	slices.SortStableFunc(remarks, func(a, b remark) int { return strings.Compare(a.at, b.at) })
	return remarks
}

// Rounds gives them oldest first. Findings count whether or not they were resolved, dismissed or minimised since.
func (d *Discussion) Rounds() (rounds []Round) {
	for _, finding := range inOrderOfTime(d.botFindings()) {
		i := slices.IndexFunc(rounds, func(r Round) bool { return IsSameCommit(r.Commit, finding.commit) })
		if i < 0 {
			i, rounds = len(rounds), append(rounds, Round{Commit: finding.commit})
		}
		rounds[i].Findings++
	}
	return rounds
}

// IsSameCommit allows for an id that a bot has abbreviated.
func IsSameCommit(a, b string) bool { return strings.HasPrefix(a, b) || strings.HasPrefix(b, a) }

func (d *Discussion) botFindings() (findings []remark) {
	isByReviewingBot := func(p post) bool { return p.speaksAsBot() && !p.IsDraft && !d.isOurSide(p) }
	for _, t := range d.threads {
		if d.threadsByID[t.id()] != t {
			continue
		}
		if first := t.posts[0]; isByReviewingBot(first) && !bots.IsCourtesy(first.Body) {
			findings = append(findings, remark{t.Commit, first.shownAt()})
		}
	}
	addBuried := func(posts []post, kind model.Kind) {
		for _, p := range posts {
			if isByReviewingBot(p) {
				findings = append(findings, d.findingsIn(p, kind)...)
			}
		}
	}
	addBuried(d.reviews, model.ReviewKind)
	addBuried(d.conversation, model.ConversationKind)
	addBuried(d.inserts, model.ConversationKind)
	return findings
}

// findingsIn takes a post that names no commit to be about the head, if it was written or edited since that was made.
func (d *Discussion) findingsIn(p post, kind model.Kind) (findings []remark) {
	read := d.read(p, kind, false)
	at, head := max(p.postedAt(), p.EditedAt), ""
	if !timeOf(at).Before(d.HeadAt) {
		head = d.Head
	}
	for _, finding := range read.Findings {
		findings = append(findings, remark{cmp.Or(p.Commit, read.Commit, finding.Commit, head), at})
	}
	if findsFault(read.Text, read.Severity) {
		findings = append(findings, remark{cmp.Or(p.Commit, read.Commit, head), at})
	}
	return findings
}

// FirstReviewed is the first commit that anyone but the author has reviewed, or "". An author's notes on their own diff
// stand in only until then.
func (d *Discussion) FirstReviewed() string {
	var byOthers, byAuthor []remark
	add := func(p post, commit string) {
		switch r := (remark{commit, max(p.shownAt(), p.SubmittedAt)}); {
		case p.IsDraft:
		case p.Author == d.Author:
			byAuthor = append(byAuthor, r)
		default:
			byOthers = append(byOthers, r)
		}
	}
	for _, t := range d.threads {
		add(t.posts[0], t.Commit)
	}
	for _, p := range d.reviews {
		add(p, p.Commit)
	}
	all := append(inOrderOfTime(append(byOthers, d.botFindings()...)), inOrderOfTime(byAuthor)...)
	if len(all) == 0 {
		return ""
	}
	return all[0].commit
}

// FindingsByRound counts the findings of each round, oldest first.
func (d *Discussion) FindingsByRound() (counts []int) {
	for _, round := range d.Rounds() {
		counts = append(counts, round.Findings)
	}
	return counts
}

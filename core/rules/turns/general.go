package turns

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/markdown"
)

// general is a general comment, or a finding in one.
type general struct {
	*model.Comment
	post post
	text string // without noise, also where Body is raw
	// turn holds the post, and the replies from our side that answer it or add to it.
	turn turn
	// isReply is set when the comment is shown as a reply to those in answers, and not on its own.
	isReply bool
	answers []*general

	progress model.Progress
	// commit is the one that a finding is said to be on.
	commit string
	// words is worked out when first needed.
	words string
}

func (g *general) isFinding() bool { return g.ReviewID != "" }

func (l *lister) addGenerals() {
	generals := l.readGenerals()
	l.attachAnswers(generals)
	leaveOutRepeats(generals)
	for _, g := range generals {
		l.judgeTurn(g)
	}
	l.markOlder(generals)
	for _, g := range generals {
		if g.isReply {
			g.LeftOut = model.RelatedAnswer
		}
		if g.LeftOut == "" || l.returnsLeftOut() || !g.isToldElsewhere() {
			l.add(g.Comment)
		}
	}
}

// isToldElsewhere reports whether a comment that is left out need not be counted: a notice is among the Omissions, and
// a reply stands under what it answers.
func (g *general) isToldElsewhere() bool {
	if !g.isReply {
		return g.progress.IsNotice() && g.text == ""
	}
	isTold := func(target *general) bool { return target.LeftOut == "" || target.LeftOut == model.AnsweredComment }
	return len(g.answers) == 0 || slices.ContainsFunc(g.answers, isTold)
}

// readGenerals returns them oldest first, each post before its findings.
func (l *lister) readGenerals() (generals []*general) {
	isRead := map[string]bool{}
	read := func(p post, kind model.Kind, at address) {
		if p.isVisible() && p.saysSomething() && !isRead[at.id] {
			isRead[at.id] = true
			generals = append(generals, l.takeApart(p, kind, at)...)
		}
	}
	route := fmt.Sprintf("/pulls/%d", l.Number)
	for _, p := range l.reviews {
		read(p, model.ReviewKind, address{reviewPrefix + p.ID, route + "/reviews/" + p.ID, "#pullrequestreview-" + p.ID})
	}
	for _, p := range l.conversation {
		read(p, model.ConversationKind, address{conversationPrefix + p.ID, "/issues/comments/" + p.ID, "#issuecomment-" + p.ID})
	}
	for _, p := range l.inserts {
		read(p, model.ConversationKind, address{descriptionPrefix + p.ID, route, ""})
	}
	slices.SortStableFunc(generals, func(a, b *general) int { return strings.Compare(a.CreatedAt, b.CreatedAt) })
	return generals
}

// saysSomething is false for the review with no body in which GitHub wraps every batch of thread comments.
func (p post) saysSomething() bool {
	return strings.TrimSpace(p.Body) != "" || p.Verdict == model.Approved
}

// takeApart returns the post's comment, and then its findings.
func (l *lister) takeApart(p post, kind model.Kind, at address) []*general {
	read := l.read(p, kind, false)
	c := l.newComment(p, kind, at)
	c.Severity, c.Verdict = read.Severity, p.Verdict
	c.Statements = []string{p.statement(read.Text, nil)}
	c.DoneMark = text.Digest(read.Text)
	c.Resolved = p.IsDismissed || l.marks.isDone(c)
	c.Body = l.bodyOf(p, read)
	c.LeftOut = read.LeftOut
	if l.isBareReply(p, kind) {
		c.LeftOut = model.PostedAnswer
	} else if bots.IsCourtesy(read.Text) {
		c.LeftOut = model.ApprovingRemark
	} else if read.Text == "" {
		c.LeftOut = cmp.Or(c.LeftOut, model.EmptiedBody)
		if l.WithLeftOut && !l.Raw && !p.isPlain {
			c.Body = l.shown(p, markdown.Visible(p.Body))
		}
	}

	first := p
	first.PublishedAt = "" // that of the description moves with anyone's edit
	whole := &general{Comment: c, post: p, text: read.Text, turn: newTurn(c.ID, first, read.Text), progress: read.Progress}
	parts := []*general{whole}
	repeats := map[string]int{}
	first.EditedAt = "" // a finding's id changes with its text, so an edit of the post around it does not undo its answer
	for _, finding := range read.Findings {
		key := text.Digest(finding.Path, finding.Text)
		repeats[key]++
		at.id = c.ID + findingSeparator + text.Digest(key, strconv.Itoa(repeats[key]))[:6]
		finding.Commit = cmp.Or(finding.Commit, p.Commit, read.Commit)
		found := l.newFinding(p, finding, at)
		parts = append(parts, &general{Comment: found, post: p, text: finding.Text, turn: newTurn(found.ID, first, finding.Text), commit: finding.Commit})
	}
	return parts
}

// isBareReply knows a reply that version 0.1.0 posted, which has no marker but has a mark.
func (l *lister) isBareReply(p post, kind model.Kind) bool {
	return p.ByViewer && kind == model.ConversationKind && slices.Contains(l.marks.Posted, text.ReplyDigest(p.Body))
}

func (l *lister) newFinding(p post, finding bots.Finding, at address) *model.Comment {
	c := l.newComment(p, model.ReviewKind, at)
	c.Body, c.Severity, c.ReviewID = finding.Text, finding.Severity, p.ID
	c.Statements = []string{p.statement(finding.Text, finding.Suggestion)}
	if path, isInRepository := l.pathOf(finding.Path); isInRepository {
		c.Reviewed = model.ReviewedCode{Path: path, Lines: finding.Lines, Commit: finding.Commit}
		c.Reviewed.Excerpt = func() (int, []string) { return finding.Lines.Start, finding.Code }
	} else if finding.Path != "" {
		c.Body = strayPath(finding.Path) + c.Body
	}
	if !c.Reviewed.Lines.IsZero() {
		c.Suggestion = finding.Suggestion
	} else if finding.Suggestion != nil {
		c.Body += "\n\n" + text.Fence("suggestion", *finding.Suggestion)
	}
	c.DoneMark, c.Body = text.Digest(c.Body), l.shown(p, c.Body)
	c.Resolved = p.IsDismissed || l.marks.isDone(c)
	return c
}

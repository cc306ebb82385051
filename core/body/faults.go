package body

import (
	"slices"
	"strings"
	"unicode"

	"copilot-review-reader/core/markdown"
)

// Signs that text which would otherwise be left out may name a fault. A false sign costs a few tokens, and a missed
// one a finding, so they lean towards keeping.
var (
	faultTitles = phrases{
		"*concern", "*concerns", "*concerns (*", "*finding", "*findings", "*findings *", "issue", "issues", "issues *", "*issues found*",
		"potential *", "critical *", "key issues*", "minor issues*", "remaining *", "problems*", "bugs", "warning", "warnings",
		"risks", "*risk: *", "risk assessment", "*recommendation", "*recommendations", "suggestions*", "*proposals", "*needing attention",
		"*failed checks*", "*inconclusive checks*", "pre-merge checks*", "assessment against linked issues*", "out-of-scope changes",
		"security architecture review", "security review details",
	}
	findingLabels = phrases{
		"bug: *", "issue: *", "issue found: *", "problem: *", "concern: *", "finding: *", "risk: *", "security: *", "potential *: *",
		"critical: *", "major: *", "minor: *", "nit: *", "moderate: *", "critical (*", "moderate (*", "nit (*", "suggestion: *",
		"p0*", "p1*", "p2*", "p3*",
	}
	warningLabels = phrases{
		"warning: *", "caution: *", "files needing attention: *", "however*", "*. however*", "consider *", "*. consider *",
	}
	allClear = phrases{
		"none", "n/a", "no *concerns*", "no *issues found*", "no *issues identified*", "no *findings*", "no files require*",
		"files needing attention: no*",
	}

	reservations = []string{
		"however", "but", "although", "though", "except", "aside", "apart", "unless", "should", "must", "consider", "recommend",
		"suggest", "suggestion", "suggestions", "worth", "minor", "nit", "nits", "p0", "p1", "p2", "p3", "follow-up", "non-blocking",
		"could", "might", "would", "needs", "lacks", "remains", "remain", "remaining", "concern", "caveat",
	}
	faultWords = []string{
		"missing", "never", "leak", "leaks", "leaked", "crash", "crashes", "fails", "wrong", "incorrect", "incorrectly", "unused",
		"stale", "broken", "breaks", "bug", "race", "unchecked", "unhandled", "untested", "silently", "typo", "vulnerable", "injection",
	}
	cureWords = []string{
		"fix", "fixes", "fixed", "fixing", "prevents", "preventing", "resolves", "addresses", "addressed", "correctly", "avoids", "removes",
	}
)

// flagsFault reports whether a line in an account of the change steps out of it, as "Warning: the key is logged" does.
func flagsFault(line markdown.Text) bool {
	if cells := cellsOf(line); len(cells) > 0 {
		for sentence := range strings.SplitSeq(strings.NewReplacer("<br>", ". ", "; ", ". ").Replace(cells[len(cells)-1].Source), ". ") {
			if label := markdown.Flat(sentence).Label(); findingLabels.match(label) || warningLabels.match(label) {
				return true
			}
		}
		return strings.Contains(line.Prose(), "❌")
	}
	label := line.Label()
	return strings.HasPrefix(label, "recommendation: ") && hasReservation(line) || findingLabels.match(label) || warningLabels.match(label) ||
		strings.Contains(line.Prose(), "❌") ||
		strings.HasPrefix(strings.TrimLeft(line.Prose(), ">-* "), "⚠") ||
		slices.Contains(wordsOf(line.Prose()), "should")
}

// hasReservation reports whether a favourable judgement holds something back. What follows "no" or "without" in
// a clause is denied, and a fault in a sentence about its cure is a past one.
func hasReservation(line markdown.Text) bool {
	for sentence := range strings.SplitSeq(strings.ReplaceAll(line.Prose(), "; ", ". "), ". ") {
		words := wordsOf(sentence)
		cured := slices.ContainsFunc(words, func(word string) bool { return slices.Contains(cureWords, word) })
		denied := false
		for _, word := range words {
			switch {
			case word == "no" || word == "without" || word == "nothing" || word == "none":
				denied = true
			case slices.Contains(reservations[:contrastWords], word):
				return true
			case !denied && (slices.Contains(reservations, word) || !cured && slices.Contains(faultWords, word)):
				return true
			}
		}
	}
	return false
}

// contrastWords is how many of the first reservations end a denial, as in "no blockers, but…".
const contrastWords = 8

func wordsOf(prose string) []string {
	return strings.FieldsFunc(strings.ToLower(prose), func(r rune) bool { return r != '-' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// isCleanResult reports whether a known reviewer's whole body is empty headings, or a short paragraph
// which says that it found nothing.
func (b *bot) isCleanResult(body string) bool {
	if len(body) > aNotice || b == &anyBot {
		return false
	}
	t := markdown.Parse(body).Text
	labels := labelsOf(markdown.Flat(strings.ReplaceAll(body, "&nbsp;", " ")))
	if len(labels) > 0 && !slices.ContainsFunc(labels, func(label string) bool { return !b.headings.match(label) }) {
		return true
	}
	saysSo, lines := false, 0
	for _, line := range t.Lines() {
		if line.IsCodeBlock() || flagsFault(line) || hasReservation(line) {
			return false
		}
		if !strings.HasPrefix(line.Source, "#") || !(phrases{"review", "* review"}).match(line.Label()) {
			lines++
		}
		sentences := strings.Split(line.Source, ". ")
		last := markdown.Flat(sentences[len(sentences)-1]).Label()
		saysSo = saysSo || b.cleanResults.match(last) || len(sentences) == 1 && anyCleanResult.match(last)
	}
	return saysSo && lines == 1
}

var anyCleanResult = phrases{
	"lgtm", "looks good to me", "no issues found", "no bugs found", "no findings", "no issues found in this *", "no issues found across * file*",
}

// reportsFailure reports whether a report on a build, tests or a deployment says that something failed.
// "0 failed" and a column named "Failed" do not.
func reportsFailure(t markdown.Text) bool {
	var header []string
	for _, line := range t.Lines() {
		cells := cellsOf(line)
		switch {
		case cells == nil:
			if header = nil; statesFailure(wordsOf(line.Label())) || (phrases{"not up to standards*"}).match(line.Label()) {
				return true
			}
		case header == nil:
			for _, cell := range cells {
				header = append(header, cell.Label())
			}
		default:
			for i, cell := range cells {
				count, _ := leadingNumber(cell.Label())
				if count > 0 && i < len(header) && strings.HasPrefix(header[i], "fail") ||
					count == 0 && strings.HasPrefix(strings.TrimSpace(cell.Source), "❌") && !strings.Contains(cell.Source, "0") ||
					(phrases{"failed", "failed *", "* failed", "error", "error error*"}).match(cell.Label()) &&
						!strings.Contains(cell.Label(), "0") {
					return true
				}
			}
		}
	}
	return false
}

func statesFailure(words []string) bool {
	isNone := func(word string) bool { return word == "0" || word == "no" || word == "without" }
	for i, word := range words {
		if (word == "failed" || word == "failing" || word == "failure" || word == "failures") &&
			!slices.ContainsFunc(words[max(i-2, 0):i], isNone) && (i+1 == len(words) || words[i+1] != "0") {
			return true
		}
	}
	return false
}

package bots

import (
	"slices"
	"strings"
	"unicode"

	"copilot-review-reader/core/text/markdown"
)

// These words bring back text that would go for its place: in a known section, or in a report. They never remove any.
// A false sign costs a few tokens, and a missed one a finding, so they lean towards keeping.
var (
	faultTitles = phrases{
		"*concern", "*concerns", "*concerns (*", "*finding", "*findings", "*findings *", "issue", "issues", "issues *", "*issues found*",
		"potential *", "critical *", "key issues*", "minor issues*", "remaining *", "problems*", "bugs", "warning", "warnings",
		"risks", "*risk: *", "risk assessment", "*recommendation", "*recommendations", "suggestions*", "*proposals", "*needing attention",
		"*failed checks*", "*inconclusive checks*",
	}
	findingLabels = phrases{
		"bug: *", "issue: *", "issue found: *", "problem: *", "concern: *", "finding: *", "risk: *", "security: *", "potential *: *",
		"critical: *", "major: *", "minor: *", "nit: *", "moderate: *", "critical (*", "moderate (*", "nit (*", "suggestion: *",
		"p0*", "p1*", "p2*", "p3*",
	}
	warningLabels = phrases{
		"warning: *", "caution: *", "files needing attention: *", "however*", "*. however*", "consider *", "*. consider *",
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

// reportsFailure reports whether a report on a build, tests or a deployment says that something failed, or counts issues.
// "0 failed" and a column named "Failed" do not.
func reportsFailure(t markdown.Text) bool {
	var header []markdown.Text
	for _, line := range t.Lines() {
		cells := cellsOf(line)
		if cells == nil && statesFailure(wordsOf(line.Label())) {
			return true
		}
		if cells == nil || header == nil {
			header = cells
			continue
		}
		for i, cell := range cells {
			label := cell.Label()
			count, _ := leadingNumber(label)
			if statesFailure(wordsOf(label)) || (phrases{"error", "error error*"}).match(label) ||
				strings.HasPrefix(cell.Source, "❌") && !strings.HasPrefix(label, "0") ||
				count > 0 && i < len(header) && strings.HasPrefix(header[i].Label(), "fail") {
				return true
			}
		}
	}
	return false
}

func statesFailure(words []string) bool {
	isNone := func(word string) bool { return word == "0" || word == "no" || word == "without" }
	isCount := func(word string) bool { count, _ := leadingNumber(word); return count > 0 }
	for i, word := range words {
		before := words[max(i-2, 0):i]
		switch word {
		case "failed", "failing", "failure", "failures", "degrade", "regression", "regressions":
			if !slices.ContainsFunc(before, isNone) && (i+1 == len(words) || words[i+1] != "0") {
				return true
			}
		case "issue", "issues":
			if slices.ContainsFunc(before, isCount) {
				return true
			}
		}
	}
	return false
}

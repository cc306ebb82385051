package body

import (
	"slices"
	"strings"
	"unicode"

	"copilot-review-reader/core/markdown"
)

// A bot's report of its own work has no fixed title, so it is recognised by its statements. One must be a claim: that
// the bot changed, pushed or deployed something. Every other must be recognised too, as a deed or as a detail such as
// "Commit: 1a2b3c4". A single statement that is neither may be a remark on the code, and keeps the whole comment.

// reportsOwnWork reports whether body, which is without noise, tells only what the bot did.
func reportsOwnWork(body string, doc markdown.Document) bool {
	claimed, didSomething := false, false
	said := withoutQuotedRequest(markdown.Parse(body).Text)
	for at, line := range said.Lines() {
		prose := strings.TrimLeft(line.Prose(), ">-*+ ")
		switch {
		case line.IsCodeBlock():
			if !isCommandBlock(line.Source) {
				return false
			}
		case isAlertMarker(line):
			if !strings.Contains(prose, "NOTE") && !strings.Contains(prose, "TIP") {
				return false
			}
		case isExcusedCommand(prose, line):
		case strings.HasPrefix(prose, "[ ]") || strings.ContainsAny(prose, "❌⚠🚨🔴❗⛔🚫✗✖🟠🟡"):
			return false
		default:
			namesTask := strings.HasPrefix(prose, "#") && strings.HasPrefix(strings.TrimSpace(said.Source[at.End:]), "- [x]")
			deed, claim, ok := readWork(line, namesTask || strings.HasPrefix(prose, "[x]") || strings.HasPrefix(prose, "✅"))
			if !ok {
				return false
			}
			didSomething, claimed = didSomething || deed, claimed || claim
		}
	}
	return claimed || didSomething && slices.ContainsFunc(labelsOf(doc.Text), taskMarks.match)
}

// withoutQuotedRequest drops the "> @copilot add a test" above an agent's answer.
func withoutQuotedRequest(t markdown.Text) markdown.Text {
	if first := firstLine(t.Source); !strings.HasPrefix(first, ">") || !strings.Contains(first, " @") {
		return t
	}
	return t.Slice(markdown.Span{Start: quoteEnd(t.Source, len(firstLine(t.Source))), End: len(t.Source)})
}

// readWork reads one line of prose. ok is false if any of it is neither a deed nor a detail.
func readWork(line markdown.Text, isTicked bool) (deed, claim, ok bool) {
	mayName := cellsOf(line) != nil || strings.Contains(line.Source, "://")
	for _, s := range statementsOf(line) {
		switch {
		case s.isDoubtful():
			return false, false, false
		case s.isDeed():
			deed, claim = true, claim || s.claimsDeed()
		case s.isDelivery():
			claim = true
		case s.isDetail(mayName), courtesies.match(s.String()):
		case deed && s.continuesDeed():
		case isTicked && len(s) <= 12 && !s.has(finiteVerbs): // "- [x] Read the parser"
			isTicked = false
		default:
			return false, false, false
		}
	}
	return deed, claim, true
}

// isCommandBlock recognises the way to try a build, such as "npm i https://example.com/widgets@7".
func isCommandBlock(block string) bool {
	lines := strings.Split(strings.TrimSpace(block), "\n")
	return len(lines) > 2 && !slices.ContainsFunc(lines[1:len(lines)-1], func(line string) bool {
		program, _, _ := strings.Cut(strings.TrimLeft(line, "$ "), " ")
		return program != "" && !installers[program]
	})
}

// isExcusedCommand recognises "⚠️ `npm test` (no network in this environment)", which is about the bot's machine.
func isExcusedCommand(prose string, line markdown.Text) bool {
	_, command, _ := strings.Cut(line.Source, "⚠")
	lower := strings.ToLower(prose)
	return strings.HasPrefix(prose, "⚠") && strings.HasPrefix(strings.TrimLeft(command, "\ufe0f "), "`") &&
		phrases{"*in this environment*", "*environment limitation*", "*not installed*", "*no network*", "*network access*"}.match(lower) &&
		len(statementsOf(line)) == 1 && !statementsOf(line)[0].has(contrasts)
}

// isDoubtful reports a sign of a question, a request or a fault. In a deed, only what it is said to cure is excused:
// "Fixed the leak", or "Added a guard so that the list is never empty".
func (s statement) isDoubtful() bool {
	if courtesies.match(s.String()) {
		return s.has(contrasts) || slices.Contains(s, question)
	}
	if s.has(contrasts) || s.has(requests) || slices.Contains(s, question) {
		return true
	}
	if !s.isDeed() {
		return s.has(alarms) || slices.Contains(s, place)
	}
	cures := slices.Contains(cureWords, s.fromVerb()[0])
	for i, clause := range s.split(func(word string) bool { return word == "which" || word == "and" || word == comma }) {
		if i > 0 && len(clause) > 0 && subjects[clause[0]] && !clause.continuesDeed() {
			return true // "I added a test, and it shows that…"
		}
		if main := clause.mainClause(); main.has(alarms) && !(cures && i == 0) && !clause.has(cureVerbs) {
			return true
		}
	}
	return false
}

// fromVerb drops the "@maya I've also" before a verb.
func (s statement) fromVerb() statement {
	for len(s) > 0 && beforeVerb[s[0]] {
		s = s[1:]
	}
	return s
}

// mainClause ends where a purpose or a condition starts.
func (s statement) mainClause() statement {
	if end := slices.IndexFunc(s, func(word string) bool { return subordinators[word] }); end >= 0 {
		return s[:end]
	}
	return s
}

// isDeed recognises "Added a test", but not "Added tests do not cover it".
func (s statement) isDeed() bool {
	rest := s.fromVerb()
	if len(rest) == 0 || !deedVerbs[rest[0]] || rest.mainClause().has(finiteVerbs) {
		return false
	}
	// Without "I" or an article, a word in -s may be the real verb: "Added retry loop runs for ever".
	object := rest.mainClause()[1:]
	return slices.Contains(s, "i") || len(object) < 2 || articles[object[0]] ||
		!slices.ContainsFunc(object[1:], func(word string) bool {
			return strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss") && !reportWords[word] && !plurals[word]
		})
}

// claimsDeed tells the bot's own deed from a reviewer's account of the author's, which has no "I" and no commit.
func (s statement) claimsDeed() bool {
	rest := s.fromVerb()
	return slices.Contains(s[:len(s)-len(rest)], "i") || slices.Contains(s, hash) || deliveryVerbs[rest[0]] ||
		phrases{"opened *pull request*", "opened *pr*", "created *pull request*", "created *pr *", "generated docstrings*"}.match(rest.String())
}

// continuesDeed recognises the second sentence in "Added a guard. It now returns early."
func (s statement) continuesDeed() bool {
	return slices.Contains(s, "now") || phrases{"this keeps *", "this avoids *", "this prevents *", "this ensures *", "this makes * consistent*"}.match(s.String())
}

// isDelivery recognises "Deployment complete" and "The Acme Docs preview is ready", with room for a product's name.
func (s statement) isDelivery() bool {
	state := slices.IndexFunc(s, func(word string) bool { return deliveryVerbs[word] || goodStates[word] && s.has(deliverables) })
	return state >= 0 && s[:state].unknownWords() <= 2 && s[state:].unknownWords() == 0 && !slices.Contains(s, "will")
}

// isDetail recognises a title, a field, a link or a table's cell in the usual words of reports, A cell, a link's
// line and a field's value may hold one name besides.
func (s statement) isDetail(mayName bool) bool {
	if s.has(finiteVerbs) {
		return s.unknownWords() == 0 && s[len(s)-1] == datum // "The logs are at https://…"
	}
	isField := len(s) > 2 && s[len(s)-2] == comma && s[:len(s)-1].unknownWords() == 0
	return s.unknownWords() == 0 || s.unknownWords() == 1 && (mayName || isField)
}

func (s statement) unknownWords() (count int) {
	for _, word := range s {
		if word[0] > unicode.MaxASCII {
			count += len(word) // it may be a whole sentence, in a script without spaces
		} else if !isStandIn(word) && !reportWords[word] && !deliverables[word] && !goodStates[word] && !deliveryVerbs[word] {
			count++
		}
	}
	return count
}

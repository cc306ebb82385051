package text

import (
	"fmt"
	"regexp"
	"strings"
)

// This file allows for what gh does to text. To protect terminals, it turns control characters into caret notation:
// ESC becomes ^[ and the six characters \u001b become \^[. Nothing marks the place, so text that came through gh may
// differ from what was written.

func isCaretAt(s string, i int) bool {
	return s[i] == '^' && i+1 < len(s) && '@' <= s[i+1] && s[i+1] <= '_'
}

// MayHaveCaretNotation reports whether code has caret notation that gh could have put there. A caret is believed if
// it reads as part of a regular expression, or stands the same way in original, which did not pass through gh.
func MayHaveCaretNotation(code, original string) bool {
	for i := range len(code) {
		if !isCaretAt(code, i) || isRegexCaret(code, i) {
			continue
		}
		if around := code[max(i-1, 0):min(i+3, len(code))]; !strings.Contains(original, around) {
			return true
		}
	}
	return false
}

func isRegexCaret(code string, i int) bool {
	before := byte(' ')
	if i > 0 {
		before = code[i-1]
	}
	rest, _, _ := strings.Cut(code[i+2:], "\n")
	mark := code[i+1]
	switch {
	case before == '\\':
		return false
	case mark == '[': // ^[a-z] and ^[[:alpha:]], but not ^[[0m or ^[]0;
		opensSequence := strings.HasPrefix(rest, "]") || strings.HasPrefix(rest, "[") && !strings.HasPrefix(rest, "[:")
		class, _, closed := strings.Cut(rest, "]")
		return closed && !opensSequence && class != `"` && class != "'"
	case before == '[': // [^A-Z], [^\n], [^]]
		return strings.Contains(rest, "]") || mark == ']'
	}
	// ^\d and ^TODO at the start of a pattern, but not a lone "^A"
	goesOn := rest != "" && !strings.ContainsRune("\"'` ", rune(rest[0]))
	return goesOn && strings.ContainsRune("/\"'`(|", rune(before)) && (mark == '\\' || mark == '_' || 'A' <= mark && mark <= 'Z')
}

// CameBackAs reports whether shown is the reply that was sent, allowing for gh's rewriting and for nothing else:
// `a\b` and `ab` are two replies.
func CameBackAs(sent, shown string) bool {
	sent, shown = strings.Trim(ToLF(sent), " \t\n"), strings.Trim(ToLF(shown), " \t\n")
	for sent != "" {
		width := max(controlWidth(sent), 1)
		rest, isSame := strings.CutPrefix(shown, sent[:width])
		if !isSame {
			caret := strings.TrimPrefix(shown, `\`)
			if controlWidth(sent) == 0 || caret == "" || !isCaretAt(caret, 0) {
				return false
			}
			rest = caret[2:]
		}
		sent, shown = sent[width:], rest
	}
	return shown == ""
}

// controlWidth is the length of the control character, or of its spelling such as \u001b, that s starts with.
func controlWidth(s string) int {
	switch {
	case len(s) >= 6 && strings.HasPrefix(s, `\u00`) && strings.Contains("0189", s[4:5]):
		return 6
	case len(s) >= 2 && s[0] == 0xC2 && s[1] <= 0x9F: // a C1 control character
		return 2
	case s[0] < ' ':
		return 1
	}
	return 0
}

// ReplyDigest is equal for a reply as it was sent and as it comes back. Stored marks hold it, so it must not change.
func ReplyDigest(reply string) string {
	reply = ToLF(reply)
	var kept strings.Builder
	for i := 0; i < len(reply); i++ {
		switch rest := reply[i:]; {
		case isCaretAt(reply, i):
			i++
		case controlWidth(rest) > 1:
			i += controlWidth(rest) - 1
		case rest[0] != '\\' && (rest[0] >= ' ' || rest[0] == '\n'):
			kept.WriteByte(rest[0])
		}
	}
	return Digest(strings.TrimSpace(kept.String()))
}

var rewrittenByGh = regexp.MustCompile(`[\x00-\x08\x0b\x0c\x0e-\x1f\x{80}-\x{9f}]|\\u00[0189][0-9a-fA-F]`)

// UndoCaretNotation undoes the caret notation of a fetched file in the lines that the current file still has. The result is
// believed only if it has the file's true size. Otherwise such lines stay as they came, and so read as changed.
func UndoCaretNotation(content string, size int, current string) string {
	if len(content) == size || !strings.Contains(content, "^") {
		return content
	}
	originals := map[string]string{}
	for _, line := range Lines(current) {
		if shown := rewrittenByGh.ReplaceAllStringFunc(line, inCaretNotation); shown != line {
			originals[shown] = line
		}
	}
	lines := strings.Split(content, "\n")
	for i, line := range lines {
		bare := strings.TrimSuffix(line, "\r")
		if original, ok := originals[bare]; ok {
			lines[i] = original + line[len(bare):]
		}
	}
	if whole := strings.Join(lines, "\n"); len(whole) == size {
		return whole
	}
	return content
}

func inCaretNotation(control string) string {
	code, prefix := []rune(control)[0], "^"
	if code == '\\' {
		_, _ = fmt.Sscanf(control, `\u%x`, &code) // the pattern lets only hexadecimal digits through
		prefix = `\^`
	}
	return prefix + string('@'+code&0x1f)
}

package compare

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"copilot-review-reader/core/text"
)

// This file reduces what a failed check says to what a second run of the same failure would say too. Whatever it does
// not know to vary stays, so that a doubt makes two failures differ.

// mask stands for a part that varies.
const mask = "\x00"

var patterns = sync.OnceValue(func() (p struct{ moment, duration, uuid, host, temporary *regexp.Regexp }) {
	const clock = `\d\d?:\d\d:\d\d(?:[.,]\d+)?(?:Z| ?[+-]\d\d:?\d\d| [AP]M)?`
	p.moment = regexp.MustCompile(`^(?:\d{4}[-/]\d\d[-/]\d\d(?:[T _]\d\d[:_-]\d\d[:_-]\d\d(?:[.,_]\d+)?(?:Z| ?[+-]\d\d:?\d\d)?)?|` + clock + `)`)
	p.duration = regexp.MustCompile(`^(?:\d+(?:[.:]\d+)? ?(?:[nuµμm]?s|(?:milli)?seconds?|secs?|minutes?|mins?|m|h) ?)*` +
		`\d+(?:[.:]\d+)? ?(?:[nuµμm]?s|(?:milli)?seconds?|secs?|minutes?|mins?|[kKMG]i?B/s|it/s)\b`)
	p.uuid = regexp.MustCompile(`^[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}`)
	p.host = regexp.MustCompile(`^\d{1,3}(?:\.\d{1,3}){3}\b`)
	p.temporary = regexp.MustCompile(`(?:(?:^|[^\w./-]|//)(?:/private|/var)?/tmp|/var/folders/[^/ ]+/[^/ ]+/T|[/\\]_temp|\\Temp)[/\\]+([^\s'"():,;\]]+)(:\d)?`)
	return p
})

// Normalised returns a line without its times, durations, ports, temporary names, addresses, ids and line numbers.
// Most of those stay in a line that names a test or compares values, where they may be the very point.
func Normalised(line string, namesTest bool) string {
	if name, message, ok := strings.Cut(line, " - "); ok && namesTest && strings.Contains(name, "::") {
		return Normalised(name, true) + " - " + Normalised(message, false) // pytest's summary
	}
	line = withoutTemporaryNames(strings.Join(strings.Fields(line), " "))
	if !strings.ContainsAny(line, "0123456789") {
		return line
	}
	s := scanner{line: line, isExact: namesTest || ComparesValues(line), namesTest: namesTest}
	var out strings.Builder
	for s.at < len(line) {
		end := text.Skip(line, s.at, text.IsAlnum)
		if end == s.at {
			out.WriteByte(line[s.at])
			s.at++
			continue
		}
		s.word = line[s.at:end]
		if length := s.varying(); length > 0 {
			out.WriteString(mask)
			end = s.at + length
		} else {
			out.WriteString(s.word)
			s.hasWords = s.hasWords || text.IsLetter(s.word[0])
		}
		s.previous, s.previousEnd, s.at = s.word, end, end
	}
	return out.String()
}

// ComparesValues reports whether a line sets a value against another, or is part of a diff.
func ComparesValues(line string) bool {
	line = strings.TrimLeft(strings.TrimPrefix(line, "E "), " \t")
	if len(line) > 1 && (line[0] == '+' || line[0] == '-') && line[1] != line[0] {
		return true
	}
	for _, sign := range [...]string{" == ", " != ", " === ", " !== "} {
		if strings.Contains(line, sign) {
			return true
		}
	}
	for word := range words(line) {
		if isOneOf(word, comparing) {
			return true
		}
	}
	return false
}

var (
	comparing = strings.Fields("expected expect actual received got want wanted left right assert assertion AssertionError AssertionFailedError equal")
	timing    = strings.Fields("elapsed time duration")
	stamping  = strings.Fields("debug info warn warning error ts")
	naming    = strings.Fields("pid process id thread worker job run build request session node attempt")
	sources   = strings.Fields("c cc cpp cxx h hpp m mm cs fs go rs py pyi rb php js jsx mjs cjs ts tsx mts cts vue svelte java kt kts scala groovy gradle " +
		"swift dart ex exs erl hs lua pl t r sh bash ps1 css scss html md rst txt json yml yaml toml xml sql tf proto cmake mk zig")
)

// scanner stands at the start of a word, which is a run of letters and digits.
type scanner struct {
	line               string
	at, previousEnd    int
	word, previous     string
	isExact, namesTest bool
	hasWords           bool // before this one
}

// varying returns the length of the part that starts here and differs from run to run, or 0.
func (s *scanner) varying() int {
	if s.isDayOrMonth() {
		return len(s.word)
	}
	if text.Skip(s.word, 0, text.IsLetter) == len(s.word) {
		return 0
	}
	for _, find := range [...]func(*scanner) int{(*scanner).place, (*scanner).moment, (*scanner).duration, (*scanner).address, (*scanner).id, (*scanner).counter} {
		if length := find(s); length > 0 {
			return length
		}
	}
	return 0
}

func (s *scanner) before() string { return s.line[:s.at] }
func (s *scanner) rest() string   { return s.line[s.at:] }
func (s *scanner) after() string  { return s.line[s.at+len(s.word):] }
func (s *scanner) gap() string    { return s.line[s.previousEnd:s.at] }
func (s *scanner) isNumber() bool { return text.Skip(s.word, 0, text.IsDigit) == len(s.word) }

func (s *scanner) wordIf(holds bool) int {
	if holds {
		return len(s.word)
	}
	return 0
}

// place knows the number of a line, which an edit above it shifts. A column stays, as it tells findings apart.
func (s *scanner) place() int {
	if !s.isNumber() {
		return 0
	}
	switch gap, after := s.gap(), s.after(); {
	case s.previous == "": // ESLint's "12:5 error", and quoted code
		end := text.Skip(after, 1, text.IsDigit)
		isListed := gap == "" && strings.HasPrefix(after, ":") && end > 1 && text.HasAnyPrefix(after[end:], " ")
		return s.wordIf(isListed || text.HasAnyPrefix(after, " |", "|", " │"))
	case gap == " ":
		return s.wordIf(strings.EqualFold(s.previous, "line") && (!s.isExact || strings.Contains(s.before(), `", line`)))
	case gap == ":", gap == "(", gap == ":[":
		name := s.line[:s.previousEnd-len(s.previous)]
		isFile := strings.HasSuffix(name, ".") && isOneOf(s.previous, sources) || isOneOf(s.previous, []string{"Makefile", "Dockerfile"})
		return s.wordIf(isFile)
	}
	return 0
}

var calendar = strings.Fields("Mon Tue Wed Thu Fri Sat Sun Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec")

// isDayOrMonth knows the words and the day of "Sat Dec 26 09:30:00" and "Sat, 26 Dec 2026 09:30:00".
func (s *scanner) isDayOrMonth() bool {
	if s.isExact || len(s.word) > 3 || s.word[0] >= 'a' || !strings.ContainsAny(s.line, "JFMASOND") {
		return false
	}
	after := s.after()
	isDay := s.isNumber() && (slices.Contains(calendar, s.previous) || len(after) > 4 && slices.Contains(calendar, after[1:4]))
	return (isDay || slices.Contains(calendar, s.word)) && strings.Count(after[:min(len(after), 24)], ":") >= 2
}

func (s *scanner) moment() int {
	if !text.IsDigit(s.word[0]) || !text.HasAnyPrefix(s.after(), ":", "-", "/") {
		return 0
	}
	moment := patterns().moment.FindString(s.rest())
	isStamp := strings.Contains(moment, ":") && !text.HasAnyPrefix(s.line, "+", "-", "'", `"`) && (!s.hasWords || isOneOf(s.previous, stamping))
	if s.isExact && !isStamp {
		return 0
	}
	return len(moment)
}

func (s *scanner) duration() int {
	if !text.IsDigit(s.word[0]) || hasSuffix(s.before(), ".", "_", "-", "/") {
		return 0
	}
	number := text.Skip(s.rest(), 0, func(b byte) bool { return text.IsDigit(b) || b == '.' || b == ':' })
	unit := strings.TrimPrefix(s.rest()[number:], " ")
	if unit == "" || !text.IsLetter(unit[0]) && !text.HasAnyPrefix(unit, "µ", "μ") {
		if !s.isExact && (s.previous == "ms" || isOneOf(s.previous, timing) && strings.ContainsAny(s.gap(), ":=")) {
			return number // "duration_ms: 1.5" and "Time: 00:01.5"
		}
		return 0
	}
	if strings.HasSuffix(s.rest()[:number], ":") || !strings.ContainsAny(unit[:min(len(unit), 2)], "nuµμmshkKMGi") {
		return 0 // the pattern is slow
	}
	duration := patterns().duration.FindString(s.rest())
	if s.isExact && !s.isTimeTaken(duration) {
		return 0
	}
	return len(duration)
}

// isTimeTaken tells how long a test ran from a duration in its name or among its values.
func (s *scanner) isTimeTaken(duration string) bool {
	after := s.rest()[len(duration):]
	switch {
	case s.previous == "took", s.previous == "elapsed", s.before() == "- duration: ": // pre-commit's list is no diff
		return true
	case !s.namesTest:
		return false
	case hasSuffix(s.before(), " (", " [", " [ "):
		return text.HasAnyPrefix(after, ")", "]")
	case s.previous == "in", s.previous == "after":
		return strings.Contains(duration, ".")
	}
	return after == "" && text.HasAnyPrefix(s.line, "×") // Vitest
}

// address knows ports, hosts and places in memory.
func (s *scanner) address() int {
	if hex, ok := strings.CutPrefix(s.word, "0x"); ok {
		isPointer := len(hex) >= 10 && text.HasAnyPrefix(hex, "c0", "7f", "55", "56", "0000") || s.previous == "at" || strings.HasSuffix(s.gap(), "+") && s.previous != "" && !s.isExact
		return s.wordIf(isPointer || !s.isExact && len(hex) >= 6 && len(hex) != 8) // eight digits are a status of Windows
	}
	if s.gap() == "@" && len(s.word) >= 6 && isHex(s.word) {
		return len(s.word) // Java's "Cart@1b6d3586"
	}
	if !s.isNumber() {
		return 0
	}
	if len(s.word) == 4 || len(s.word) == 5 {
		host := s.before()[strings.LastIndexAny(s.before(), ` "'(=`)+1:]
		isHost := strings.HasSuffix(host, ":") && (host == ":" || hasSuffix(host, "localhost:", "]:", "::1:", ":::") || strings.Contains(host, "://") || patterns().host.MatchString(host))
		isPair := hasSuffix(s.before(), "'127.0.0.1', ", "'localhost', ")
		if isHost || isPair || strings.EqualFold(s.previous, "port") && (!s.isExact || s.gap() == "=") {
			return len(s.word)
		}
	}
	if s.isExact || !text.HasAnyPrefix(s.after(), ".") || hasSuffix(s.before(), ".") || !slices.Contains([]string{"10", "127", "172", "192"}, s.word) {
		return 0
	}
	return len(patterns().host.FindString(s.rest()))
}

func (s *scanner) id() int {
	switch {
	case s.isNumber() && isOneOf(s.previous, []string{"goroutine", "seed", "shuffle"}) && len(s.gap()) <= 2:
		return len(s.word)
	case s.isNumber() && (hasSuffix(s.before(), "' (") && text.HasAnyPrefix(s.after(), ") panicked") || s.gap() == "==" && text.HasAnyPrefix(s.after(), "==")):
		return len(s.word)
	case s.isExact:
		return 0
	case len(s.word) == 8 && patterns().uuid.MatchString(s.rest()):
		return 36
	case !s.isNumber():
		return s.wordIf(len(s.word) >= 7 && isHex(s.word))
	}
	isEpoch := (len(s.word) == 10 || len(s.word) == 13) && s.word[0] == '1' && s.word[1] >= '6' && s.gap() != "."
	isInLink := len(s.word) >= 6 && s.gap() == "/"
	return s.wordIf(isEpoch || isInLink || len(s.word) >= 3 && len(s.gap()) <= 3 && isOneOf(s.previous, naming))
}

// counter knows a test's or a task's position in its run: "not ok 3", "3) adds tax", "[3/9]", "[ 30%]" and Docker's "#3 1.52".
func (s *scanner) counter() int {
	if !s.isNumber() {
		return 0
	}
	after := s.after()
	switch {
	case s.before() == "not ok ", s.before() == "" && text.HasAnyPrefix(after, ") "), hasSuffix(s.before(), "[", "[ ") && text.HasAnyPrefix(after, "%]") && !text.HasAnyPrefix(s.gap(), "["):
		return len(s.word)
	case s.before() == "#" && text.HasAnyPrefix(after, " "):
		if end := text.Skip(after, 1, func(b byte) bool { return text.IsDigit(b) || b == '.' }); strings.Contains(after[:end], ".") {
			return len(s.word) + end
		}
		return len(s.word)
	case text.HasAnyPrefix(after, "/") && (!s.hasWords && hasSuffix(s.before(), "[", "[ ", "(") || hasSuffix(s.before(), "⎯[")):
		return len(s.word) + text.Skip(after, 1, text.IsDigit)
	}
	return 0
}

// withoutTemporaryNames masks the entry of the temporary folder, and the numbers of the folders below it.
func withoutTemporaryNames(line string) string {
	if !strings.Contains(line, "/tmp/") && !strings.Contains(line, "emp/") && !strings.Contains(line, `emp\`) && !strings.Contains(line, "/T/") {
		return line
	}
	for _, match := range slices.Backward(patterns().temporary.FindAllStringSubmatchIndex(line, -1)) {
		names := strings.FieldsFunc(line[match[2]:match[3]], func(r rune) bool { return r == '/' || r == '\\' })
		hasLine := match[4] >= 0
		for i, name := range names {
			isFile := i == len(names)-1
			if i == 0 && !(isFile && hasLine) || !isFile && strings.ContainsAny(name, "0123456789") {
				names[i] = mask
			}
		}
		line = line[:match[2]] + strings.Join(names, "/") + line[match[3]:]
	}
	return line
}

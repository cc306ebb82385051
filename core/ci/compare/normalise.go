package compare

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"copilot-review-reader/core/text"
)

// This file reduces what a failed check says to what a second run of the same failure would say too. Little is known to
// vary, and all else stays: another id, hash, date, link or host is another failure.

// mask stands for a part that varies.
const mask = "\x00"

var patterns = sync.OnceValue(func() (p struct{ moment, duration, host, temporary *regexp.Regexp }) {
	const clock = `\d\d?:\d\d:\d\d(?:[.,]\d+)?(?:Z| ?[+-]\d\d:?\d\d| [AP]M)?`
	p.moment = regexp.MustCompile(`^(?:\d{4}[-/]\d\d[-/]\d\d[T _]\d\d[:_-]\d\d[:_-]\d\d(?:[.,_]\d+)?(?:Z| ?[+-]\d\d:?\d\d)?|` + clock + `)`)
	p.duration = regexp.MustCompile(`^(?:\d+(?:[.:]\d+)? ?(?:[nuµμm]?s|(?:milli)?seconds?|secs?|minutes?|mins?|m|h) ?)*` +
		`\d+(?:[.:]\d+)? ?(?:[nuµμm]?s|(?:milli)?seconds?|secs?|minutes?|mins?|[kKMG]i?B/s|it/s)\b`)
	p.host = regexp.MustCompile(`^\d{1,3}(?:\.\d{1,3}){3}\b`)
	p.temporary = regexp.MustCompile(`(?:(?:^|[^\w./-]|//)(?:/private|/var)?/tmp|/var/folders/[^/ ]+/[^/ ]+/T|[/\\]_temp|\\Temp)[/\\]+([^\s'"():,;\]]+)(:\d)?`)
	return p
})

// Normalised returns a line without its timestamps, durations, temporary names, and what the system hands out to a process:
// its number, ports and places in memory. Most times stay in a line that names a test or compares values, where they may be
// the very point. The numbers of lines go too, as a Tally keeps them apart.
func Normalised(line string, namesTest bool) string {
	normalised, _ := normalise(Line{Text: line, NamesTest: namesTest})
	return normalised
}

func normalise(l Line) (string, []place) {
	if name, message, ok := strings.Cut(l.Text, " - "); ok && l.NamesTest && strings.Contains(name, "::") { // pytest's summary
		name, inName := normalise(Line{Text: name, NamesTest: true})
		message, inMessage := normalise(Line{Text: message})
		return name + " - " + message, append(inName, inMessage...)
	}
	line := withoutTemporaryNames(strings.Join(strings.Fields(l.Text), " "))
	if !strings.ContainsAny(line, "0123456789") {
		return line, nil
	}
	s := scanner{line: line, file: l.File, isExact: l.NamesTest || ComparesValues(line), namesTest: l.NamesTest}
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
	return out.String(), s.places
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
)

// scanner stands at the start of a word, which is a run of letters and digits.
type scanner struct {
	line, file         string
	places             []place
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
	for _, find := range [...]func(*scanner) int{(*scanner).lineNumber, (*scanner).moment, (*scanner).duration, (*scanner).port, (*scanner).ofProcess, (*scanner).counter} {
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
	if s.isNumber() && (len(s.word) == 10 || len(s.word) == 13) && isOneOf(s.previous, []string{"time", "timestamp", "ts"}) {
		return s.wordIf(!s.isExact) // in seconds or milliseconds since 1970
	}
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

// firstEphemeralPort begins those that the system picks. A lower one stands for a service.
const firstEphemeralPort = 32768

func (s *scanner) port() int {
	if number, err := strconv.ParseUint(s.word, 10, 16); err != nil || number < firstEphemeralPort {
		return 0
	}
	host := s.before()[strings.LastIndexAny(s.before(), ` "'(=`)+1:]
	isHost := host == ":" || hasSuffix(host, "localhost:", "]:", "::1:", ":::") || strings.Contains(host, "://") || patterns().host.MatchString(host)
	isPair := hasSuffix(s.before(), "'127.0.0.1', ", "'localhost', ")
	isNamed := strings.EqualFold(s.previous, "port") && (!s.isExact || s.gap() == "=")
	return s.wordIf(isHost && strings.HasSuffix(host, ":") || isPair || isNamed)
}

// ofProcess knows a pointer, and the few forms in which a runtime prints its own process or thread.
func (s *scanner) ofProcess() int {
	if hex, ok := strings.CutPrefix(s.word, "0x"); ok {
		return s.wordIf(len(hex) >= 10 && len(hex) <= 12 || len(hex) == 16 && strings.HasPrefix(hex, "0000"))
	}
	between := func(before, after string) bool {
		return strings.HasSuffix(s.before(), before) && strings.HasPrefix(s.after(), after)
	}
	return s.wordIf(s.isNumber() && (between("(node:", ")") || between("goroutine ", " [") || between("' (", ") panicked") || between("==", "==")))
}

// counter knows a test's or a task's position in its run: "not ok 3", "3) adds tax", "[3/9]", "[ 30%]" and Docker's "#3 1.52".
func (s *scanner) counter() int {
	if !s.isNumber() {
		return 0
	}
	after := s.after()
	switch {
	case isOneOf(s.previous, []string{"seed", "shuffle"}) && len(s.gap()) <= 2: // which sets all positions
		return len(s.word)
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

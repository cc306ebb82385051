package change

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// shown writes the changes as "a: -old +new", with "<", "=" and ">" for a conflict's markers.
func shown(changes []model.OwnChange) string {
	var words []string
	add := func(sign string, lines []string) {
		for _, line := range lines {
			if strings.Contains(line, " ") {
				line = line[:1]
			}
			words = append(words, sign+line)
		}
	}
	for _, c := range changes {
		words = append(words, strings.TrimPrefix(c.OldPath+">"+c.Path, ">")+":")
		if c.IsUnread {
			words = append(words, "unread")
		}
		for _, e := range c.Edits {
			add("-", c.Before[e.Start:e.End])
			add("+", c.After[e.NewStart:e.NewEnd])
		}
	}
	return strings.Join(words, " ")
}

func TestOwnChangesHaveAllOfTheAuthorsLinesAndNoneOfTheBases(t *testing.T) {
	for name, c := range map[string]struct{ then, laterBase, now, want string }{
		"a pure rebase":                 {"1 X 3 4 5", "1 2 3 B 5", "1 X 3 B 5", ""},
		"edits on neighbouring lines":   {"1 X 3 4 5", "1 2 B 4 5", "1 X B 4 5", ""},
		"an edit with the rebase":       {"1 X 3 4 5", "B 1 2 3 4", "B 1 X 3 N", "a: -4 +N"},
		"the base has taken the change": {"1 X 3 4 5", "1 X 3 4 5", "1 X 3 4 5", ""},
		"the base has taken a part":     {"1 X Y 3 4 5", "1 X 3 4 5", "1 X Y 3 4 5", ""},
		"the base has taken more":       {"1 X 3 4 5", "1 B X 3 4 5", "1 B X 3 4 5", ""},
		"both have deleted lines":       {"1 4 5", "1 2 5", "1 5", ""},
		"a conflict, kept as reviewed":  {"1 X 3 4 5", "1 B 3 4 5", "1 X 3 4 5", "a: -< -= -B ->"},
		"a conflict, given up":          {"1 X 3 4 5", "1 B 3 4 5", "1 B 3 4 5", "a: -< -X -= ->"},
		"a conflict, written anew":      {"1 X 3 4 5", "1 B 3 4 5", "1 N 3 4 5", "a: -< -X -= -B -> +N"},
		"both insert":                   {"1 X 2 3 4 5", "1 B 2 3 4 5", "1 X B 2 3 4 5", "a: -< -= ->"},
		"both insert, the base first":   {"1 X 2 3 4 5", "1 B 2 3 4 5", "1 B X 2 3 4 5", "a: -< -= ->"},
		"a conflict with a shared part": {"1 S X T 3 4 5", "1 S B T 3 4 5", "1 S X T 3 4 5", "a: -< -= -B ->"},
		"one edit across two":           {"X 2 Y 4 5", "B 4 5", "B 4 5", "a: -< -X -Y -= ->"},
		"two edits across one":          {"X 4 5", "B 2 C 4 5", "X 4 5", "a: -< -= -B -C ->"},
		"a deleted line was edited":     {"1 3 4 5", "1 B 3 4 5", "1 3 4 5", "a: -< -= -B ->"},
		"the base's edit is undone":     {"1 X 3 4 5", "1 2 3 B 5", "1 X 3 4 5", "a: -B +4"},
		"a text cannot be read":         {"1 X 3 4 5", "1 2 3 B 5", unreadable, "a: unread"},
		"the base cannot be read":       {"1 X 3 4 5", unreadable, "1 X 3 4 5", "a: unread"},
	} {
		all := commits{"base": {"a": "1 2 3 4 5"}, "then": {"a": c.then}, "laterBase": {"a": c.laterBase}, "now": {"a": c.now}}
		changes := all.span().OwnChanges()
		assert.Equal(t, c.want, shown(changes), name)
		assert.Equal(t, strings.Contains(c.want, "<"), len(changes) > 0 && changes[0].HasConflict, name)
	}
}

func TestOwnChangesNameWhatShowsInNoLine(t *testing.T) {
	all := commits{
		"base": {"a": "1", "gone": "1", "picture": binary + "1", "same": "1"},
		"then": {"a": "2", "gone": "1", "picture": binary + "2", "same": "2"},
		"now":  {"a2": "2", "new": "1", "picture": binary + "3", "same": "2"},
	}
	changes := all.span().OwnChanges()
	assert.Equal(t, "a>a2: gone: -1 new: +1 picture:", shown(changes))
	assert.Equal(t, []bool{false, true}, []bool{changes[0].IsDeleted, changes[1].IsDeleted})
}

func TestOwnChangesPastTheLimitAreListedUnread(t *testing.T) {
	all := commits{"base": {}, "then": {}, "now": {}}
	for i := range mostFilesSince + 1 {
		all["now"][fmt.Sprintf("%03dx", i)] = "1"
	}
	changes := all.span().OwnChanges()
	assert.Equal(t, "299x: +1 300x: unread", shown(changes[mostFilesSince-1:]))
}

func TestCodeThatIsGoneIsNotShownAsWhatTookItsPlace(t *testing.T) {
	const above, helper = "x()\n\n", "func tidy(name) {\n\ttrim(name)\n\treturn lower(name)\n}\n"
	for name, c := range map[string]struct {
		now, diff string
		line      int
		isDeleted bool
	}{
		"replaced":  {above + "func TestSum(t) {\n\tcheck(t, sum(1))\n}\n", "- func tidy(name) {\n- \ttrim(name)\n- \treturn lower(name)", 3, true},
		"removed":   {above + "func tidy(name) {\n\treturn lower(name)\n}\n", "- \ttrim(name)", 4, true},
		"rewritten": {above + "func tidy(name) {\n\tother.Strip = 1\n\treturn lower(name)\n}\n", "- \ttrim(name)\n+ \tother.Strip = 1", 4, false},
		"moved":     {"y()\n" + above + helper, "+ y()", 5, false},
	} {
		f := &file{before: model.FileDiff{New: "a"}, after: model.FileDiff{New: "a"}}
		absent := model.Content{IsKnown: true, IsAbsent: true}
		f.compare(versions{model.Content{Text: above + helper, IsKnown: true}, model.Content{Text: c.now, IsKnown: true}, absent, absent})
		lines := text.Range{Start: 4, End: 4}
		got := f.changeAt(lines)
		assert.Equal(t, []any{c.diff, c.isDeleted, c.line}, []any{got.Diff, got.IsDeleted, f.lineNow(lines)}, name)
	}
}

func TestOwnChangesStopReadingPastTheirLines(t *testing.T) {
	half := strings.TrimSpace(strings.Repeat("1 ", mostLinesSince/2))
	for last, isUnread := range map[string]bool{half: false, half + " 2": true} {
		all := commits{"base": {"00x": half}, "then": {"00x": half}, "now": {"01x": last, "zx": "1"}}
		for i := 2; i < filesAtOnce; i++ {
			all["now"][fmt.Sprintf("%02dx", i)] = binary
		}
		changes := all.span().OwnChanges()
		assert.Equal(t, isUnread, changes[filesAtOnce].IsUnread)
	}
}

func TestOwnChangesHaveAnObjectWithoutTextThatWasReplaced(t *testing.T) {
	absent := model.Content{IsKnown: true, IsAbsent: true}
	for ids, want := range map[[2]string]bool{{"1", "2"}: true, {"1", "1"}: false, {"", "2"}: false, {"1", ""}: false} {
		f := &file{before: model.FileDiff{New: "module", ID: ids[0]}, after: model.FileDiff{New: "module", ID: ids[1]}}
		_, isChanged := f.ownChange(versions{absent, absent, absent, absent})
		assert.Equal(t, want, isChanged, ids)
	}
}

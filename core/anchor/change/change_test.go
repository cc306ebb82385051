package change

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"

	"github.com/stretchr/testify/assert"
)

// commits has the files of each commit. A text is written with a space for each line break.
type commits map[string]map[string]string

const unreadable, binary = "?", "binary:"

func (commits) Load([]model.Blob) {}

func (all commits) Get(b model.Blob) model.Content {
	content, exists := all[b.Commit][b.Path]
	if content == unreadable {
		return model.Content{}
	} else if !exists {
		return model.Content{IsKnown: true, IsAbsent: true}
	}
	return model.Content{Text: strings.ReplaceAll(content, " ", "\n") + "\n", IsKnown: true, IsBinary: strings.HasPrefix(content, binary)}
}

// Renamed takes "a2" for the new name of "a".
func (all commits) Renamed(path, _, to string) string {
	if _, exists := all[to][path+"2"]; exists {
		return path + "2"
	}
	return path
}

func (all commits) side(base, commit string) model.Side {
	s := model.Side{Commit: commit, Base: base}
	for _, path := range slices.Sorted(maps.Keys(all[commit])) {
		f := model.FileDiff{Old: strings.TrimSuffix(path, "2"), New: path, ID: all[commit][path]}
		if _, exists := all[base][f.Old]; !exists {
			f.Old = ""
		}
		if all[base][path] != f.ID {
			s.Files = append(s.Files, f)
		}
	}
	for path := range all[base] {
		if all[commit][path] == "" && all[commit][path+"2"] == "" {
			s.Files = append(s.Files, model.FileDiff{Old: path})
		}
	}
	return s
}

// span goes from "then" to "now", whose bases are "base" and, if there is one, "laterBase".
func (all commits) span() *Span {
	later := "base"
	if all["laterBase"] != nil {
		later = "laterBase"
	}
	return NewSpan(all.side("base", "then"), all.side(later, "now"), all)
}

type files = map[string]string

const reviewed = "1 2 3 4 5 X 7 8 9 10 11 12"

var onX = model.Subject{Commit: "then", Path: "a", Lines: text.Range{Start: 6, End: 6}}

func withA(now files) commits {
	return commits{"base": {"a": "1 2 3 4 5 6 7 8 9 10 11 12", "b": "b"}, "then": {"a": reviewed, "b": "b"}, "now": now}
}

func edited(old, now string) string { return strings.Replace(reviewed, old, now, 1) }

func TestWhereAChangeIs(t *testing.T) {
	for a, want := range map[string]model.Where{
		reviewed: model.Unchanged, unreadable: "",
		edited("X", "Y"): model.AtLines, edited("X ", ""): model.AtLines, edited("X", "6"): model.AtLines,
		edited("3", "Y"): model.AtLines, edited("2", "Y"): model.InFile, edited("9", "Y"): model.AtLines, edited("10", "Y"): model.InFile,
		edited("2", "2 Y"): model.AtLines, edited("1", "1 Y"): model.InFile, edited("9", "9 Y"): model.AtLines, edited("10", "10 Y"): model.InFile,
	} {
		assert.Equal(t, want, withA(files{"a": a, "b": "b"}).span().Changes([]model.Subject{onX})[0].Where, a)
	}
}

func TestOtherFilesAndOtherSubjects(t *testing.T) {
	later, whole, general := onX, model.Subject{Commit: "then", Path: "a"}, model.Subject{Commit: "then"}
	later.IsLater = true
	for name, c := range map[string]struct {
		now     files
		subject model.Subject
		want    string
	}{
		"an edit elsewhere":          {files{"a": reviewed, "b": "c"}, onX, "elsewhere [b]"},
		"a deletion and an addition": {files{"a": reviewed, "c": "c"}, onX, "elsewhere [b c]"},
		"the file is deleted":        {files{"b": "b"}, onX, "atLines []"},
		"it is only renamed":         {files{"a2": reviewed, "b": "b"}, onX, "elsewhere [a2]"},
		"it is renamed and edited":   {files{"a2": edited("X", "Y"), "b": "b"}, onX, "atLines []"},
		"it becomes binary":          {files{"a": binary, "b": "b"}, whole, "inFile []"},
		"a comment on the file":      {files{"a": edited("X", "Y"), "b": "b"}, whole, "inFile []"},
		"that, renamed":              {files{"a2": reviewed, "b": "b"}, whole, "inFile []"},
		"a general comment":          {files{"a": edited("X", "Y"), "b": "b"}, general, "elsewhere [a]"},
		"no change proves nothing":   {files{"a": reviewed, "b": "b"}, later, " []"},
	} {
		change := withA(c.now).span().Changes([]model.Subject{c.subject})[0]
		assert.Equal(t, c.want, fmt.Sprint(change.Where, " ", change.Files), name)
	}
}

func TestTheBasesEditsAreNoChange(t *testing.T) {
	const base = "0 0 1 2 3 4 5 6 seven 8 9 10 11 12"
	for _, c := range []struct {
		base, now string
		want      model.Where
	}{
		{base, "0 0 1 2 3 4 5 X seven 8 9 10 11 12", model.Unchanged},
		{base, "0 0 1 2 3 4 5 X seven 8 Y 10 11 12", model.AtLines},
		{base, "0 0 1 2 3 4 5 X seven 8 9 Y 11 12", model.InFile},
		{base, "0 0 1 Y 3 4 5 X seven 8 9 10 11 12", model.InFile},
		{"1 2 3 4 5 six 7 8 9 10 11 12", "1 2 3 4 5 sixX 7 8 9 10 11 12", model.AtLines}, // a conflict was resolved
		{unreadable, reviewed + " 13", ""},
	} {
		all := withA(files{"a": c.now, "b": "new"})
		all["laterBase"] = files{"a": c.base, "b": "new"}
		assert.Equal(t, c.want, all.span().Changes([]model.Subject{onX})[0].Where, c.now)
	}
}

func TestAChangeTellsOfTheNearestEdits(t *testing.T) {
	changeTo := func(a string) model.Change {
		return withA(files{"a": a, "b": "b"}).span().Changes([]model.Subject{onX})[0]
	}
	c := changeTo("one 2 3 4 5 Y Z 8 10 11 12")
	assert.Equal(t, []model.FixPart{{Path: "a", Start: 5, End: 6}}, c.Fix)
	assert.Equal(t, []text.Range{{Start: 1, End: 1}, {Start: 6, End: 7}, {Start: 9, End: 9}}, c.Edits)
	assert.Equal(t, "- X\n- 7\n+ Y\n+ Z", c.Diff)
	assert.Equal(t, c.Digest, changeTo(edited("X 7", "Y Z")).Digest)
	assert.NotEqual(t, c.Digest, changeTo(edited("X 7", "Y W")).Digest)
	assert.Equal(t, "- 1\n+ Y\n…\n- 12\n+ Z", changeTo("Y 2 3 4 5 X 7 8 9 10 11 Z").Diff)
	assert.Equal(t, "- X\n+ a\n+ b\n+ c\n+ d\n+ e\n+ f\n…", changeTo(edited("X", "a b c d e f g")).Diff)
}

func TestACommittedEditIsTheFixBeforeALooseOne(t *testing.T) {
	all := commits{"then": {"b": "b", "c": "c"}, "now": {"b": "B", "c": "C", "notes": "secret"}}
	loose := []model.FileDiff{{Old: "b", New: "b", IsDirty: true}, {New: "notes", IsDirty: true, IsUntracked: true}}
	changeWith := func(committed, dirty []model.FileDiff) model.Change {
		now := model.Side{Commit: "now", Base: "then", Files: Join(committed, dirty)}
		return NewSpan(model.Side{Commit: "then", Base: "then"}, now, all).Changes([]model.Subject{{Commit: "then"}})[0]
	}
	assert.Equal(t, []model.FixPart{{Path: "c", End: 1}}, changeWith([]model.FileDiff{{Old: "c", New: "c"}}, loose).Fix)
	assert.Equal(t, []model.FixPart{{Path: "b", End: 1}}, changeWith(nil, loose).Fix)
	untracked := changeWith(nil, loose[1:])
	assert.Equal(t, []any{[]model.FixPart{{Path: "notes", IsWhole: true}}, ""}, []any{untracked.Fix, untracked.Diff})

	all["now"]["b"] = "b"
	assert.Equal(t, model.Unchanged, changeWith([]model.FileDiff{{Old: "b", New: "b"}}, loose[:1]).Where, "the edit undoes the commit")
	assert.Empty(t, Join([]model.FileDiff{{New: "d"}}, []model.FileDiff{{Old: "d"}}))
}

func TestEditedGivesTheWantedFilesWithTheBasesEdits(t *testing.T) {
	all := withA(files{"a2": "0 " + edited("X", "Y"), "b": unreadable})
	all["laterBase"] = files{"a": "0 " + all["base"]["a"], "b": "b"}
	found, isWhole := all.span().Edited(func(path string) bool { return path == "a" })
	assert.Equal(t, []Edited{{"a", "a2", strings.Fields("0 " + reviewed), strings.Fields(all["now"]["a2"])}}, found)
	assert.True(t, isWhole)
	_, isWhole = all.span().Edited(func(string) bool { return true })
	assert.False(t, isWhole)
}

func TestAFixIsLostOnceTheReviewedTextIsBack(t *testing.T) {
	replaced, inserted, added := model.FixPart{Path: "a", Start: 5, End: 6}, model.FixPart{Path: "a", Start: 6, End: 6}, model.FixPart{Path: "c", IsWhole: true}
	for i, c := range []struct {
		fix  []model.FixPart
		now  files
		want Fate
	}{
		{[]model.FixPart{replaced}, files{"a": "0 " + edited("X", "Y")}, Kept},
		{[]model.FixPart{replaced}, files{"a2": edited("X", "Z")}, Kept},
		{[]model.FixPart{replaced}, files{"a2": reviewed}, Lost},
		{[]model.FixPart{replaced}, files{"a": edited("5 X 7", "Y X Z")}, Lost},
		{[]model.FixPart{replaced}, files{"a": unreadable}, NotKnown},
		{[]model.FixPart{inserted}, files{"a": edited("X", "X Y")}, Kept},
		{[]model.FixPart{inserted}, files{"a": edited("X 7", "Y")}, Kept},
		{[]model.FixPart{inserted}, files{"a": edited("X", "Y")}, Lost},
		{[]model.FixPart{inserted}, files{"a": edited("7", "Y")}, Lost},
		{[]model.FixPart{inserted}, files{"a": edited("7", "7 Y")}, Lost},
		{[]model.FixPart{added}, files{"c": "c"}, Kept},
		{[]model.FixPart{added, replaced}, files{"a": unreadable}, Lost},
		{[]model.FixPart{{Path: "unfetched", End: 1}}, files{}, NotKnown},
	} {
		assert.Equal(t, []Fate{c.want}, Fates([]model.Closing{{Subject: onX, Fix: c.fix}}, "now", withA(c.now)), "case %d", i)
	}
}

func TestTheBasesEditsAreCarriedUnlessTheyCollide(t *testing.T) {
	const base = "a b c d e"
	for _, c := range []struct{ own, laterBase, want string }{
		{"x y a b c d e", "a b c D e", "x y a b c D e"},
		{"a c d e", "a b c D e f", "a c D e f"},
		{"a B c d e", "a b C d e", "a B C d e"},
		{"a b C d e", "a B c d e", "a B C d e"},
		{"a b x c d e", "a b C d e", "a b x C d e"},
		{"a B B c d e", "a b x c d e", "a B B x c d e"},
		{"a B c d e", "a Y c d E", "a B c d E"},
		{"a x b c d e", "a y b c d E", "a x b c d E"},
		{"a X d e", "a b y c d e", "a X d e"},
	} {
		carried, sources := carry(strings.Fields(base), strings.Fields(c.own), strings.Fields(c.laterBase))
		assert.Equal(t, c.want, strings.Join(carried, " "), c)
		assert.Len(t, sources, len(carried)+1)
	}
}

func TestChangesThatShowInNoLine(t *testing.T) {
	text := func(s string) model.Content { return model.Content{Text: s, IsKnown: true} }
	image := func(s string) model.Content { return model.Content{Text: s, IsKnown: true, IsBinary: true} }
	absent, same, dirty := model.Content{IsKnown: true, IsAbsent: true}, model.FileDiff{Old: "a", New: "a"}, model.FileDiff{Old: "a", New: "a", IsDirty: true}
	for name, c := range map[string]struct {
		before, after                model.FileDiff
		then, now, baseThen, baseNow model.Content
		want                         bool
	}{
		"nothing":                    {same, same, text("x\n"), text("x\n"), absent, absent, false},
		"a rename":                   {same, model.FileDiff{Old: "a", New: "b"}, text("x\n"), text("x\n"), absent, absent, true},
		"a rename by the base":       {same, model.FileDiff{Old: "b", New: "b"}, text("x\n"), text("x\n"), absent, absent, false},
		"line ends, committed":       {same, same, text("x\n"), text("x\r\n"), absent, absent, true},
		"line ends in the checkout":  {same, dirty, text("x\n"), text("x\r\n"), absent, absent, false},
		"the last line end goes":     {same, dirty, text("x\n"), text("x"), absent, absent, true},
		"an empty file goes":         {same, model.FileDiff{Old: "a", IsDirty: true}, text(""), absent, absent, absent, true},
		"an image":                   {same, dirty, image("1"), image("2"), absent, absent, true},
		"an empty file becomes one":  {same, dirty, text(""), image("2"), absent, absent, true},
		"the base's new image":       {same, same, image("1"), image("2"), image("1"), image("2"), false},
		"ours stays over the base's": {same, same, image("3"), image("3"), image("1"), image("2"), false},
	} {
		f := &file{before: c.before, after: c.after}
		f.compare(versions{c.then, c.now, c.baseThen, c.baseNow})
		assert.Equal(t, c.want, f.isChanged(), name)
	}
}

func TestFilesArePairedByEitherName(t *testing.T) {
	changeOf := func(before, after []model.FileDiff) string {
		all := commits{"then": {"a": "x", "b": "x", "c": "x"}, "now": {"a": "x", "b": "x", "c": "x"}}
		c := NewSpan(model.Side{Commit: "then", Files: before}, model.Side{Commit: "now", Files: after}, all).Changes([]model.Subject{{}})[0]
		return fmt.Sprint(c.Where, c.Files)
	}
	withMode := func(mode string) []model.FileDiff { return []model.FileDiff{{Old: "a", New: "a", Mode: mode}} }
	assert.Equal(t, "elsewhere[a]", changeOf(withMode("100644"), withMode("100755")))
	assert.Equal(t, "none[]", changeOf(withMode("100644"), withMode("100644")))
	assert.Equal(t, "none[]", changeOf(withMode(""), withMode("100644")), "GitHub tells no mode")
	assert.Equal(t, "none[]", changeOf(withMode("100644"), withMode("")))
	added := []model.FileDiff{{New: "b"}, {New: "c"}}
	assert.Equal(t, "none[]", changeOf(added, added))
	assert.Equal(t, "elsewhere[a]", changeOf(append(withMode(""), added...), added), "its edit was undone")
	assert.Equal(t, added, Join([]model.FileDiff{{New: "b"}}, []model.FileDiff{{New: "c"}}))
	assert.Equal(t, []model.FileDiff{{Old: "a", New: "c", MayBeSame: true}, {New: "d"}},
		Join([]model.FileDiff{{Old: "a", New: "b"}}, []model.FileDiff{{Old: "b", New: "c"}, {New: "d"}}))
}

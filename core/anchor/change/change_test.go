package change

import (
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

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

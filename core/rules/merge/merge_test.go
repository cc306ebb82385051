package merge

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
)

func byBot(id string, line int, body string) *model.Placed {
	written := &model.Comment{ID: id, Body: body, Author: "bot", Automated: true, Source: model.SourceOf(id), Kind: model.ThreadKind}
	return &model.Placed{Comment: written, File: "a.js", Line: line, EndLine: line, Anchor: model.Exact}
}

func TestWhichTextsAreOneFinding(t *testing.T) {
	for _, test := range []struct {
		same bool
		a, b string
	}{
		{true, "Use `const` here.", "use const here"},
		{true, "The variable `total` is never used.", "The variable `total` is not used and can be removed."},
		{true, "`user` may be null here, so reading `user.name` will throw a TypeError.", "Reading `user.name` throws a TypeError when `user` is null. Add a guard."},
		{true, "This loop reads one element past the end of the array.", "The loop reads one element beyond the end of the array, which is a bug."},
		{false, "The query is built from user input without escaping, which allows SQL injection attacks.", "The query is built from user input without escaping, which allows cross-site scripting attacks."},
		{false, "Missing null check for `user`.", "Missing null check for `user.address`."},
		{false, "Call `flush` before `close`.", "Call `close` before `flush`."},
		{false, "This should be `a != b`.", "This should be `a = b`."},
		{false, "The last index of the buffer is size - 1 here.", "The last index of the buffer is size * 1 here."},
		{true, "**Use `const` here!**", "Use `const` here."},
		{false, "Missing null check.", "Missing bounds check."},
		{false, "The variable `a` is never used.", "The variable `b` is never used."},
		{false, "The width parameter is passed to the layout engine without range validation.", "The height parameter is passed to the layout engine without range validation."},
		{false, "This value should be cached between calls.", "This value should not be cached between calls."},
		{false, "Use `<` in this loop condition.", "Use `<=` in this loop condition."},
		{false, "Return early when the list is null and the flag is empty.", "Return early when the list is null or the flag is empty."},
		{false, "Reject the request when the token is expired and revoked.", "Please reject a request if its token is expired or revoked, too."},
		{false, "Retry the upload, but do not log the failure.", "Do not retry the upload, but log the failure."},
		{false, "Divide the elapsed time by the count.", "Divide the elapsed time with the count."},
		{false, "Rename this field to `userID`.", "Rename this field to `userId`."},
		{false, "Handle the error.", "Handle the error. Also, this query is open to SQL injection and leaks the connection."},
	} {
		merged := Merge([]*model.Placed{byBot("local:1", 3, test.a), byBot("pr:1", 3, test.b)})
		assert.Equal(t, test.same, len(merged) == 1, "%q and %q", test.a, test.b)
	}
}

func TestWhatIsNeverAbsorbed(t *testing.T) {
	other := "other();"
	for name, change := range map[string]func(keeper, twin *model.Placed){
		"a person's":               func(keeper, twin *model.Placed) { keeper.Automated, twin.Automated = false, false },
		"one with replies":         func(keeper, twin *model.Placed) { keeper.Automated, twin.Replies = false, []model.Reply{{}} },
		"on another line":          func(_, twin *model.Placed) { twin.Line, twin.EndLine = 4, 4 },
		"in another file":          func(_, twin *model.Placed) { twin.File = "b.js" },
		"with another fix":         func(keeper, twin *model.Placed) { keeper.Suggestion, twin.Suggestion = new(string), &other },
		"into a resolved one":      func(keeper, _ *model.Placed) { keeper.Resolved = true },
		"into an outsider's":       func(keeper, _ *model.Placed) { keeper.Automated, keeper.Untrusted = false, true },
		"into one on deleted code": func(keeper, _ *model.Placed) { keeper.Anchor, keeper.Code = model.Deleted, &other },
	} {
		keeper, twin := byBot("pr:1", 3, "Same words."), byBot("pr:2", 3, "Same words.")
		change(keeper, twin)
		assert.Len(t, Merge([]*model.Placed{keeper, twin}), 2, name)
	}
}

func TestBuriedRepeats(t *testing.T) {
	const long = "**Close the file on every path.**\n\nThe early return leaves the handle open, which exhausts descriptors under load."
	buried := func(review string, line int, anchor model.Anchor, body string) *model.Placed {
		c := byBot(fmt.Sprintf("pr:r%s-%d", review, line), line, body)
		c.Kind, c.ReviewID, c.Anchor, c.URL = model.ReviewKind, review, anchor, review
		return c
	}
	for name, test := range map[string]struct {
		want     int
		comments []*model.Placed
	}{
		"reworded under the same title":    {1, []*model.Placed{byBot("pr:1", 3, long), buried("2", 3, model.Exact, "**Close the file on every path.**\n\nAs said before.")}},
		"of a thread, its commit gone":     {1, []*model.Placed{byBot("pr:1", 3, long), buried("2", 9, model.UnknownAnchor, long)}},
		"in a file that is gone":           {1, []*model.Placed{buried("1", 3, model.Deleted, long), buried("2", 9, model.Deleted, long)}},
		"known to be elsewhere":            {2, []*model.Placed{byBot("pr:1", 3, long), buried("2", 9, model.Exact, long)}},
		"a stock remark beside a thread":   {2, []*model.Placed{byBot("pr:1", 3, "Typo."), buried("2", 9, model.UnknownAnchor, "Typo.")}},
		"once before, in two places later": {2, []*model.Placed{buried("1", 3, model.UnknownAnchor, "Typo."), buried("2", 5, model.UnknownAnchor, "Typo."), buried("2", 9, model.UnknownAnchor, "Typo.")}},
	} {
		assert.Len(t, Merge(test.comments), test.want, name)
	}
}

func TestNoCommentIsLostOrDoubled(t *testing.T) {
	for seed := range uint64(200) {
		generate := func() (comments []*model.Placed) {
			random := rand.New(rand.NewPCG(seed, 0))
			for i := range 40 {
				c := byBot(fmt.Sprint([]string{"pr:", "local:"}[random.IntN(2)], i), random.IntN(5), []string{"One thing.", "Another thing."}[random.IntN(2)])
				c.Automated, c.File = random.IntN(4) > 0, []string{"a.js", "b.js"}[random.IntN(2)]
				comments = append(comments, c)
			}
			return comments
		}
		var want, got []string
		comments := generate()
		merged := Merge(comments)
		for _, c := range comments {
			want = append(want, c.ID)
			assert.True(t, c.Automated || slices.Contains(merged, c), "a person's comment stays")
		}
		for _, c := range merged {
			got = append(got, c.ID)
			for _, twin := range c.Twins {
				got = append(got, twin.ID)
			}
		}
		assert.ElementsMatch(t, want, got)
		assert.True(t, slices.IsSortedFunc(merged, model.Compare))

		reversed := generate()
		slices.Reverse(reversed)
		assert.Equal(t, merged, Merge(reversed), "the order of arrival does not matter")
	}
}

func TestNoSuggestionIsLost(t *testing.T) {
	fix, anotherFix := "guarded();", "checked();"
	for name, test := range map[string]struct {
		change func(keeper *model.Placed)
		want   []*string // the suggestion of each comment that is left
	}{
		"taken over on the same lines":  {func(*model.Placed) {}, []*string{&fix}},
		"the same one twice":            {func(c *model.Placed) { c.Suggestion = &fix }, []*string{&fix}},
		"two that differ":               {func(c *model.Placed) { c.Suggestion = &anotherFix }, []*string{&anotherFix, &fix}},
		"it would replace more lines":   {func(c *model.Placed) { c.EndLine = 5 }, []*string{nil, &fix}},
		"it could no longer be applied": {func(c *model.Placed) { c.Anchor = model.Changed }, []*string{nil, &fix}},
	} {
		keeper, repeat := byBot("pr:1", 3, "Same words."), byBot("pr:2", 3, "Same words.")
		repeat.Suggestion = &fix
		test.change(keeper)
		var got []*string
		for _, c := range Merge([]*model.Placed{keeper, repeat}) {
			got = append(got, c.Suggestion)
		}
		assert.ElementsMatch(t, test.want, got, name)
	}
}

// Deleting a block brings all of its comments to one line.
func TestCommentsOnDeletedCodeMergeOnlyIfItWasTheSameCode(t *testing.T) {
	onDeleted := func(id, code string) *model.Placed {
		c := byBot(id, 3, "Handle the error.")
		c.Anchor, c.Code = model.Deleted, &code
		return c
	}
	assert.Len(t, Merge([]*model.Placed{onDeleted("pr:1", "open();"), onDeleted("pr:2", "open();")}), 1)
	assert.Len(t, Merge([]*model.Placed{onDeleted("pr:1", "open();"), onDeleted("pr:2", "close();")}), 2)
}

func TestALocalCommentNeverStandsForOneOnGitHub(t *testing.T) {
	for _, kind := range []model.Kind{model.ThreadKind, model.ReviewKind} {
		onGitHub := byBot("pr:1", 3, "Same words.")
		onGitHub.Kind = kind
		assert.Equal(t, []*model.Placed{onGitHub}, Merge([]*model.Placed{byBot("local:1", 3, "Same words."), onGitHub}), kind)
	}
}

func TestATitleJoinsOnlyTheFindingsOfOneBot(t *testing.T) {
	const title = "**Handle the failure of this call.**\n\n"
	for author, want := range map[string]int{"bot": 1, "another-bot": 2} {
		first, later := byBot("pr:1", 3, title+"The socket stays open."), byBot("pr:r2-3", 3, title+"A timeout is shown to users as success.")
		later.Kind, later.ReviewID, later.Author = model.ReviewKind, "2", author
		assert.Len(t, Merge([]*model.Placed{first, later}), want, author)
	}
}

func TestMergingLeavesWhatWasWrittenAsItIs(t *testing.T) {
	fix := "guarded();"
	keeper, repeat := byBot("pr:1", 3, "Same words."), byBot("pr:2", 3, "Same words.")
	repeat.Suggestion, repeat.Severity = &fix, model.Major
	written := keeper.Comment
	Merge([]*model.Placed{keeper, repeat})
	assert.Equal(t, []any{&fix, model.Major}, []any{keeper.Suggestion, keeper.Severity})
	assert.Equal(t, byBot("pr:1", 3, "Same words.").Comment, written)
}

func TestAFindingThatWasClosedStandsForItsRepeatOnlyIfThatWasExpected(t *testing.T) {
	for name, c := range map[string]struct {
		outcome   model.Outcome
		commit    string
		severity  model.Severity
		isSettled bool
	}{
		"declined":                {outcome: model.Declined, commit: "c2", isSettled: true},
		"deferred, but now grave": {outcome: model.Deferred, commit: "c2", severity: model.Critical},
		"fixed":                   {outcome: model.Fixed, commit: "c2"},
		"no outcome":              {commit: "c2"},
		"fixed, and not pushed":   {outcome: model.Fixed, commit: "c1", isSettled: true},
	} {
		done, repeat := byBot("pr:r1-a", 3, "It leaks."), byBot("pr:r2-a", 3, "It leaks.")
		done.ReviewID, done.Reviewed.Commit, done.Resolved, done.Outcome = "1", "c1", true, c.outcome
		repeat.ReviewID, repeat.Reviewed.Commit, repeat.Severity = "2", c.commit, c.severity
		assert.Equal(t, c.isSettled, len(Merge([]*model.Placed{done, repeat})) == 1, name)
	}
}

func TestATwinSaysWhetherItIsInOtherWords(t *testing.T) {
	const point = "The handle of the log file leaks on the early return."
	merged := Merge([]*model.Placed{byBot("pr:1", 3, point), byBot("pr:2", 3, point), byBot("pr:3", 3, point+" Close it.")})
	assert.Equal(t, []bool{false, true}, []bool{merged[0].Twins[0].IsReworded, merged[0].Twins[1].IsReworded})
}

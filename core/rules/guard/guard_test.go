package guard

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/anchor/patch"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text"
)

func saying(suggestion string, statements ...string) *model.Comment {
	c := &model.Comment{ID: statements[0], Statements: statements}
	if suggestion != "" {
		c.Suggestion = &suggestion
	}
	return c
}

func TestAVersionKeepsItsStoredForm(t *testing.T) {
	assert.Equal(t, Version("none body reply"), VersionOf(saying("", "body", "reply")))
	assert.Equal(t, Version(text.Digest("x")+" body"), VersionOf(saying("x", "body")))
}

func TestAWriteActsOnlyOnWhatWasShown(t *testing.T) {
	shown := VersionOf(saying("x", "body", "reply"))
	for name, c := range map[string]struct {
		now                 *model.Comment
		mayApply, maySettle bool
	}{
		"unchanged":              {saying("x", "body", "reply"), true, true},
		"a reply was deleted":    {saying("x", "body"), true, true},
		"the suggestion is gone": {saying("", "body", "reply"), true, true},
		"another suggestion":     {saying("y", "body", "reply"), false, true},
		"a new reply":            {saying("x", "body", "reply", "objection"), false, false},
		"edited":                 {saying("x", "edited", "reply"), false, false},
	} {
		assert.Equal(t, []bool{c.mayApply, c.maySettle}, []bool{MayApply(c.now, shown), MaySettle(c.now, shown)}, name)
		assert.True(t, MayApply(c.now, "") && MaySettle(c.now, ""), "nobody has read it")
	}
}

func TestATwinIsSettledOnlyAsItWasShown(t *testing.T) {
	twin, answered, leftOut := saying("", "body"), saying("", "body"), saying("", "body")
	answered.Replies, leftOut.LeftOut = []model.Reply{{}}, model.OlderRepeat
	shown := VersionOf(twin)
	assert.True(t, MaySettleTwin(twin, shown, "none other"))
	assert.True(t, MaySettleTwin(twin, "", ""), "neither was read")
	assert.False(t, MaySettleTwin(twin, "", "none other"), "it came later")
	assert.False(t, MaySettleTwin(saying("", "edited"), shown, ""))
	assert.False(t, MaySettleTwin(answered, shown, shown))
	assert.False(t, MaySettleTwin(leftOut, shown, shown))
}

func TestACommentThatWasShownInPartKeepsItsEarlierVersion(t *testing.T) {
	placed := func(id string, twins ...*model.Placed) *model.Placed {
		return &model.Placed{Comment: saying("", id), Twins: twins}
	}
	shown := []*model.Placed{placed("whole", placed("twin")), placed("cut", placed("new twin")), placed("new and cut")}
	var ids []string
	for _, c := range NowSeen(shown, []string{"cut", "new and cut"}, func(c *model.Comment) Version {
		return map[string]Version{"whole": "old", "twin": "old", "cut": "old"}[c.ID]
	}) {
		ids = append(ids, c.ID)
	}
	assert.Equal(t, []string{"whole", "twin", "new twin", "new and cut"}, ids)
}

func TestAnEditMustBeTheOneThatWasConfirmed(t *testing.T) {
	for _, isUntrusted := range []bool{false, true} {
		edit := patch.Proposal{Comment: &model.Placed{Comment: &model.Comment{Untrusted: isUntrusted}}, File: &model.File{Decoded: text.Decode("a")}}
		edit.Lines = text.Range{Start: 1, End: 1}
		assert.Equal(t, isUntrusted, CheckConfirmed(edit, nil) == fault.Unconfirmed)
		assert.NoError(t, CheckConfirmed(edit, []string{edit.Fingerprint()}))
		assert.ErrorIs(t, CheckConfirmed(edit, []string{}), fault.NotAsConfirmed)
	}
}

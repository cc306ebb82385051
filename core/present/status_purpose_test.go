package present

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/rawjson"
)

func hugePurpose() model.Purpose {
	long := strings.Repeat("\"é\n", 20_000)
	p := model.Purpose{Description: long, IssueCount: 12, FileCount: 300}
	p.Issues = slices.Repeat([]model.Issue{{Number: 1, Title: "A title", Body: long}}, 10)
	for i := range 100 {
		p.Files = append(p.Files, model.ChangedFile{Path: fmt.Sprintf("src/file%03d.js", i), Additions: i})
	}
	return p
}

func TestEachPartOfThePurposeGetsItsShare(t *testing.T) {
	p := Describe(hugePurpose(), PurposeBytes)
	assert.LessOrEqual(t, len(rawjson.Compact(p)), PurposeBytes)
	assert.Greater(t, len(p.Description), 1000)
	assert.Equal(t, []int{12, 300}, []int{len(*p.Issues) + p.MoreIssues, len(*p.Files) + p.MoreFiles})
	assert.Greater(t, len((*p.Issues)[0].Body), 100)
	assert.Equal(t, File{"src/file099.js", 99, 0}, (*p.Files)[len(*p.Files)-1], "the files that change most are kept")

	few := model.Purpose{Files: []model.ChangedFile{{Path: "a", Deletions: 9}, {Path: strings.Repeat("b", 200), Additions: 5}, {Path: "c", Additions: 1}}}
	assert.Equal(t, []File{{"a", 0, 9}}, *Describe(few, 150).Files)

	alone := Describe(model.Purpose{Description: strings.Repeat("word ", 2000)}, PurposeBytes)
	assert.Greater(t, len(alone.Description), 5000)
	assert.Less(t, len(rawjson.Compact(Describe(hugePurpose(), -50))), 100)
}

func TestAListThatWasNotReadIsNotEmpty(t *testing.T) {
	assert.JSONEq(t, `{"description":"","issues":[],"files":[]}`, string(rawjson.Compact(Describe(model.Purpose{IsTrusted: true}, PurposeBytes))))
	failed := model.Purpose{IssuesErr: errors.New("no access"), FilesErr: errors.New("too many")}
	assert.JSONEq(t, `{"description":"","untrusted":true}`, string(rawjson.Compact(Describe(failed, PurposeBytes))))
	assert.Regexp(t, "issues.*no access.*\n?.*files.*too many", Caller{}.Paragraph(PurposeNotes(failed)...))
}

package ci

import "copilot-review-reader/core/model"

// The tests of comments are outside the package, as they take their words from package present, which imports this one.

var PlainRun, SomeFiles, IdentityChanges = plainRun, files, identityChanges

func (at Tested) RemarksOf(f *model.FailedCheck) []string { return at.remarksOf(f) }

func (at Tested) IDOf(f *model.FailedCheck) string { return at.idOf(f) }

func (at Tested) Annotations(failures []*model.FailedCheck) []*model.Comment {
	return at.annotations(failures)
}

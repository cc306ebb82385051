package pull

import (
	"slices"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/ci"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/source/github/gh"
)

// hintsList is as much of a run's annotations as comes with the checks. It adds one point to the query's cost. The
// messages are left out, as each can have 64 KB.
var hintsList = gh.List{Field: annotationsList.Field, Noun: annotationsList.Noun, Item: gh.Fields("path annotationLevel")}

func hintFields(d *gh.Document) string {
	if d.Extra("CheckRun", hintsList.Field) == "" {
		return ""
	}
	return hintsList.FirstPage(d)
}

// hint says whether a run has annotations that tell of a failure.
type hint int

const (
	hasNoErrors hint = iota
	// mayHaveErrors is for pages that were not read, and for an error on no file, which may only say that a step exited.
	mayHaveErrors
	hasErrors
)

func (p *Pull) parseHint(page gjson.Result) (h hint) {
	isUnread := !page.IsObject() && !p.client.Lacks("CheckRun."+hintsList.Field)
	if isUnread || page.Get("pageInfo.hasNextPage").Bool() {
		h = mayHaveErrors
	}
	for _, node := range page.Get("nodes").Array() {
		switch a := parseAnnotation(node); {
		case !node.IsObject() || a.Level != "FAILURE":
		case a.Path == "" || a.Path == ".github":
			h = mayHaveErrors
		default:
			return hasErrors
		}
	}
	return h
}

// ToExplain returns those of checks that may give comments: the failed, and those with annotations of failures.
func (c *Checks) ToExplain(checks []model.Check) []model.Check {
	return slices.DeleteFunc(slices.Clone(checks), func(one model.Check) bool {
		return one.State != model.CheckFailed && c.hints[one.NodeID] == hasNoErrors
	})
}

// Annotated names those of checks that have not failed, but have annotations of failures. It asks GitHub only about
// those that are in doubt, and names them if it gets no answer.
func (p *Pull) Annotated(checks []model.Check) (names []string) {
	var doubtful []*model.FailedCheck
	for _, c := range p.Checks.ToExplain(checks) {
		switch {
		case c.State == model.CheckFailed:
		case p.Checks.hints[c.NodeID] == hasErrors:
			names = append(names, c.Name)
		default:
			doubtful = append(doubtful, &model.FailedCheck{Check: c})
		}
	}
	err := p.readAllRuns(doubtful)
	for _, f := range doubtful {
		if err != nil || ci.HasErrors(f) {
			names = append(names, f.Name)
		}
	}
	return names
}

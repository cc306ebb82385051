package github

import (
	"slices"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/model"
)

// The base's rules and the evidence on them only put names to a block, so it does not matter if they cannot be read.

// switches maps the fields by which a branch protection or a rule's parameters turn a rule on.
var switches = map[string]model.Rule{
	"requiresSignatures":             model.SignaturesRule,
	"requiresLinearHistory":          model.LinearHistoryRule,
	"requiresCodeOwnerReviews":       model.CodeOwnersRule,
	"requireCodeOwnerReview":         model.CodeOwnersRule,
	"requiresConversationResolution": model.ResolvedThreadsRule,
	"requiredReviewThreadResolution": model.ResolvedThreadsRule,
	"requireLastPushApproval":        model.LastPushApprovalRule,
}

// parseRules takes the rules from base, and the evidence from pull.
func parseRules(base, pull gjson.Result) (rules model.BaseRules) {
	turnOn := func(fields gjson.Result) {
		rules.Approvals = max(rules.Approvals, int(fields.Get("requiredApprovingReviewCount").Int()))
		for name, value := range fields.ForEach {
			if value.Type == gjson.True && switches[name.Str] != "" {
				rules.InForce = append(rules.InForce, switches[name.Str])
			}
		}
	}
	turnOn(base.Get("refUpdateRule"))
	if len(base.Get("refUpdateRule.requiredStatusCheckContexts").Array()) > 0 {
		rules.InForce = append(rules.InForce, model.StatusChecksRule)
	}
	for _, rule := range base.Get("rules.nodes").Array() {
		rules.InForce = append(rules.InForce, model.Rule(rule.Get("type").Str))
		turnOn(rule.Get("parameters"))
		rules.Environments = append(rules.Environments, texts(rule.Get("parameters.requiredDeploymentEnvironments").Array())...)
	}

	for _, commit := range pull.Get("commits.nodes.#.commit").Array() {
		if signature := commit.Get("signature"); signature.Exists() && !signature.Get("isValid").Bool() {
			rules.Unsigned = append(rules.Unsigned, commitOf(commit))
		}
	}
	for _, deployment := range pull.Get("head.nodes.0.commit.deployments.nodes").Array() {
		// A deployment that succeeded becomes inactive when another takes its place.
		if slices.Contains([]string{"SUCCESS", "ACTIVE", "INACTIVE"}, deployment.Get("state").Str) {
			rules.Deployed = append(rules.Deployed, deployment.Get("environment").Str)
		}
	}
	rules.AwaitsCodeOwner = pull.Get("reviewRequests.nodes.#(asCodeOwner==true)").Exists()
	return rules
}

func requiredChecks(base gjson.Result) []string {
	byProtection := base.Get("refUpdateRule.requiredStatusCheckContexts").Array()
	byRulesets := base.Get("rules.nodes.#.parameters.requiredStatusChecks.#.context|@flatten").Array()
	return texts(append(byProtection, byRulesets...))
}

func texts(values []gjson.Result) (all []string) {
	for _, value := range values {
		if value.Str != "" {
			all = append(all, value.Str)
		}
	}
	return all
}

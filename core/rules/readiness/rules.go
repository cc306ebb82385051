package readiness

import (
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/turns"
)

// neverBlocking are about other things than a merge.
var neverBlocking = []model.Rule{"", "CREATION", "DELETION", "NON_FAST_FORWARD", "TAG", "TAG_NAME_PATTERN", "MAX_REF_UPDATES"}

// Breach is a rule that is not met, with the commits or environments at fault.
type Breach struct {
	Rule  model.Rule
	Names []string
}

// BlockingRules returns the rules in force that can block a merge, each once.
func BlockingRules(r model.BaseRules) []model.Rule {
	rules := slices.DeleteFunc(slices.Clone(r.InForce), func(rule model.Rule) bool { return slices.Contains(neverBlocking, rule) })
	return slices.Compact(slices.Sorted(slices.Values(rules)))
}

// breaches returns those of rules that are in force, and that the evidence shows not to be met.
func (p *Pull) breaches(rules ...model.Rule) (found []Breach) {
	for _, rule := range rules {
		isBroken, names := p.breaks(rule)
		if isBroken && slices.Contains(p.Rules.InForce, rule) {
			found = append(found, Breach{rule, names})
		}
	}
	return found
}

func (p *Pull) breaks(rule model.Rule) (isBroken bool, names []string) {
	switch rule {
	case model.SignaturesRule:
		return len(p.Rules.Unsigned) > 0, p.Rules.Unsigned
	case model.DeploymentsRule:
		names = slices.DeleteFunc(slices.Clone(p.Rules.Environments), func(name string) bool { return slices.Contains(p.Rules.Deployed, name) })
		return len(names) > 0, names
	case model.CodeScanningRule:
		return !slices.ContainsFunc(p.Checks.Value, isCleanScan), nil
	case model.ResolvedThreadsRule:
		return p.OpenThreads > 0, nil
	case model.CodeOwnersRule:
		return p.Rules.AwaitsCodeOwner, nil
	case model.LastPushApprovalRule:
		return !slices.ContainsFunc(p.Reviewers.Value, func(r turns.Reviewer) bool { return r.Signs.Approves(p.Head) }), nil
	}
	return false, nil
}

// approversInVain names those who have approved, if they are enough and nothing else is known to be lacking. The likely
// cause is then the rule on the last push, which GitHub does not show for a branch protection, and never with who pushed.
func (p *Pull) approversInVain() (logins []string) {
	for _, r := range p.Reviewers.Value {
		if r.Signs.Verdict == model.Approved && r.Signs.CanPush {
			logins = append(logins, r.Login)
		}
	}
	if len(logins) < p.Rules.Approvals || len(p.breaches(model.CodeOwnersRule, model.LastPushApprovalRule)) > 0 {
		return nil
	}
	return logins
}

// isCleanScan knows the check in which GitHub gives a scan's results. It is neutral while some are missing.
func isCleanScan(c model.Check) bool {
	isScan := c.App == "github-advanced-security" || strings.HasPrefix(c.App, "github-code-scanning")
	return isScan && c.Conclusion == model.Success
}

package github

import (
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/source/github/gh"
	"copilot-review-reader/internal/testhost"
)

func named(h *testhost.Host, name string, then ...func(*Pull)) (reading Reading) {
	ref, _ := gh.ParseRef(name)
	inSource(h, func(s *Source) {
		reading = Reader{Source: s}.Named(ref)
		for _, look := range then {
			look(reading.Pulls[0])
		}
	})
	return reading
}

func TestAPullRequestByItsNumber(t *testing.T) {
	for name, c := range map[string]checkoutCase{
		"the branch's":                {pulls: []*pull{{}}, want: "acme/widgets#7"},
		"another branch's":            {pulls: []*pull{{Branch: "other"}}, want: "acme/widgets#7, OtherBranch"},
		"no such number":              {want: "NamedPullUnread"},
		"the parent's first":          {pulls: []*pull{{}, {Repository: "me/widgets"}}, config: inFork, want: "acme/widgets#7"},
		"the fork's by its name":      {pulls: []*pull{{Branch: "other"}, {Repository: "me/widgets"}}, config: inFork, want: "me/widgets#7"},
		"not the one that is tracked": {pulls: []*pull{{}, {Number: 9}}, config: tracking("origin", "refs/pull/9/head"), want: "acme/widgets#7, OtherBranch"},
		"beside an alias":             {pulls: []*pull{{}}, config: remote("side", "git@work:acme/private.git"), want: "acme/widgets#7, MayBeOtherPull"},
	} {
		assert.Equal(t, c.want, summary(named(c.host(), "7")), name)
	}

	why := func(c checkoutCase) error { return named(c.host(), "7").Notes[0].(note.NamedPullUnread).Why }

	assert.ErrorIs(t, why(checkoutCase{config: remote("origin", "/srv/widgets")}), fault.NoRemote)
	assert.Equal(t, fault.NotFound, codeOf(why(checkoutCase{})))
	assert.IsType(t, &fault.UnaskedRemotes{}, why(checkoutCase{config: remote("side", "git@work:acme/private.git")}))
}

func TestTheSameNumberAgainCostsNoSearch(t *testing.T) {
	h := testhost.New(&pull{}, &pull{Number: 8})
	requests := func(number string) []string {
		named(h, number)
		return h.GitHub.TakeRequests()
	}
	withSearch := []string{"FindPull", "Pull"}
	assert.Equal(t, withSearch, requests("7"))
	assert.Equal(t, []string{"Pull"}, requests("7"))
	assert.Equal(t, withSearch, requests("8"))
	h.Clones[0].Branch = "other"
	assert.Equal(t, withSearch, requests("8"))
	maps.Copy(h.Clones[0].Config, inFork)
	assert.Equal(t, withSearch, requests("8"))
}

func TestAURLFindsItsClone(t *testing.T) {
	for want, origins := range map[string][]string{
		"/exact":   {"/fork me/widgets", "/exact acme/widgets"},
		"/fork":    {"/other acme/gadgets", "/fork me/widgets"},
		"/renamed": {"/server acme/widgets", "/other acme/gadgets", "/renamed acme/parts"},
		"/first":   {"/first acme/gadgets", "/second acme/gizmos"},
	} {
		h := testhost.New(&pull{}, &pull{Repository: "acme/gadgets"})
		h.Clones, h.GitHub.Renamed, h.GitHub.Logins = nil, config{"acme/parts": "acme/widgets"}, []string{"git.acme.test"}
		for _, origin := range origins {
			root, repository, _ := strings.Cut(origin, " ")
			clone := testhost.NewClone(root, repository)
			if root == "/server" {
				clone.Config = remote("origin", "https://git.acme.test/"+repository)
			}
			h.Clones = append(h.Clones, clone)
		}
		assert.Equal(t, want, named(h, "https://github.com/acme/widgets/pull/7").Pulls[0].Clone.Root)
	}

	h := testhost.New(&pull{Repository: "acme/gadgets"})
	named(h, "https://github.com/acme/gadgets/pull/7")
	assert.Equal(t, []string{"Pull"}, h.GitHub.TakeRequests(), "one clone leaves nothing to choose")
}

func TestTheLastEightPullRequestsAreRemembered(t *testing.T) {
	inSource(testhost.New(), func(s *Source) {
		r := s.workspace.Repositories[0]
		for _, number := range []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 5} {
			rememberRecent(r, model.Ref{Number: number})
		}
		var numbers []int
		for _, ref := range Recent(r) {
			numbers = append(numbers, ref.Number)
		}
		assert.Equal(t, []int{5, 9, 8, 7, 6, 4, 3, 2}, numbers)
	})
}

func TestWhetherACheckoutBelongsToANamedPullRequest(t *testing.T) {
	elsewhere := fault.CheckoutElsewhere
	descends := func(h *testhost.Host) { h.Clones[0].Ancestors = []string{older} }
	strangers := func(branch string) *pull { return &pull{Branch: branch, Head: older, HeadOwner: "eve", Author: "eve"} }
	for name, c := range map[string]struct {
		checkoutCase
		err          error
		lacksChanges bool
	}{
		"at its head":                   {checkoutCase{pulls: []*pull{{Branch: "other"}}}, nil, false},
		"at its head, tracking another": {checkoutCase{pulls: []*pull{{}}, config: tracking("origin", "refs/pull/9/head")}, nil, false},
		"its branch, after a rebase":    {checkoutCase{pulls: []*pull{{Head: older}}}, nil, false},
		"its branch, into two bases":    {checkoutCase{pulls: []*pull{{Head: older}, {Number: 9, Head: older}}}, nil, false},
		"tracks its number":             {checkoutCase{pulls: []*pull{strangers("other")}, config: tracking("origin", "refs/pull/7/head")}, nil, false},
		"tracks another number":         {checkoutCase{pulls: []*pull{strangers("topic")}, config: tracking("origin", "refs/pull/9/head"), change: descends}, elsewhere, false},
		"without a remote":              {checkoutCase{pulls: []*pull{strangers("topic")}, config: remote("origin", "/srv/widgets"), change: descends}, nil, false},
		"descends from it":              {checkoutCase{pulls: []*pull{strangers("other")}, change: descends}, nil, false},
		"stacked on it":                 {checkoutCase{pulls: []*pull{strangers("other"), {Number: 9, State: "MERGED"}}, change: descends}, elsewhere, false},
		"unrelated":                     {checkoutCase{pulls: []*pull{strangers("other")}}, elsewhere, true},
		"its name, and an own":          {checkoutCase{pulls: []*pull{strangers("topic"), {Number: 9}}}, elsewhere, true},
		"only its name":                 {checkoutCase{pulls: []*pull{strangers("topic"), {Number: 9, State: "CLOSED"}}}, fault.OnlyBranchName, true},
		"only a name that all have":     {checkoutCase{pulls: []*pull{strangers("develop")}, change: onBranch("develop")}, elsewhere, true},
	} {
		named(c.host(), "https://github.com/acme/widgets/pull/7", func(p *Pull) {
			assert.Equal(t, []any{c.err, c.lacksChanges, false}, []any{p.Match.Err(), p.Match.LacksChanges(), p.Match.IsTestMerge()}, name)
		})
	}
}

func TestABranchsOwnPullRequestNeedsNoSecondLook(t *testing.T) {
	h := testhost.New(&pull{Head: older})
	inSource(h, func(s *Source) {
		match := Reader{Source: s}.OfBranches().Pulls[0].Match
		h.Asked = nil
		assert.Equal(t, []any{nil, false}, []any{match.Err(), match.LacksChanges()})
		assert.Empty(t, h.Asked)
	})
}

func TestTheCommitThatCIChecksOutBelongsToItsPullRequest(t *testing.T) {
	for firstParent, isTestMerge := range map[string]bool{testhost.Commit("b"): true, newer: false} {
		h := checkoutCase{
			pulls: []*pull{{Commits: []string{newer}, Head: older}}, change: onBranch(""),
			says: config{"cat-file commit": "parent " + firstParent + "\nparent " + older + "\n\nMerge"},
		}.host()
		named(h, "7", func(p *Pull) { assert.Equal(t, []any{nil, isTestMerge}, []any{p.Match.Err(), p.Match.IsTestMerge()}) })
	}
}

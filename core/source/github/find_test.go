package github

import (
	"fmt"
	"maps"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/source/github/gh"
	"copilot-review-reader/internal/testhost"
)

type (
	pull   = testhost.Pull
	config = map[string]string
)

var older, newer = testhost.Commit("a"), testhost.Commit("d")

// inSource runs one operation.
func inSource(h *testhost.Host, operation func(*Source)) {
	h.Run(func(core *host.Host) { operation(New(workspace.Open(core, h.Environment()), &model.Traffic{})) })
}

func ofBranches(h *testhost.Host) (reading Reading) {
	inSource(h, func(s *Source) { reading = Reader{Source: s}.OfBranches() })
	return reading
}

// summary names the pull requests that were read, and then the type of each note.
func summary(reading Reading) string {
	var parts []string
	for _, p := range reading.Pulls {
		parts = append(parts, strings.TrimPrefix(p.Host+" ", "github.com ")+p.Ref.String())
	}
	for _, n := range reading.Notes {
		name := reflect.TypeOf(n).Name()
		if upstream, _ := n.(note.PullOfUpstream); upstream.IsSurelyBase {
			name = "PullOfBase"
		}
		parts = append(parts, name)
	}
	return strings.Join(parts, ", ")
}

func remote(name, url string) config { return config{"remote." + name + ".url": url} }

func tracking(remote, ref string) config {
	return config{"branch.topic.remote": remote, "branch.topic.merge": ref}
}

func with(configs ...config) config {
	all := config{}
	for _, c := range configs {
		maps.Copy(all, c)
	}
	return all
}

var (
	tracksItself = tracking("origin", "refs/heads/topic")
	tracksTheirs = tracking("origin", "refs/heads/theirs")
	// inFork has the user's fork as origin, and its parent as upstream.
	inFork = with(remote("origin", "git@github.com:me/widgets.git"), remote("upstream", "https://github.com/acme/widgets"))
)

// checkoutCase is a clone of acme/widgets on "topic", with more settings.
type checkoutCase struct {
	pulls  []*pull
	config config
	says   map[string]string
	change func(*testhost.Host)
	want   string
}

func (c checkoutCase) host() *testhost.Host {
	h := testhost.New(c.pulls...)
	h.GitHub.Parents = map[string]string{"me/widgets": "acme/widgets"}
	maps.Copy(h.Clones[0].Config, c.config)
	maps.Copy(h.Clones[0].Says, c.says)
	if c.change != nil {
		c.change(h)
	}
	return h
}

func checkBranches(t *testing.T, cases map[string]checkoutCase) {
	for name, c := range cases {
		h := c.host()
		assert.Equal(t, c.want, summary(ofBranches(h)), name)
		assert.Equal(t, c.want, summary(ofBranches(h)), "%s, again", name)
	}
}

func onBranch(name string) func(*testhost.Host) {
	return func(h *testhost.Host) { h.Clones[0].Branch = name }
}

func TestWhichPullRequestABranchHas(t *testing.T) {
	checkBranches(t, map[string]checkoutCase{
		"its own":                {pulls: []*pull{{Number: 3, Branch: "other"}, {}}, want: "acme/widgets#7"},
		"none":                   {want: "NoPull"},
		"open before closed":     {pulls: []*pull{{Number: 9, State: "CLOSED"}, {Head: older}}, want: "acme/widgets#7"},
		"at its head before not": {pulls: []*pull{{}, {Number: 9, Head: older}}, want: "acme/widgets#7"},
		"the newest of equals":   {pulls: []*pull{{}, {Number: 9}, {Number: 8}}, want: "acme/widgets#9"},
		"merged":                 {pulls: []*pull{{State: "MERGED"}}, want: "acme/widgets#7, PullOver"},

		"a stranger's of that name": {pulls: []*pull{{HeadOwner: "eve", Author: "eve", Head: older}}, want: "NoPull"},
		"a stranger's at this head": {pulls: []*pull{{HeadOwner: "eve", Author: "eve"}}, want: "acme/widgets#7"},
		"a colleague's":             {pulls: []*pull{{Author: "lee", Head: older}}, want: "acme/widgets#7"},
		"the user's from elsewhere": {pulls: []*pull{{HeadOwner: "me", Head: older}}, want: "acme/widgets#7"},

		"from a fork with one remote": {pulls: []*pull{{HeadOwner: "me"}}, config: remote("origin", "https://github.com/me/widgets"), want: "acme/widgets#7"},
		"from where it is pushed": {
			pulls: []*pull{{HeadOwner: "me"}, {Number: 9}}, config: with(inFork, config{"remote.pushdefault": "origin"}), want: "acme/widgets#7",
		},
		"into the parent before into the fork": {
			pulls: []*pull{{HeadOwner: "me"}, {Repository: "me/widgets", Number: 9}}, config: with(inFork, tracksItself), want: "acme/widgets#7",
		},
		"under an owner's old name": {
			pulls: []*pull{{Author: "lee", Head: older}}, config: remote("origin", "https://github.com/old/widgets"), want: "acme/widgets#7",
			change: func(h *testhost.Host) { h.GitHub.Renamed = map[string]string{"old/widgets": "acme/widgets"} },
		},
		"by the number that it tracks": {
			pulls:  []*pull{{Repository: "me/widgets", Number: 9}, {Number: 9, Branch: "patch-1", HeadOwner: "eve"}, {}},
			config: with(remote("upstream", "https://github.com/me/widgets"), tracking("origin", "refs/pull/9/head")), want: "acme/widgets#9",
		},

		"detached at its head":   {pulls: []*pull{{State: "MERGED"}}, change: onBranch(""), want: "acme/widgets#7, PullOver"},
		"detached inside it":     {pulls: []*pull{{Commits: []string{testhost.Head}, Head: newer}}, change: onBranch(""), want: "acme/widgets#7"},
		"detached in a past one": {pulls: []*pull{{Commits: []string{testhost.Head}, Head: newer, State: "MERGED"}}, change: onBranch(""), want: "PullUnread"},
	})
}

func TestAPullRequestFromTheDefaultBranch(t *testing.T) {
	onMain := config{"branch.main.remote": "origin", "branch.main.merge": "refs/heads/main"}
	tracksMain := tracking("origin", "refs/heads/main")
	fromFork := func(author, head string) []*pull {
		return []*pull{{Branch: "main", HeadOwner: "me", Author: author, Head: head}}
	}
	checkBranches(t, map[string]checkoutCase{
		"on the fork's main":   {pulls: fromFork("me", older), config: with(inFork, onMain), change: onBranch("main"), want: "acme/widgets#7"},
		"on the parent's main": {pulls: fromFork("me", testhost.Head), config: onMain, change: onBranch("main"), want: "NoPull"},
		"closed":               {pulls: []*pull{{Branch: "main", State: "CLOSED"}}, config: onMain, change: onBranch("main"), want: "NoPull"},
		"a branch off main":    {pulls: []*pull{{Branch: "main", Author: "lee"}}, config: tracksMain, want: "NoPull"},
		"off the user's main":  {pulls: fromFork("me", older), config: with(inFork, tracksMain), want: "NoPull"},
		"at the user's main":   {pulls: fromFork("me", testhost.Head), config: with(inFork, tracksMain), want: "acme/widgets#7"},
		"a contributor's main": {pulls: fromFork("eve", older), config: with(inFork, tracksMain), want: "acme/widgets#7"},
	})
}

func TestAnUpstreamOfAnotherName(t *testing.T) {
	theirs := &pull{Number: 3, Branch: "theirs", Author: "lee", Head: older}
	const asBase, asOwn, inDoubt = "NoPull, PullOfBase", "acme/widgets#3", "acme/widgets#3, PullOfUpstream"
	renamed := config{"refs/heads/topic --": older + " Branch: renamed refs/heads/theirs to refs/heads/topic\n"}
	pushedThere := config{"refs/heads/topic --": older + " commit: x\n", "origin/theirs --": older + " update by push\n"}
	pushesThere := config{"push.default": "upstream"}
	pushesToFork := with(remote("fork", "https://github.com/me/widgets"), config{"remote.pushdefault": "fork"})
	only := []*pull{theirs}
	checkBranches(t, map[string]checkoutCase{
		"no sign":                       {pulls: only, config: tracksTheirs, want: inDoubt},
		"the branch's is based on it":   {pulls: []*pull{theirs, {Base: "theirs", Author: "lee"}}, config: tracksTheirs, says: renamed, want: "acme/widgets#7"},
		"the user has one of its own":   {pulls: []*pull{theirs, {Head: newer}}, config: tracksTheirs, says: renamed, want: "acme/widgets#7"},
		"the user had one at this head": {pulls: []*pull{theirs, {State: "CLOSED"}}, config: tracksTheirs, says: renamed, want: "acme/widgets#7, PullOver"},
		"the user had one long ago":     {pulls: []*pull{theirs, {State: "CLOSED", Head: newer}}, config: tracksTheirs, says: renamed, want: asOwn},
		"someone else has one":          {pulls: []*pull{theirs, {Author: "lee"}}, config: tracksTheirs, want: "acme/widgets#7"},
		"renamed from it":               {pulls: []*pull{theirs, {Author: "lee", Head: older}}, config: tracksTheirs, says: renamed, want: asOwn},
		"pushed to it":                  {pulls: only, config: tracksTheirs, says: pushedThere, want: asOwn},
		"pushed as itself":              {pulls: only, config: tracksTheirs, says: config{"for-each-ref": "refs/remotes/origin/topic\n"}, want: asBase},
		"it has a local branch":         {pulls: only, config: tracksTheirs, says: config{"for-each-ref": "refs/heads/theirs origin\n"}, want: asBase},
		"set to push to it":             {pulls: only, config: with(tracksTheirs, pushesThere), want: asOwn},
		"set to push elsewhere":         {pulls: only, config: with(tracksTheirs, pushesThere, pushesToFork), want: asBase},
		"others are based on it":        {pulls: []*pull{theirs, {Number: 4, Branch: "next", Base: "theirs"}}, config: tracksTheirs, want: asBase},
		"checked out by gh":             {pulls: only, config: tracking("https://github.com/acme/widgets.git", "refs/heads/theirs"), want: asOwn},
		"a fork's":                      {pulls: []*pull{{Number: 3, Branch: "develop", HeadOwner: "me"}}, config: with(inFork, tracking("origin", "refs/heads/develop")), want: asOwn},
		"long-lived":                    {pulls: []*pull{{Branch: "develop"}}, config: tracking("origin", "refs/heads/develop"), says: renamed, want: asBase},
		"a release":                     {pulls: []*pull{{Branch: "release/1"}}, config: tracking("origin", "refs/heads/release/1"), want: asBase},
		"a base whose own is over":      {pulls: []*pull{{Branch: "develop", State: "MERGED"}}, config: tracking("origin", "refs/heads/develop"), want: "NoPull"},
		"a base with an open one too": {
			pulls: []*pull{{Branch: "develop", State: "MERGED"}, {Number: 8, Branch: "develop"}}, config: tracking("origin", "refs/heads/develop"), want: asBase,
		},
		"not on GitHub": {pulls: only, config: tracking(".", "refs/heads/theirs"), want: "NoPull"},
	})
}

func TestAFailureNeverLooksLikeNoPullRequest(t *testing.T) {
	failing := func(types map[string]string) func(*testhost.Host) {
		return func(h *testhost.Host) { h.GitHub.Failing = types }
	}
	open, closed := []*pull{{}}, []*pull{{State: "CLOSED"}}
	checkBranches(t, map[string]checkoutCase{
		"a gone fork beside an open one":  {pulls: open, config: inFork, change: failing(config{"remote1": "NOT_FOUND"}), want: "acme/widgets#7"},
		"a gone fork beside a closed one": {pulls: closed, config: inFork, change: failing(config{"remote1": "NOT_FOUND"}), want: "acme/widgets#7, PullOver"},
		"a gone fork beside none":         {config: inFork, change: failing(config{"remote1": "NOT_FOUND"}), want: "PullUnread"},
		"a setback beside an open one":    {pulls: open, config: inFork, change: failing(config{"remote1": "INTERNAL"}), want: "acme/widgets#7"},
		"a setback beside a closed one":   {pulls: closed, config: inFork, change: failing(config{"remote1": "INTERNAL"}), want: "PullUnread"},
		"a gap beside an open one":        {pulls: open, config: inFork, change: failing(config{"remote1": ""}), want: "PullUnread"},
	})

	for want, types := range map[fault.Cause][2]string{
		fault.QueryFailed: {"NOT_FOUND", "INTERNAL"}, fault.AccountLacksPermission: {"FORBIDDEN", "INTERNAL"}, fault.Gap: {"FORBIDDEN", ""},
	} {
		h := checkoutCase{config: inFork, change: failing(config{"remote0": types[0], "remote1": types[1]})}.host()
		assert.Equal(t, want, ofBranches(h).Notes[0].(note.PullUnread).Why.(*fault.GitHub).Cause, types)
	}
}

func TestARepeatedReadTakesOneRequestAndIsNeverStale(t *testing.T) {
	h := testhost.New(&pull{})
	expect := func(want string, requests ...string) {
		t.Helper()
		assert.Equal(t, want, summary(ofBranches(h)))
		assert.Equal(t, requests, h.GitHub.TakeRequests())
	}
	expectsPull := func() (expects bool) {
		inSource(h, func(s *Source) { expects = s.ExpectsPull(s.workspace.Repositories[0]) })
		return expects
	}
	assert.False(t, expectsPull())
	expect("acme/widgets#7", "FindPull", "Pull")
	h.Asked = nil
	expect("acme/widgets#7", "FindPull")
	assert.NotContains(t, h.Asked, "remember")
	assert.True(t, expectsPull())

	h.GitHub.Pulls = append(h.GitHub.Pulls, &pull{Number: 9}, &pull{Number: 3, Branch: "other"})
	expect("acme/widgets#9", "FindPull", "Pull")
	expect("acme/widgets#9", "FindPull")
	for _, change := range []config{
		remote("fork", "https://github.com/me/widgets"), {"remote.pushdefault": "origin"}, {"branch.topic.remote": "origin"}, tracksItself,
	} {
		maps.Copy(h.Clones[0].Config, change)
		expect("acme/widgets#9", "FindPull", "FindPull", "Pull")
	}
	h.Clones[0].Branch = "other"
	assert.False(t, expectsPull())
	expect("acme/widgets#3", "FindPull", "Pull")

	h.Clones[0].Config = remote("origin", "https://gitlab.com/acme/widgets")
	expect("PullUnread", "FindPull")
	expect("PullUnread")
}

func TestAHeadStartIsLeftForEachOfTheLastCalls(t *testing.T) {
	h := testhost.New(&pull{})
	read := func(call string) (left []string) {
		h.Asked = nil
		inSource(h, func(s *Source) {
			s.HeadStart = call
			Reader{Source: s}.OfBranches()
		})
		for _, start := range gjson.GetBytes(h.Tables["github"][lastReadKey], "headStarts").Array() {
			left = append(left, start.Get("call").Str)
		}
		return left
	}
	assert.Empty(t, read(""))
	read("a")
	read("b")
	assert.Equal(t, []string{"b", "a"}, read("a"))
	assert.NotContains(t, h.Asked, "remember")
	assert.JSONEq(t, h.GitHub.Requests[len(h.GitHub.Requests)-1].Body.Raw, gjson.GetBytes(h.Tables["github"][lastReadKey], "headStarts.1.body").Str)
	read("c")
	read("d")
	assert.Equal(t, []string{"e", "d", "c", "b"}, read("e"))
	h.Clones[0].Branch = ""
	assert.Empty(t, read("a"))
}

func TestTenRemotesAreAskedAndTheBranchsOwn(t *testing.T) {
	h := testhost.New()
	for i := range 14 {
		h.Clones[0].Config[fmt.Sprintf("remote.r%02d.url", i)] = fmt.Sprintf("https://github.com/user%d/widgets", i)
	}
	maps.Copy(h.Clones[0].Config, with(remote("alike", "git@github.com:ACME/widgets"), tracking("r12", "refs/heads/topic"), config{"remote.pushdefault": "r13"}))
	ofBranches(h)
	variables := h.GitHub.Requests[0].Body.Get("variables")
	var owners []string
	for i := 9; variables.Get(gh.Indexed("remoteOwner", i)).Exists(); i++ {
		owners = append(owners, variables.Get(gh.Indexed("remoteOwner", i)).Str)
	}
	assert.Equal(t, []string{"user8", "user12", "user13"}, owners)
}

func TestTheNamesOfTheBase(t *testing.T) {
	open := checkoutCase{pulls: []*pull{{}}, config: inFork}.host()
	for h, want := range map[*testhost.Host][]string{
		open:                                 {"refs/remotes/upstream/main", testhost.Commit("b"), "refs/remotes/origin/main", "refs/heads/main"},
		testhost.New(&pull{State: "MERGED"}): nil,
		testhost.New():                       nil,
		checkoutCase{config: remote("origin", "/srv/widgets")}.host(): nil,
	} {
		inSource(h, func(s *Source) {
			refs, err := s.BaseRefs(s.workspace.Repositories[0])
			assert.Equal(t, []any{want, nil}, []any{refs, err})
		})
	}

	bases := func() (bases []string) {
		inSource(open, func(s *Source) { bases = Reader{Source: s, WantsParents: true}.OfBranches().Pulls[0].Bases })
		return bases
	}
	assert.Equal(t, []string{testhost.Commit("b"), "refs/remotes/upstream/main"}, bases())
	open.GitHub.Pulls[0].Base = "main:a.js"
	assert.Equal(t, []string{testhost.Commit("b")}, bases())
	open.GitHub.Pulls[0].Base, open.GitHub.Pulls[0].State = "main", "MERGED"
	assert.Equal(t, []string{testhost.Commit("b")}, bases())
}

package git

import (
	"slices"
	"strings"
)

// UpstreamSigns is what a clone shows about an upstream that is named differently from the current branch.
type UpstreamSigns struct {
	PushedThere   bool // a commit made on this branch was pushed from here to the upstream
	RenamedFromIt bool // the branch once had the upstream's name
	PushesThere   bool // git is configured to push the branch to its upstream
	PushedAsSelf  bool // a remote has a branch of this one's own name
	HasOwnBranch  bool // another local branch stands for the upstream
}

// UpstreamSigns looks at the branch called name on remote. What git cannot tell, as without a reflog, is false.
func (r *Repository) UpstreamSigns(remote, name string) UpstreamSigns {
	var own, theirs, refs, config string
	reflog := func(ref string) string {
		out, _ := r.run("", "log", "--walk-reflogs", "--no-show-signature", "--max-count=1000", "--format=%H %gs", ref, "--")
		return out
	}
	r.host.Parallel(
		func() { own = reflog("refs/heads/" + r.Branch) },
		func() { theirs = reflog("refs/remotes/" + remote + "/" + name) },
		func() {
			refs, _ = r.run("", "for-each-ref", "--format=%(refname) %(upstream:remotename)", "refs/heads/"+name, "refs/remotes/*/"+r.Branch)
		},
		func() { config, _ = r.run("", "config", "-z", "--get-regexp", `^(push\.default|remote\..*\.push)$`) },
	)

	var signs UpstreamSigns
	for line := range strings.Lines(own) {
		commit, action, _ := strings.Cut(line, " ")
		madeHere := strings.HasPrefix(action, "commit") || strings.HasPrefix(action, "cherry-pick")
		signs.PushedThere = signs.PushedThere || madeHere && strings.Contains(theirs, commit+" update by push")
		signs.RenamedFromIt = signs.RenamedFromIt || strings.Contains(action, "renamed refs/heads/"+name+" to ")
	}
	for line := range strings.Lines(refs) {
		ref, itsRemote, _ := strings.Cut(strings.TrimSpace(line), " ")
		signs.PushedAsSelf = signs.PushedAsSelf || strings.HasPrefix(ref, "refs/remotes/") && strings.HasSuffix(ref, "/"+r.Branch)
		signs.HasOwnBranch = signs.HasOwnBranch || ref == "refs/heads/"+name && (itsRemote == "" || itsRemote == remote)
	}
	var byDefault, byRefspec bool
	for _, entry := range fields(config) {
		if key, value, _ := strings.Cut(entry, "\n"); key == "push.default" {
			byDefault = slices.Contains([]string{"upstream", "tracking"}, value)
		} else if key == "remote."+remote+".push" {
			byRefspec = byRefspec || strings.ReplaceAll(strings.TrimPrefix(value, "+"), "refs/heads/", "") == r.Branch+":"+name
		}
	}
	signs.PushesThere = byDefault || byRefspec
	return signs
}

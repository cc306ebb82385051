package git

import (
	"cmp"
	"slices"
	"strings"
)

// Remote is a named or ad hoc remote.
type Remote struct {
	Name string
	URLs []string // after insteadOf first, then as written, then for pushing
}

// Tracking is how the current branch relates to the remotes.
type Tracking struct {
	Remotes    []Remote // likeliest base repository first, as gh orders them
	Upstream   string   // the name of the remote that the branch pulls from
	Merge      string   // the ref that it pulls
	PushRemote string
}

// Tracking reads the remotes and the current branch's upstream.
func (r *Repository) Tracking() (Tracking, error) {
	listed, configured, err := r.readRemotes()
	return parseTracking(listed, configured, r.Branch), err
}

// PushedRefs names the copies that this clone may keep of a branch on its remotes.
func (t Tracking) PushedRefs(branch string) []string {
	refs := []string{}
	for _, remote := range t.Remotes {
		for _, name := range slices.Compact([]string{branch, strings.TrimPrefix(t.Merge, "refs/heads/")}) {
			if name != "" && !strings.Contains(remote.Name, ":") {
				refs = append(refs, "refs/remotes/"+remote.Name+"/"+name)
			}
		}
	}
	return refs
}

func (r *Repository) readRemotes() (listed, configured string, err error) {
	r.host.Parallel(
		func() { listed, err = r.run("", "remote", "-v") },
		// Exit 1 only means that nothing matched.
		func() { configured, _ = r.run("", "config", "-z", "--get-regexp", `^(remote|branch)\.`) },
	)
	return listed, configured, err
}

func parseTracking(listed, configured, branch string) Tracking {
	config := map[string]string{}
	for _, entry := range fields(configured) {
		key, value, _ := strings.Cut(entry, "\n")
		config[key] = value
	}
	t := Tracking{Upstream: config["branch."+branch+".remote"], Merge: config["branch."+branch+".merge"]}
	t.PushRemote = cmp.Or(config["branch."+branch+".pushremote"], config["remote.pushdefault"], t.Upstream)

	add := func(name string, urls ...string) {
		i := slices.IndexFunc(t.Remotes, func(r Remote) bool { return r.Name == name })
		if i < 0 {
			i, t.Remotes = len(t.Remotes), append(t.Remotes, Remote{Name: name})
		}
		t.Remotes[i].URLs = append(t.Remotes[i].URLs, urls...)
	}
	for line := range strings.Lines(listed) {
		if parts := strings.Fields(line); len(parts) >= 2 {
			add(parts[0], parts[1], config["remote."+parts[0]+".url"])
		}
	}
	// `gh pr checkout` puts a fork's URL where a remote's name would be.
	for _, name := range []string{t.Upstream, t.PushRemote} {
		if strings.Contains(name, ":") {
			add(name, name)
		}
	}

	rank := func(r Remote) int {
		if config["remote."+r.Name+".gh-resolved"] != "" {
			return 4
		}
		return slices.Index([]string{"origin", "github", "upstream"}, r.Name)
	}
	slices.SortStableFunc(t.Remotes, func(a, b Remote) int { return rank(b) - rank(a) })
	return t
}

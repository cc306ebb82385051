package git

import "errors"

// Settings are those of git's configuration by which a project sets rules for agents.
type Settings struct {
	Footer         string
	ResolvesPeople bool
}

// Settings has git check the values, and fails for one that it cannot read.
func (r *Repository) Settings() (Settings, error) {
	var footer, resolvesPeople string
	var errs [2]error
	r.host.Parallel(
		func() { footer, errs[0] = r.line("config", "--default=", "--get", "review-reader.footer") },
		func() {
			resolvesPeople, errs[1] = r.line("config", "--default=true", "--type=bool", "--get", "review-reader.resolvePeople")
		},
	)
	return Settings{Footer: footer, ResolvesPeople: resolvesPeople != "false"}, errors.Join(errs[:]...)
}

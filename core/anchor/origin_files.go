package anchor

import (
	"slices"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/paths"
)

// Past holds a repository's files as they were at the merge base and at the first reviewed commit.
type Past struct {
	History
	files       Files
	repository  Clone
	base, first *tree
}

// tree is the files of one commit, under the names that they have today.
type tree struct {
	repository Clone
	commit     string // "" if the clone lacks it
	// texts has an empty one for a file that did not exist, and none for one that is not known.
	texts map[string]string
	// formerNames is nil until a file was not found under its name.
	formerNames map[string]string
}

// OpenPast finds the two commits.
func OpenPast(w Files, r Clone, history History) *Past {
	p := &Past{History: history, files: w, repository: r}
	p.base, p.first = &tree{repository: r, texts: map[string]string{}}, &tree{repository: r, texts: map[string]string{}}
	w.Parallel(
		func() { p.base.commit = r.ForkPoint("HEAD", history.Bases) },
		func() {
			if history.First != "" && len(r.Held([]string{history.First})) > 0 {
				p.first.commit = history.First
			}
		},
	)
	return p
}

// Load reads files, which are named from the root, at both commits.
func (p *Past) Load(files []string) {
	if p.base.commit == "" {
		return // nothing can be told without it
	}
	_, _ = p.repository.Blobs(slices.Concat(p.base.blobsOf(files), p.first.blobsOf(files))) // in one run of git; a failure shows below
	p.files.Parallel(func() { p.base.load(files) }, func() { p.first.load(files) })
}

func (t *tree) blobsOf(files []string) (blobs []model.Blob) {
	for _, file := range files {
		if t.commit != "" {
			blobs = append(blobs, model.Blob{Commit: t.commit, Path: t.nameOf(file)})
		}
	}
	return blobs
}

func (t *tree) nameOf(file string) string {
	if former := t.formerNames[file]; former != "" {
		return former
	}
	return file
}

func (t *tree) load(files []string) {
	blobs := t.blobsOf(files)
	found, err := t.repository.Blobs(blobs)
	if err == nil && len(found) < len(blobs) {
		if err = t.findRenames(); err == nil {
			blobs = t.blobsOf(files)
			found, err = t.repository.Blobs(blobs)
		}
	}
	for i, blob := range blobs {
		bytes, exists := found[blob]
		decoded := text.Decode(bytes)
		if (exists || err == nil && !t.repository.TooLarge(blob)) && !decoded.Binary && !text.IsTooLong(decoded.Text) {
			t.texts[files[i]] = decoded.Text
		}
	}
}

func (t *tree) findRenames() error {
	if t.formerNames != nil {
		return nil
	}
	changes, err := t.repository.Since(t.commit)
	if err != nil {
		return err
	}
	t.formerNames = map[string]string{}
	for _, change := range changes {
		t.formerNames[change.Path] = change.Base.Path
	}
	return nil
}

// loadArchived gets the first commit's files from GitHub, after a rebase. GitHub answers alike for a file that did not
// exist and for a commit that it has lost, so a file counts as new only if another one was found.
func (p *Past) loadArchived(files []string, archive Archive) {
	if p.base.commit == "" || p.first.commit != "" || p.First == "" {
		return
	}
	root := p.repository.RootPath()
	// The commits that renamed a file which the pull request itself made are still there, in their rebased form.
	recent, err := p.repository.Recent()
	if err != nil {
		return
	}
	versionsOf := func(file string) (versions []model.FileVersion) {
		names := []string{file, p.base.nameOf(file)}
		if i := slices.IndexFunc(recent, func(c model.FileChange) bool { return c.Path == file }); i >= 0 {
			names = append(names, recent[i].Base.Path)
		}
		for _, name := range names {
			versions = append(versions, model.FileVersion{Commit: p.First, Path: paths.Join(root, name)})
		}
		return versions
	}
	var wanted []model.WantedFile
	for _, file := range files {
		current := ""
		if today := p.files.File(paths.Join(root, file)); today != nil {
			current = today.Text
		}
		for _, v := range versionsOf(file) {
			wanted = append(wanted, model.WantedFile{FileVersion: v, Current: current})
		}
	}
	archive.Fetch(wanted)

	var absent []string
	for _, file := range files {
		isAbsent := true
		for _, v := range slices.Backward(versionsOf(file)) { // today's name has the last word
			held, isLacked := archive.Held(v)
			if held != nil {
				p.first.texts[file] = text.Join(held.Lines) + "\n"
			}
			isAbsent = isAbsent && isLacked
		}
		if isAbsent {
			absent = append(absent, file)
		}
	}
	if len(p.first.texts) > 0 {
		for _, file := range absent {
			p.first.texts[file] = ""
		}
	}
}

// versionsOf takes an absolute path.
func (p *Past) versionsOf(path string) (base, first *version) {
	file := paths.Relative(p.repository.RootPath(), path)
	return p.base.versionOf(file), p.first.versionOf(file)
}

func (t *tree) versionOf(file string) *version {
	content, isKnown := t.texts[file]
	if !isKnown {
		return nil
	}
	return newVersion(text.Lines(content))
}

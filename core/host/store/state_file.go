package store

import (
	"maps"
	"slices"
	"sync"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/paths"
	"copilot-review-reader/core/text/rawjson"
)

// maxAttempts bounds the retries when other windows keep writing first.
const maxAttempts = 20

// LoadState reads r's state. The result is never nil: with an error, it is empty.
func LoadState(h *host.Host, r *git.Repository) (*State, error) {
	s, file, err := load(h, pathIn(r))
	(&history{host: h, repository: r, state: s, written: file.Modified}).follow()
	return s, err
}

// UpdateState applies change to the newest state and writes it. If another window wrote in between, change runs again
// on that. A file that cannot be read is left as it is.
func UpdateState(h *host.Host, r *git.Repository, change func(*State)) error {
	path := pathIn(r)
	for range maxAttempts {
		s, file, err := load(h, path)
		if err != nil {
			return err
		}
		if changed := (&history{host: h, repository: r, state: s, written: file.Modified}).apply(change); !changed {
			return nil
		}
		if err = h.WriteStore(path, file.Version, s.encode()); err == nil {
			return nil
		} else if !host.Is(err, host.Conflict) {
			return fault.StateUnwritten.Of(path).Because(err)
		}
	}
	return fault.StateContended.Of(path)
}

// apply brings the state up to date, changes it, and reports whether change did anything.
func (h *history) apply(change func(*State)) bool {
	s, own := h.state, keyOf(h.repository.Branch)
	var checkedOut string
	list := sync.OnceValues(func() (branches []string, err error) {
		branches, checkedOut, err = h.repository.LocalBranches()
		return branches, err
	})
	var unseen []string // one of them may be a branch that was renamed, whose entry must not be pruned
	if s.Seen != nil {
		branches, _ := list()
		unseen = slices.DeleteFunc(slices.Clone(branches), func(name string) bool { return slices.Contains(s.Seen.Branches, name) })
	}
	h.follow(unseen...)

	before := s.encode()
	if change(s); s.encode() == before {
		return false
	}
	if isOnlyOwnMarks := len(s.withLocalWork()) == 0 && len(s.Branches) == 1 && s.Branches[own] != nil; isOnlyOwnMarks {
		s.Seen = nil
	} else if branches, err := list(); err == nil {
		s.prune(append(slices.Clone(branches), own)) // own is not listed before its first commit
		h.record(branches, checkedOut)
	}
	return true
}

func pathIn(r *git.Repository) string { return paths.Join(r.GitDir, "review-reader.json") }

func load(h *host.Host, path string) (s *State, file host.Store, err error) {
	empty := &State{Version: version, Branches: map[string]*Branch{}}
	file, err = h.ReadStore(path)
	if host.Is(err, host.Missing) {
		return empty, host.Store{}, nil
	}
	if err != nil {
		return empty, file, fault.StateUnread.Of(path).Because(err)
	}
	if s, err = parse(path, text.Decode(file.Bytes).Text); err != nil {
		return empty, file, err
	}
	return s, file, nil
}

func parse(path, content string) (*State, error) {
	var header struct {
		Version int `json:"version"`
	}
	err := rawjson.Decode(content, &header)
	if err == nil && header.Version > version {
		return nil, &fault.Fault{Code: fault.StateNewer, Name: path, Count: header.Version}
	}
	if err == nil && header.Version < 1 {
		err = fault.NoVersion
	}
	s := &State{}
	if err == nil {
		err = rawjson.Decode(content, s)
	}
	if err != nil {
		return nil, fault.StateDamaged.Of(path).Because(err)
	}
	if s.Branches == nil {
		s.Branches = map[string]*Branch{}
	}
	maps.DeleteFunc(s.Branches, func(_ string, b *Branch) bool { return b == nil })
	return s, nil
}

func (s *State) encode() string {
	maps.DeleteFunc(s.Branches, func(_ string, b *Branch) bool { return b.isEmpty() })
	return rawjson.Indented(s)
}

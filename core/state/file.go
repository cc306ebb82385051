package state

import (
	"errors"
	"fmt"
	"maps"

	"copilot-review-reader/core/git"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/paths"
	"copilot-review-reader/core/rawjson"
	"copilot-review-reader/core/text"
)

// maxAttempts bounds the retries when other windows keep writing first.
const maxAttempts = 20

// Load reads r's state. The result is never nil: with an error, it is empty.
func Load(h *host.Host, r *git.Repository) (*State, error) {
	s, _, err := load(h, pathIn(r))
	return s, err
}

// Update applies change to the newest state and writes it. If another window wrote in between, change runs again
// on that. A file that cannot be read is left as it is.
func Update(h *host.Host, r *git.Repository, change func(*State)) error {
	path := pathIn(r)
	for range maxAttempts {
		s, fileVersion, err := load(h, path)
		if err != nil {
			return err
		}
		before := s.encode()
		change(s)
		after := s.encode()
		if after == before {
			return nil
		}
		if err = h.WriteStore(path, fileVersion, after); err == nil {
			return nil
		} else if !host.Is(err, host.Conflict) {
			return fmt.Errorf("the state file %s could not be written (%w); check its permissions and the free disk space", path, err)
		}
	}
	return fmt.Errorf("the state file %s keeps being changed by another window; try again", path)
}

func pathIn(r *git.Repository) string { return paths.Join(r.GitDir, "review-reader.json") }

func load(h *host.Host, path string) (s *State, fileVersion string, err error) {
	empty := &State{Version: version, Branches: map[string]*Branch{}}
	file, err := h.ReadStore(path)
	if host.Is(err, host.Missing) {
		return empty, "", nil
	}
	if err != nil {
		return empty, "", fmt.Errorf("the state file %s could not be read (%w); check its permissions, or move it away to start afresh", path, err)
	}
	if s, err = parse(text.Decode(file.Bytes).Text); err != nil {
		return empty, "", fmt.Errorf("the state file %s %w", path, err)
	}
	return s, file.Version, nil
}

func parse(content string) (*State, error) {
	var header struct {
		Version int `json:"version"`
	}
	err := rawjson.Decode(content, &header)
	if err == nil && header.Version > version {
		return nil, fmt.Errorf("is from a newer Review Reader (format %d) and was left as it is; update Review Reader", header.Version)
	}
	if err == nil && header.Version < 1 {
		err = errors.New("it has no version")
	}
	s := &State{}
	if err == nil {
		err = rawjson.Decode(content, s)
	}
	if err != nil {
		return nil, fmt.Errorf("is damaged (%w) and was left as it is; repair it, or move it away to start afresh", err)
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

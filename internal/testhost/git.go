package testhost

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/text"
)

// Head is the commit at which a new clone is, and a pull request unless it says otherwise.
var Head = Commit("c")

// Commit makes an id of one hexadecimal digit.
func Commit(digit string) string { return strings.Repeat(digit, 40) }

// Clone is what git says of a repository.
type Clone struct {
	Root, Branch, Head string
	// Config has git's settings, such as "remote.origin.url".
	Config map[string]string
	// Committed has the text of each file, which is the same at every commit.
	Committed map[string]string
	// Ancestors are the commits that HEAD descends from. The clone lacks all others.
	Ancestors []string
	// Says has the output of other commands, by a part of their arguments.
	Says map[string]string
}

// NewClone is on the branch "topic", and has the repository on github.com as its origin.
func NewClone(root, repository string) *Clone {
	return &Clone{
		Root: root, Branch: "topic", Head: Head, Committed: map[string]string{}, Says: map[string]string{},
		Config: map[string]string{"remote.origin.url": "https://github.com/" + repository + ".git"},
	}
}

func (c *Clone) answer(command gjson.Result) Object {
	args, stdin := argsOf(command), strings.Fields(command.Get("stdin").Str)
	for part, output := range c.Says {
		if strings.Contains(args, part) {
			return Output(output)
		}
	}
	var out strings.Builder
	switch program, _, _ := strings.Cut(args, " "); program {
	case "rev-parse":
		ref := "HEAD"
		if c.Branch != "" {
			ref = "refs/heads/" + c.Branch
		}
		fmt.Fprintf(&out, "%s\n%[1]s/.git\n%s\n%s\n--\n", c.Root, c.Head, ref)
	case "remote":
		for _, key := range slices.Sorted(maps.Keys(c.Config)) {
			if name, isURL := strings.CutSuffix(strings.TrimPrefix(key, "remote."), ".url"); isURL {
				fmt.Fprintf(&out, "%s\t%s (fetch)\n", name, c.Config[key])
			}
		}
	case "config":
		if words := strings.Fields(args); strings.HasPrefix(words[1], "--default=") {
			return Output(cmp.Or(c.Config[words[len(words)-1]], strings.TrimPrefix(words[1], "--default=")) + "\n")
		}
		for key, value := range c.Config {
			fmt.Fprintf(&out, "%s\n%s\x00", key, value)
		}
	case "rev-list":
		isComparison := slices.ContainsFunc(stdin, func(name string) bool { return strings.HasPrefix(name, "^") })
		for _, name := range stdin {
			if !isComparison && slices.Contains(c.Ancestors, name) {
				fmt.Fprintln(&out, name)
			}
		}
	case "cat-file":
		for _, name := range stdin {
			out.WriteString(c.object(name, strings.HasSuffix(args, "--batch")))
		}
	}
	return Output(out.String())
}

// object takes a file at a commit, or a blob's id.
func (c *Clone) object(name string, withContent bool) string {
	for file, content := range c.Committed {
		if id := text.Digest(content); name == id || strings.HasSuffix(name, ":"+file) {
			header := fmt.Sprintf("%s blob %d\n", id, len(content))
			if withContent {
				return header + content + "\n"
			}
			return header
		}
	}
	return name + " missing\n"
}

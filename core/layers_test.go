package core

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "copilot-review-reader/"

// layers has the folders of core, lowest first. A folder imports itself and those of lower layers.
var layers = [][]string{{"text"}, {"model"}, {"bots", "ci", "anchor"}, {"rules"}, {"source", "present"}, {"tools"}, {"protocol"}}

// host stands beside the layers. It may import only the lowest two, and only these may import it.
var usersOfHost = []string{"source", "tools", "protocol"}

func layerOf(folder string) int {
	return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, folder) })
}

func mayImport(from, to string) bool {
	switch {
	case from == to:
		return true
	case to == "host":
		return slices.Contains(usersOfHost, from)
	case from == "host":
		return to == "text" || to == "model"
	}
	return layerOf(to) >= 0 && layerOf(to) < layerOf(from)
}

// Whatever reaches outside the module goes through package host.
var outside = []string{"os", "os/exec", "net", "net/http", "syscall"}

func TestImportsRunOneWay(t *testing.T) {
	files := 0
	err := filepath.WalkDir(".", func(file string, _ fs.DirEntry, err error) error {
		folder, _, isInFolder := strings.Cut(filepath.ToSlash(file), "/")
		if err != nil || !isInFolder || !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") {
			return err
		}
		files++
		assert.True(t, folder == "host" || layerOf(folder) >= 0, "%s is in no layer", file)
		source, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		for _, spec := range source.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			assert.NotContains(t, outside, imported, "%s must do no I/O", file)
			if own, isOwn := strings.CutPrefix(imported, module); isOwn {
				to, _, _ := strings.Cut(strings.TrimPrefix(own, "core/"), "/")
				assert.True(t, mayImport(folder, to), "%s must not import %s", file, own)
			}
		}
		return err
	})
	require.NoError(t, err)
	assert.NotZero(t, files)
}

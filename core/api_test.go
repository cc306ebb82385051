// Package core_test guards the promise that the exported names under core/ stay as they are.
package core_test

import (
	"flag"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite api.txt")

const corePath = "copilot-review-reader/core/"

func TestExportedNamesAreThePromisedOnes(t *testing.T) {
	var names []string
	for _, pkg := range publicPackages(t) {
		names = append(names, namesIn(pkg)...)
	}
	slices.Sort(names)
	names = slices.Compact(names)
	if *update {
		require.NoError(t, os.WriteFile("api.txt", []byte(strings.Join(names, "\n")+"\n"), 0o644))
	}

	listed, err := os.ReadFile("api.txt")
	require.NoError(t, err)
	promised := strings.Fields(string(listed))
	for _, name := range promised {
		if !slices.Contains(names, name) {
			t.Errorf("%s is promised, but gone. Put it back. If it has no use, mark it Deprecated in its package's deprecated.go.", name)
		}
	}
	for _, name := range names {
		if !slices.Contains(promised, name) {
			t.Errorf("%s is new. Unexport it or move it to core/internal, or promise it for good with `go test ./core -update`.", name)
		}
	}
}

// publicPackages reads the compiler's export data, which is far quicker than checking the sources again.
func publicPackages(t *testing.T) (packages []*types.Package) {
	// go test repeats a cached result unless a folder that the test itself has read has changed.
	require.NoError(t, filepath.WalkDir(".", func(_ string, _ fs.DirEntry, err error) error { return err }))

	list := exec.Command("go", "list", "-export", "-f", "{{if .GoFiles}}{{.ImportPath}} {{.Export}}{{end}}", "./...")
	list.Stderr = os.Stderr
	out, err := list.Output()
	require.NoError(t, err)
	for line := range strings.Lines(string(out)) {
		path, exportFile, _ := strings.Cut(strings.TrimSpace(line), " ")
		if slices.Contains(strings.Split(path, "/"), "internal") {
			continue
		}
		open := func(string) (io.ReadCloser, error) { return os.Open(exportFile) }
		pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", open).Import(path)
		require.NoError(t, err)
		packages = append(packages, pkg)
	}
	return packages
}

// namesIn goes by what a caller can write, so it does not matter where a type is declared.
func namesIn(pkg *types.Package) (names []string) {
	for _, name := range pkg.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		qualified := strings.TrimPrefix(pkg.Path(), corePath) + "." + name
		names = append(names, qualified)
		declared, isType := pkg.Scope().Lookup(name).(*types.TypeName)
		if !isType {
			continue
		}
		for _, member := range members(declared.Type(), map[types.Type]bool{}) {
			// Two embedded fields that bring the same name hide each other's.
			selected, _, _ := types.LookupFieldOrMethod(declared.Type(), true, pkg, member)
			if selected != nil && selected.Exported() {
				names = append(names, qualified+"."+member)
			}
		}
	}
	return names
}

// members names the methods and fields of a type, and those of its embedded fields.
func members(of types.Type, seen map[types.Type]bool) (names []string) {
	if pointer, isPointer := types.Unalias(of).(*types.Pointer); isPointer {
		of = pointer.Elem()
	}
	if seen[of] {
		return nil
	}
	seen[of] = true
	for _, receiver := range []types.Type{of, types.NewPointer(of)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			names = append(names, method.Obj().Name())
		}
	}
	if structure, isStruct := of.Underlying().(*types.Struct); isStruct {
		for field := range structure.Fields() {
			names = append(names, field.Name())
			if field.Embedded() {
				names = append(names, members(field.Type(), seen)...)
			}
		}
	}
	return names
}

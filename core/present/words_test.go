package present

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
)

// declaredIn lists the names of the types or constants in a package's files that match.
func declaredIn(t *testing.T, pattern string, kind token.Token) (names []string) {
	files, _ := filepath.Glob(pattern)
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		require.NoError(t, err)
		for _, declaration := range file.Decls {
			if group, isGroup := declaration.(*ast.GenDecl); isGroup && group.Tok == kind && group.Lparen.IsValid() {
				for _, spec := range group.Specs {
					switch spec := spec.(type) {
					case *ast.TypeSpec:
						names = append(names, spec.Name.Name)
					case *ast.ValueSpec:
						names = append(names, spec.Names[0].Name)
					}
				}
			}
		}
	}
	require.NotEmpty(t, names)
	return slices.DeleteFunc(names, func(name string) bool { return !token.IsExported(name) })
}

func TestEveryNoteHasASentence(t *testing.T) {
	var source strings.Builder
	files, _ := filepath.Glob("notes*.go")
	for _, name := range files {
		content, err := os.ReadFile(name)
		require.NoError(t, err)
		source.Write(content)
	}
	for _, name := range declaredIn(t, "../model/note/*.go", token.TYPE) {
		assert.True(t, strings.Contains(source.String(), "case note."+name+":"), name)
	}
}

func TestEveryFaultHasAClause(t *testing.T) {
	for i, name := range declaredIn(t, "../model/fault/codes.go", token.CONST) {
		f := &fault.Fault{Code: fault.Code(i + 1), Name: "a", Why: fault.NoGit, Notes: note.List{note.NoFolder{}}}
		assert.Regexp(t, `^[^{}]+$`, Caller{}.Clause(f), name)
	}
	for i, name := range declaredIn(t, "../model/fault/github.go", token.CONST) {
		assert.Regexp(t, `^[^%]+$`, Caller{}.Clause(&fault.GitHub{Cause: fault.Cause(i + 1), Why: fault.NoGit}), name)
	}
}

func TestANoteIsToldOnce(t *testing.T) {
	assert.Len(t, Caller{}.Sentences(note.List{note.NoSuchIDs{IDs: []string{"a"}}, note.NoFolder{}, note.NoSuchIDs{IDs: []string{"a"}}}), 2)
}

func TestASentenceEndsWithWhatExplainsItsFault(t *testing.T) {
	err := fault.LookupFailed.Explained(note.List{note.NamedPullUnread{Number: 7, Why: fault.NoGit}})
	assert.Equal(t, "the comment could not be looked up. Pull request #7 could not be read: git was not found; install it and put it on the PATH.",
		Caller{}.Sentence(err))
}

func TestAValueIsNeverTakenForATemplate(t *testing.T) {
	assert.Equal(t, "in {why}, no folder is open", Caller{}.Clause(fault.InRepository.Of("{why}").Because(fault.NoFolder)))
}

func TestWhatAnotherProgramSaidIsFiltered(t *testing.T) {
	said := fault.Said("bad\n\x1b[31mtoken ghp_" + strings.Repeat("a1B2", 9))
	for _, err := range []error{said, &fault.Host{Said: said}, &fault.GitHub{Cause: fault.Refused, Status: 422, Said: said}, fault.GitSays.Because(said)} {
		assert.Contains(t, Caller{}.Clause(err), "bad token [hidden]")
		assert.NotContains(t, err.Error(), "ghp_")
	}
}

package paths

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestClean(t *testing.T) {
	for given, want := range map[string]string{
		`C:\Users\x\`: "c:/Users/x", "/C:/a/../b": "c:/b", `\\server\share\a`: "//server/share/a", "/a//b/": "/a/b", `/a\b`: `/a\b`, "C:": "c:/",
		`\\?\C:\a`: "c:/a", `\\?\UNC\server\share\a`: "//server/share/a",
	} {
		assert.Equal(t, want, Clean(given), given)
	}
}

func TestRelative(t *testing.T) {
	for _, test := range [][3]string{
		{"/a/b", "/a/b/c", "c"}, {"/a/b", "/a/bc", "../bc"}, {"/", "/a", "a"}, {"/a", "/A/b", "../A/b"},
		{"c:/A", "c:/a/b", "b"}, {"c:/a", "c:/b", "../b"}, {"c:/a", "d:/a", "d:/a"},
	} {
		assert.Equal(t, test[2], Relative(test[0], test[1]), test)
	}
}

func TestIsRepositoryFile(t *testing.T) {
	for _, inside := range []string{"a.js", ".github/x.yml", "a/.gitignore", "..a/b", "a b/ü.js"} {
		assert.True(t, IsRepositoryFile(inside), inside)
	}
	for _, outside := range []string{"", "../a", "a/../../b", `a\..\..\b`, "/etc/passwd", `C:\x`, ".git/config", "a/.GIT/x", ".git./x", "GIT~1/x", ".git::$INDEX_ALLOCATION/x", "a\nb"} {
		assert.False(t, IsRepositoryFile(outside), outside)
	}
}

func FuzzRepositoryFileStaysInside(f *testing.F) {
	f.Add(`a/./..\b`)
	f.Fuzz(func(t *testing.T, relative string) {
		for _, root := range []string{"/repo", "c:/repo", "//server/share"} {
			_, inside := Under(root, Join(root, relative))
			assert.True(t, inside || !IsRepositoryFile(relative))
		}
	})
}

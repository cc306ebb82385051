package ci

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
)

var files = NewFiles([]string{"lib/a.js", "a.js", "ui/grid_test.go", "one/util.go", "two/util.go", "../outside.js"})

func TestFileInLog(t *testing.T) {
	for name, want := range map[string]string{
		"a.js": "a.js", "./lib/a.js": "lib/a.js", "grid_test.go": "ui/grid_test.go",
		"/app/ui/grid_test.go": "ui/grid_test.go", "../../one/util.go": "one/util.go",
		"util.go": "", "i/grid_test.go": "", "/usr/lib/go/a.js": "", "node_modules/x/a.js": "", "outside.js": "",
	} {
		assert.Equal(t, want, files.inLog(name), name)
	}
}

func TestFileInAnnotation(t *testing.T) {
	for name, want := range map[string]string{
		"./a.js": "a.js", `lib\a.js`: "lib/a.js", "grid_test.go": "ui/grid_test.go", "generated.js": "generated.js",
		"util.go": "", "": "", ".": "", ".github": "", "../outside.js": "", "/etc/outside": "", ".git/config": "", `C:\outside`: "",
	} {
		assert.Equal(t, want, files.inAnnotation(model.Annotation{Path: name}), name)
	}
}

package simulation

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// repository is a real one, for the histories in which the code matters. Its branch "topic" is the pull request's.
type repository struct {
	*world
	root string
	// pushed is the head on GitHub, and baseTip that of the base.
	pushed, baseTip string
}

const (
	stepCount = 120
	// stepGap keeps a fix more than three lines from the next comment.
	stepGap = 8
)

func numbered(format string, count int) (file string) {
	for i := range count {
		file += fmt.Sprintf(format, i) + "\n"
	}
	return file
}

func newRepository(w *world, folder string) *repository {
	r := &repository{world: w, root: filepath.ToSlash(folder)}
	r.git("init", "-q", "-b", "main", "--template=")
	r.git("remote", "add", "origin", "https://github.com/acme/widgets.git")
	r.write("a.js", numbered("step(%d);", stepCount))
	r.write("lib.js", numbered("helper(%d);", stepCount))
	r.write("a.test.js", numbered("test('case %d', () => {});", 5))
	r.commit()
	r.baseTip = r.git("rev-parse", "HEAD")
	r.git("checkout", "-q", "-b", "topic")
	r.write("feature.js", "added();\n")
	r.commit()
	r.pushHead()
	return r
}

func (r *repository) run(stdin string, args ...string) (stdout, stderr string, exitCode int) {
	command := exec.Command("git", append([]string{"-c", "maintenance.auto=false", "-c", "core.fsync=none"}, args...)...)
	date := r.now.Format(time.RFC3339)
	command.Dir, command.Stdin, command.Env = r.root, strings.NewReader(stdin), append(os.Environ(),
		"GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_AUTHOR_DATE="+date,
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com", "GIT_COMMITTER_DATE="+date)
	var out, errors strings.Builder
	command.Stdout, command.Stderr = &out, &errors
	if err := command.Run(); command.ProcessState == nil {
		r.t.Fatal(err)
	}
	return out.String(), errors.String(), command.ProcessState.ExitCode()
}

func (r *repository) git(args ...string) string {
	r.nextID()
	stdout, stderr, exitCode := r.run("", args...)
	if exitCode != 0 {
		r.t.Fatalf("git %v: %s%s", args, stdout, stderr)
	}
	return strings.TrimSpace(stdout)
}

// serve answers the core's requests for git and for files, and no others.
func (r *repository) serve(kind string, params gjson.Result) any {
	switch kind {
	case "git":
		var args []string
		for _, arg := range params.Get("args").Array() {
			args = append(args, arg.Str)
		}
		stdout, stderr, exitCode := r.run(params.Get("stdin").Str, args...)
		return object{"stdout": stdout, "stderr": stderr, "exitCode": exitCode}
	case "readSource":
		if content, err := os.ReadFile(params.Get("path").Str); err == nil {
			return object{"content": string(content), "realPath": params.Get("path").Str}
		}
	}
	return nil
}

func (r *repository) read(file string) string {
	content, err := os.ReadFile(filepath.Join(r.root, file))
	require.NoError(r.t, err)
	return string(content)
}

func (r *repository) write(file, content string) {
	require.NoError(r.t, os.WriteFile(filepath.Join(r.root, file), []byte(content), 0o600))
}

func (r *repository) replace(file, old, now string) {
	r.t.Logf("in %s, %q becomes %q", file, old, now)
	r.write(file, strings.Replace(r.read(file), old, now, 1))
}

func (r *repository) commit() {
	r.git("add", "-A")
	r.git("commit", "-q", "--allow-empty", "-m", "Change")
}

func (r *repository) pushHead() {
	if head := r.git("rev-parse", "HEAD"); head != r.pushed {
		r.pushed, r.commits = head, append(r.commits, &commit{id: head, at: r.now})
		r.t.Logf("%.7s is pushed", head)
	}
}

// rewrite commits, and then changes the history in a way that keeps the code.
func (r *repository) rewrite() {
	r.commit()
	how := pick(r.world, "rewrite", "merge", "rebase", "squash")
	r.t.Logf("a %s", how)
	if how == "squash" {
		r.git("reset", "-q", "--soft", r.git("merge-base", "HEAD", "main"))
		r.commit()
		return
	}
	r.git("checkout", "-q", "main")
	r.write("a.js", r.newWord()+"();\n"+r.read("a.js"))
	r.write("base.test.js", "test.skip('"+r.newWord()+"', () => {});\n")
	r.commit()
	r.baseTip = r.git("rev-parse", "HEAD")
	r.git("checkout", "-q", "topic")
	r.git(how, "-q", "main")
}

// pushedText is a file on GitHub.
func (r *repository) pushedText(file string) string { return r.git("show", r.pushed+":"+file) }

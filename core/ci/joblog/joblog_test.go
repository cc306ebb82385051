package joblog

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"copilot-review-reader/core/model"
)

const exited = "##[error]Process completed with exit code 1.\n"

func ran(command, output string) string {
	return "##[group]Run " + command + "\n\x1b[36;1m" + command + "\x1b[0m\nshell: /usr/bin/bash -e {0}\nenv:\n  MODE: setting\n##[endgroup]\n" + output + "\n"
}

func logOf(steps ...string) string {
	var log strings.Builder
	log.WriteString("\ufeff")
	for line := range strings.Lines("Current runner version: '2.330.0'\n" + strings.Join(steps, "") + "Post job cleanup.\n[command]/usr/bin/git version\n") {
		log.WriteString("2026-01-02T03:04:05.1234567Z " + line)
	}
	return log.String()
}

func failed(output string) string { return logOf(ran("make check", output), exited) }

// name gives each number a word of its own, so that lines differ in more than digits.
func name(n int) string {
	return strings.Map(func(r rune) rune { return r - '0' + 'g' }, fmt.Sprint(n))
}

func repeat(count int, format string) string {
	var out strings.Builder
	for n := range count {
		fmt.Fprintf(&out, format+"\n", name(n))
	}
	return out.String()
}

// The output is buried, so that the step's last lines cannot be what keeps it.
func TestKeepsWhatEachToolSays(t *testing.T) {
	file, err := os.ReadFile("testdata/tools.txt")
	require.NoError(t, err)
	chatter := repeat(9000, "worker %s is handling its share of the queue")
	for _, tool := range strings.Split(strings.ReplaceAll(string(file), "\r\n", "\n"), "\n@@@@ ")[1:] {
		head, output, _ := strings.Cut(tool, "\noutput\n")
		wants := strings.Split(head, "\n")
		t.Run(wants[0], func(t *testing.T) {
			got := Cut(logOf(ran(wants[0], chatter+output+"\n"+chatter), exited), 2000)
			assert.Equal(t, "Run "+wants[0], got.Step)
			for _, want := range wants[1:] {
				if text, ok := strings.CutPrefix(want, "keep "); ok {
					assert.Contains(t, got.Text, text)
				} else if assert.NotEmpty(t, got.Places, got.Text) {
					assert.Equal(t, want, fmt.Sprintf("place %s:%d", got.Places[0].Path, got.Places[0].Line))
				}
			}
		})
	}
}

func TestLeavesOnlyTheFailedStepsWords(t *testing.T) {
	output := "^[[31mred^[[0m \x1b]8;;https://a.example\x07link\x1b]8;;\x07\x00\u202e\xff\r\n##[group]Run the rest\n##[debug]x\nno ^[a-z] match\n##[endgroup]\nagain\nagain"
	got := Cut(logOf(ran("npm ci", "added 3 packages"), ran("make check", output), exited), 6000)
	assert.Equal(t, "Run make check\nred link\nRun the rest\nno ^[a-z] match\nagain (2 times)\nProcess completed with exit code 1.", got.Text)
}

func TestKeepsEveryFailedStep(t *testing.T) {
	got := Cut(logOf(ran("lint", "a.go:1:2: x is never used"), exited, ran("echo", "fine"), ran("test", "--- FAIL: TestTax"), exited), 6000)
	assert.Equal(t, "Run lint", got.Step)
	assert.Contains(t, got.Text, "x is never used")
	assert.Contains(t, got.Text, "TestTax")
	assert.NotContains(t, got.Text, "fine")
}

func TestLooksFurtherWhenAStepOnlyExits(t *testing.T) {
	got := Cut(logOf(ran("test || true", "--- FAIL: TestTax"), ran("exit 1", ""), exited), 6000)
	assert.Equal(t, "Run exit 1", got.Step)
	assert.Contains(t, got.Text, "TestTax")
}

func TestKeepsTheEndOfAnUnknownToolOrOfALogCutShort(t *testing.T) {
	assert.Contains(t, Cut(failed(repeat(500, "étape %s")+"trois pages sont vides"), 300).Text, "trois pages sont vides")
	assert.Contains(t, Cut(ran("test", repeat(500, "ok 1 %s")+"=== RUN   TestHangs"), 300).Text, "TestHangs")
}

func TestNamesComeBeforeDetails(t *testing.T) {
	got := Cut(failed(repeat(100, "  ● case %[1]s\n    Expected: %[1]s\n"+strings.Repeat("    a long line about the state of %[1]s\n    and more of %[1]s\n", 20))), 3000)
	for n := range 100 {
		assert.Contains(t, got.Text, "● case "+name(n)+"\n")
	}
	assert.Contains(t, got.Text, "Expected: g\n")
}

func TestARareErrorOutlivesAFlood(t *testing.T) {
	flood := repeat(20000, "src/%s.ts(1,1): error TS2304: Cannot find name 'tax'.")
	assert.Contains(t, Cut(failed(flood+"src/b.ts(2,1): error TS1005: ';' expected.\n"+flood), 2000).Text, "TS1005")
}

func TestHidesTokens(t *testing.T) {
	secret := "q7Zk2LmP9xWv4Rt8"
	for _, form := range []string{"ghp_%s", "x github_pat_%s", "https://me:%s@a.example/x", "Authorization: Bearer %s", "API_KEY=%s", `{"password": "%s"}`,
		"https://a.example/?sig=%s&x=1", "eyJhbGciOi%[1]s.%[1]s", "key %[1]s%[1]s", "ghs_\x1b[0m%s"} {
		text := fmt.Sprintf(form, secret)
		got := Cut(logOf(ran(text, "error: "+text), exited), 6000)
		assert.NotContains(t, got.Step+got.Text, secret)
		assert.Contains(t, got.Text, "[hidden]")
	}
	for _, text := range []string{"Unexpected token: identifier", "--- FAIL: TestHTTP2ServerClosesIdleConnectionsAfter30Seconds", "ssh://git@a.example/x", "at 9a62e8d2257e5914a98a66a1ac3722f9b636cbaf"} {
		assert.Contains(t, Cut(failed(text), 6000).Text, text)
	}
}

func TestSameness(t *testing.T) {
	of := func(output string) string { return Cut(failed(output), 6000).Sameness }
	linux := "node v20.1.0\n  ✕ adds tax (5 ms)\n    Expected: 4\n    Received: 3\nError: no file /home/runner/work/a/a/tax.json\nTests: 1 failed, 9 passed"
	windows := "node v22.3.1\r\n  ✕ adds tax (1203 ms)\r\n    Expected: 4\r\n    Received: 3\r\nError: no file D:\\a\\a\\a\\tax.json\r\nTests: 1 failed, 7 passed"
	assert.Equal(t, of(linux), of(windows))
	assert.Equal(t, of(linux), of(strings.Replace(windows, "✕", "×", 1)), "Jest's mark on Windows")
	assert.Equal(t, of(linux), Cut(failed(linux), 50).Sameness)
	assert.Equal(t, of("python3.9 gave up after 3.1s"), of("python3.12 gave up after 12.0s"))
	assert.NotEqual(t, of(linux), of(strings.Replace(linux, "adds tax", "adds tips", 1)))
	assert.NotEqual(t, of(linux), of(strings.Replace(linux, "Received: 3", "Received: 5", 1)))
	assert.NotEqual(t, of("one page is empty\nmake: *** [all] Error 1"), of("one link is dead\nmake: *** [all] Error 1"))
	assert.NotEqual(t, of("one page is empty\nError: check failed"), of("one link is dead\nError: check failed"))
	assert.NotEqual(t, of("FAILED a/test_x.py::test_y[1]"), of("FAILED a/test_x.py::test_y[2]"))
}

func TestMemoryDoesNotGrowWithTheLog(t *testing.T) {
	c := NewCutter()
	c.Write(repeat(100000, "error: %s is wrong") + strings.Repeat("x", 1<<20))
	assert.Less(t, cap(c.job.current.text)+cap(c.unfinished), 1<<19)
}

func FuzzCut(f *testing.F) {
	f.Add(failed("a.js\n  1:2  error  bad\n\x1b[31m--- FAIL: TestA\n at b (C:\\a\\b.js:1:2)\nE   token=abc12345678\n#1 0.12 File \"a.py\", line 2"), 200, 7)
	f.Add("##[group]Run a\n##[error]^[[0mhttps://a:b@c\nFAILED a.py::b - c\n", 30, 1)
	f.Fuzz(func(t *testing.T, log string, mostBytes, size int) {
		mostBytes %= 10000
		got := Cut(log, mostBytes)
		require.LessOrEqual(t, len(got.Text), max(0, mostBytes))
		require.True(t, utf8.ValidString(got.Text+got.Step))
		require.False(t, strings.ContainsFunc(got.Text+got.Step, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }))
		c := NewCutter()
		for size = max(1, size); log != ""; log = log[min(size, len(log)):] {
			c.Write(log[:min(size, len(log))])
		}
		require.Equal(t, got, c.Cut(mostBytes))
		require.Equal(t, got, c.Cut(mostBytes))
	})
}

func BenchmarkCut50MB(b *testing.B) {
	const stamp = "2026-01-02T03:04:05.1234567Z "
	for _, shape := range [][2]string{
		{"ordinary", stamp + "tests/unit/test_%s.py::test_that_the_total_includes_tax PASSED [ 12%%]"},
		{"coloured", stamp + "\x1b[32m✓\x1b[0m the cart %s adds the tax to each of its items \x1b[2m(3 ms)\x1b[0m"},
		{"errors", stamp + "%s.c:1:2: error: bad"},
		{"prose", stamp + "%s" + strings.Repeat(" could not read the expected file", 10)},
		{"steps", stamp + "##[group]Run %s\n##[endgroup]\n##[error]bad"},
		{"one line", ""},
	} {
		b.Run(shape[0], func(b *testing.B) {
			block := "x"
			if shape[1] != "" {
				block = repeat(10000, shape[1])
			}
			log := strings.Repeat(block, 50e6/len(block))
			b.ReportAllocs()
			for b.Loop() {
				Cut(log, 6000)
			}
		})
	}
}

func TestWhatAPassingGoTestLoggedIsNoError(t *testing.T) {
	passing := repeat(50, "=== RUN   Test%[1]s\n##[error]    a_test.go:9: connecting to the %[1]s server\n--- PASS: Test%[1]s (0.00s)")
	got := Cut(failed(passing+"=== NAME  TestTax\n    tax_test.go:4: the total is one short\n--- PASS: TestOther (0.00s)\n--- FAIL: TestTax (0.00s)\n"+passing), 6000)
	assert.Equal(t, []model.LogPlace{{Path: "tax_test.go", Line: 4}}, got.Places)
}

func TestAScriptWithoutAnExitCodePassed(t *testing.T) {
	got := Cut(logOf(ran("lint || true", "##[error]a.go:1:2: x is never used"), ran("test", "--- FAIL: TestTax"), exited), 6000)
	assert.Equal(t, model.LogExcerpt{Step: "Run test", Text: "Run test\n--- FAIL: TestTax\nProcess completed with exit code 1.", Sameness: got.Sameness}, got)
}

func TestSamenessLooksFurtherWhenAStepOnlyExits(t *testing.T) {
	of := func(output string) string {
		return Cut(logOf(ran("test || true", output), ran("exit 1", ""), exited), 6000).Sameness
	}
	assert.NotEqual(t, of("--- FAIL: TestTax"), of("--- FAIL: TestTip"))
}

func TestFarOffWarningsStayOutWhenATestFailed(t *testing.T) {
	got := Cut(failed("warning: the cipher is old\n    at log (src/log.ts:4:1)\n"+repeat(200, "✓ case %s")+repeat(200, "step %s")+"  ● adds tax\n    at test (src/tax.test.ts:7:1)"), 6000)
	assert.NotContains(t, got.Text, "cipher")
	assert.Equal(t, []model.LogPlace{{Path: "src/tax.test.ts", Line: 7}}, got.Places)
}

func TestNamesAPytestFailureOnceWhenRoomIsShort(t *testing.T) {
	got := Cut(failed(repeat(40, "__________ test_%s __________\nE   assert 0")+repeat(40, "FAILED a.py::test_%s - AssertionError: the total of the cart is not the sum of its items")), 1600)
	for n := range 40 {
		assert.Contains(t, got.Text, "FAILED a.py::test_"+name(n)+" - ")
	}
	assert.Equal(t, 1, strings.Count(got.Text, "the sum of its items"))
}

func TestASecretIsNotCutInHalf(t *testing.T) {
	const address = " redis://:sesame"
	for _, start := range []string{
		"error: " + strings.Repeat("a", longestStored-len("error: "+address)),
		"error: " + strings.Repeat("\x1b[0m", 1000) + strings.Repeat("a", longestLine-4000-len("error: "+address)),
	} {
		text := Cut(start+address+"@cache\n", 2000).Text
		assert.Contains(t, text, "error: aaa")
		assert.NotContains(t, text, "sesame")
	}
}

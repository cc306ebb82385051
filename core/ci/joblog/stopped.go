package joblog

import (
	"slices"
	"strings"

	"copilot-review-reader/core/text"
)

// A false sign of stopping early costs one more sign-off, and a missed one lets untested code pass. So these lean to the first.
var (
	stopFlags = []string{
		"--bail", "--fail-fast", "-failfast", "--failfast", "--maxfail", "--exitfirst", "--max-failures", "--stop-on-", "--nxbail", "--halt-on-",
	}
	stopPhrases = []string{
		"stopping after", "stopped after", "stopped early", "stopping early", "stopping at", "stopped at the first", "aborting after", "aborted after",
		"too many errors", "too many failures", "bail out", "bailing", "fail fast", "fail-fast", "first failure", "skipping remaining",
		"did not run", "not run due to", "were not run", "was not run", "cancelling due to", "canceling due to", "during collection",
		"test failed, to rerun pass", "you can resume the build", "build stopped", "could not compile", "[build failed]", "[setup failed]", "panic: ",
	}
)

// givesUp reports whether a line of a failed step says that its tool stops at a failure, and leaves the rest undone.
func givesUp(content string, k kind) bool {
	content = strings.ToLower(content)
	if k == script || k == command || text.HasAnyPrefix(content, "> ", "$ ", "+ ") {
		words := strings.Fields(content)
		isStopFlag := func(word string) bool {
			return text.HasAnyPrefix(word, stopFlags...) && !strings.HasSuffix(word, "=false")
		}
		isShortFlag := func(word string) bool { return strings.HasPrefix(word, "-x") }
		return slices.ContainsFunc(words, isStopFlag) || strings.Contains(content, "pytest") && slices.ContainsFunc(words, isShortFlag)
	}
	return containsAny(content, stopPhrases...) && !strings.Contains(content, "no-fail-fast")
}

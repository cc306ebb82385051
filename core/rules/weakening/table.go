package weakening

import (
	"regexp"
	"sync"
)

// row is what we know of one language's usual test tools, or of a kind of file that runs them. Each pattern is matched
// against one line, without its indentation.
type row struct {
	files string
	// pool names what a unit is. A unit that is added makes up for one that is removed, within a pool.
	pool pool
	// unit starts a test or a step. name finds what that is called, on the same line or a later one. Without it, the line is the name.
	unit, name string
	// skip and focus are the marks by which a test does not run, or only some do.
	skip, focus string
	// comments are the marks that open and close a comment of several lines.
	comments [2]string
}

type pool int

const (
	tests pool = iota
	steps
	commands
)

const (
	// code is the start of a line, up to any string or comment.
	code   = "^[^'\"`/#]*"
	quoted = "(?:\"([^\"]*)\"|'([^']*)'|`([^`]*)`)"

	jsTest  = `(?:await )?(?:(?:t|Deno|QUnit)\.)?(?:it|test|specify)`
	jsBlock = `(?:await )?(?:(?:t|Deno|QUnit)\.)?(?:it|test|specify|describe|suite|context)`

	// condition stands in a skip that does not always apply.
	condition = `(?i)skip(If|Unless)|cfg_attr|@Disabled(On|If|For)|^(if|unless)\b| (if|unless) [^'"]*$|&&|[=!]=|\bskip: *[!a-z]\w*[.(]`

	ciFiles = `(^|/)(\.github/(workflows|actions)/.*|\.gitlab-ci|\.circleci/config|azure-pipelines.*|\.travis|bitbucket-pipelines)\.ya?ml$`
	// lenient makes a command pass whatever its tests do, or leaves tests out of it.
	lenient = `\b(test|tests|pytest|jest|vitest|mocha|rspec|tox|lint|check|verify)\b.*(\|\| *(true|:|exit 0|echo)|; *exit 0)|` +
		`--passWithNoTests|--testPathIgnorePatterns|--deselect\b|pytest.* (--ignore[= ]|-k ["']not )|-DskipTests|` +
		`-Dmaven\.test\.(skip|failure\.ignore)|gradlew? .*-x :?test|go test.* -skip\b|cargo test.* --skip\b`
)

var slashComments = [2]string{"/*", "*/"}

var table = []row{
	{ // Jest, Vitest, Mocha, Jasmine, AVA, Playwright, Cypress, Deno, QUnit and Node's own
		files: `(?i)([._-](test|spec|cy|e2e)|(^|/)(tests?|specs?|__tests__|e2e|cypress)/.*|(^|/)test)\.[cm]?[jt]sx?$`,
		unit:  `^[xf]?` + jsTest + `(\.(skip|only|todo|each|for|concurrent|serial|failing|fails|fixme|ignore|skipIf|runIf))*\s*[(` + "`]",
		name:  `^[xf]?` + jsBlock + `\b.*?\(\s*` + quoted + `|^` + quoted + `,$|^\]?\)\(` + quoted,
		skip: `^` + jsBlock + `(\.\w+)*\.(skip|skipIf|todo|fixme|failing|fails|ignore)\b|^x(it|test|specify|describe|context)\b\s*[(.]|` +
			code + `\b(t|this|ctx|context)\.(skip|todo)\(|^pending\(|^` + jsBlock + `\(.*\{.*\b(skip|todo|ignore): *[^f\s]`,
		focus:    `^` + jsBlock + `(\.\w+)*\.only\b|^f(it|describe)\(|^` + jsBlock + `\(.*\{.*\bonly: *true`,
		comments: slashComments,
	},
	{ // pytest and unittest
		files: `(^|/)(test[^/]*|[^/]*_tests?|conftest|tests?/.*)\.py$`,
		unit:  `^(async )?def test`,
		name:  `^(?:async )?(?:def|class) (\w+)`,
		skip: code + `\bmark\.(skip|skipif|xfail)\b|^@(unittest\.)?(skip|skipIf|skipUnless|expectedFailure)\b|` +
			code + `\b(pytest\.(skip|xfail)\(|self\.skipTest\(|raise (unittest\.)?SkipTest)|^__test__ *= *False|^collect_ignore`,
		comments: [2]string{`"""`, `"""`},
	},
	{ // testing, testify and Ginkgo
		files:    `_test\.go$`,
		unit:     `^func (\(.*\) )?(Test|Fuzz|Example)|^\w+\.Run\("|^[XPF]?It\(`,
		name:     `^func (?:\(.*?\) )?(\w+)|^(?:\w+\.Run|[XPF]?(?:It|Describe|Context))\(` + quoted,
		skip:     code + `(\b(t|tb|f|b|s|suite)|\.T\(\))\.Skip(f|Now)?\(|^[XP](It|Describe|Context)\(|^Skip\(|^//go:build ignore`,
		focus:    `^F(It|Describe|Context)\(`,
		comments: slashComments,
	},
	{ // cargo test, with Tokio, rstest and test-case
		files:    `\.rs$`,
		unit:     `^#\[((\w+::)*test|rstest|test_case)\b`,
		name:     `\bfn (\w+)`,
		skip:     `^(#\[test\] *)?#\[(ignore\b|cfg_attr\(.*\bignore\b|cfg\(any\(\)\))`,
		comments: slashComments,
	},
	{ // JUnit and TestNG, from Java or Kotlin
		files:    `(?i)(^|/)[^/]*(test|spec|it)[^/]*(/.*)?\.(java|kt)$`,
		unit:     `^(@\w+ +)*@([\w.]+\.)?(Test|ParameterizedTest|RepeatedTest|TestFactory)\b`,
		name:     "\\b(?:void|fun|class) +(?:(\\w+)|`([^`]*)`)",
		skip:     `^(@\w+ +)*@([\w.]+\.)?(Disabled\w*|Ignore)\b|^@Test\(.*enabled *= *false|` + code + `\b(assumeTrue\(false|assumeFalse\(true|new SkipException)`,
		comments: slashComments,
	},
	{ // RSpec and Minitest
		files: `(_(spec|test)|(^|/)test_[^/]*)\.rb$`,
		unit:  `^[xf]?(it|specify|scenario|example|test)( *[("'{]| do\b)|^def test_`,
		name:  `^(?:RSpec\.)?[xf]?(?:it|specify|scenario|example|test|describe|context|feature)\b *\(?` + quoted + `|^def (\w+)`,
		skip: `^(RSpec\.)?x(it|specify|scenario|example|describe|context|feature)\b|^(skip|pending)($|[( ]+["']|\(| (if|unless) )|` +
			`^(RSpec\.)?(it|specify|scenario|describe|context)\b.*, *(:(skip|pending)\b|(skip|pending): *[^f\s])`,
		focus:    `^(RSpec\.)?f(it|specify|scenario|example|describe|context)\b *[("'A-Z]|^focus\b|, *(:focus\b|focus: *true)`,
		comments: [2]string{"=begin", "=end"},
	},
	{ // xUnit, NUnit and MSTest
		files:    `(?i)(test|spec).*\.cs$`,
		unit:     `^\[(.*[,\[] *)?(Fact|Theory|Test|TestCase|TestMethod|DataTestMethod)[\](,]`,
		name:     `\b(?:void|Task|class) +(\w+)`,
		skip:     `^\[.*\b(Skip|Ignore) *=|^\[(.*[,\[] *)?(Ignore|Explicit)[\](,]|` + code + `\bAssert\.(Ignore|Inconclusive|Skip)\(`,
		comments: slashComments,
	},
	{
		files: ciFiles, pool: steps,
		unit: `^(- +)?(run|uses|script):|^(on:.*|- +)?\bpull_request\b`,
		skip: `^(- +)?(if: *["']?(\$\{\{ *)?(false\b|0 *$|.*&& *false\b)|(continue-on-error|continueOnError|allow_failure): *true|when: *(never|manual))`,
	},
	{ // a step can stay while its command goes
		files: ciFiles, pool: commands,
		unit: `^(- +)?(run: +)?(npm|npx|yarn|pnpm|bun|node|deno|go|cargo|dotnet|(\./)?mvnw?|(\./)?gradlew?|make|bundle|rake|python3?|uv|poetry|pytest|tox)( |$)`,
		skip: `^[^#]*(` + lenient + `)`,
	},
	{
		files: `(^|/)(package\.json|Makefile|justfile|tox\.ini|pytest\.ini|setup\.cfg|pyproject\.toml|pom\.xml|build\.gradle(\.kts)?|(jest|vitest)\.config\.\w+)$`,
		pool:  commands,
		skip: `^[^#]*(` + lenient + `)|^"test[^"]*": *"(true"|exit 0|echo [^&;]*"(,|$))|^addopts.*--ignore|testPathIgnorePatterns|` +
			`<(skipTests|testFailureIgnore)>true|^ignoreFailures *= *true`,
	},
}

// compiled holds the patterns that have been needed, as compiling them all would cost more than the rest of a status.
var compiled sync.Map

// find is FindStringSubmatch. The empty pattern matches nothing.
func find(pattern, line string) []string {
	if pattern == "" {
		return nil
	}
	known, isKnown := compiled.Load(pattern)
	if !isKnown {
		known = regexp.MustCompile(pattern)
		compiled.Store(pattern, known)
	}
	return known.(*regexp.Regexp).FindStringSubmatch(line)
}

package linemap_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

func lines(start, end int) text.Range { return text.Range{Start: start, End: end} }
func line(n int) text.Range           { return lines(n, n) }

func at(anchor model.Anchor, r text.Range) linemap.Placement {
	return linemap.Placement{Lines: r, Anchor: anchor}
}
func exact(r text.Range) linemap.Placement   { return at(model.Exact, r) }
func changed(r text.Range) linemap.Placement { return at(model.Changed, r) }
func deleted(n int) linemap.Placement        { return at(model.Deleted, line(n)) }
func unknown(r text.Range) linemap.Placement { return at(model.UnknownAnchor, r) }

type placements = map[text.Range]linemap.Placement

// Three functions of seven lines, with the blank one, that start and end alike.
const (
	load = "func load(path string) error {\n\tif err := readConfig(path); err != nil {\n\t\treturn err\n\t}\n\treturn nil\n}\n\n"
	save = "func save(db *Store) error {\n\tif err := db.FlushPending(); err != nil {\n\t\treturn err\n\t}\n\treturn nil\n}\n\n"
	ping = "func ping(host Address) error {\n\tif err := dialTimeout(host, 5); err != nil {\n\t\treturn err\n\t}\n\treturn nil\n}\n\n"
)

func TestMap(t *testing.T) {
	tests := []struct {
		name, old, current string
		want               placements
	}{
		{"equal texts", "}\n}\n", "}\n}\n", placements{line(2): exact(line(2))}},
		{"line ends and a byte order mark", "\uFEFFa\r\nb\r\n", "a\nb", placements{lines(1, 2): exact(lines(1, 2))}},
		{"outside the reviewed text", "a\nb\n", "a\nb\nc\n", placements{
			lines(2, 9): unknown(lines(2, 3)), {}: unknown(line(1)), lines(2, 1): unknown(line(2)),
		}},
		{"emptied file", load, "", placements{lines(2, 3): deleted(1)}},
		{"short lines", "a\nb\nc\nd\n", "x\na\nb\nd\n", placements{
			line(1): exact(line(2)), line(3): deleted(4), line(4): exact(line(4)),
		}},
		{"last line deleted", "first()\nsecond()\n", "first()\n", placements{line(2): deleted(1)}},
		{"function added above", load + save, ping + load + save, placements{
			line(3): exact(line(10)), line(5): exact(line(12)), line(6): exact(line(13)), lines(8, 13): exact(lines(15, 20)),
		}},
		{"function added between", load + save, load + ping + save, placements{
			line(5): exact(line(5)), line(6): exact(line(6)), line(12): exact(line(19)),
		}},
		{"middle function deleted", load + save + ping, load + ping, placements{
			line(5): exact(line(5)), line(6): exact(line(6)),
			line(10): deleted(8), line(12): deleted(8), line(13): deleted(8), lines(8, 13): deleted(8),
			line(19): exact(line(12)),
		}},
		{"first function deleted", load + save, save, placements{line(5): deleted(1), line(12): exact(line(5))}},
		{"last function deleted", load + save, load, placements{line(5): exact(line(5)), line(12): deleted(7)}},
		{"function moved", load + save + ping, save + ping + load, placements{
			lines(1, 6): exact(lines(15, 20)), line(3): exact(line(17)), line(5): exact(line(19)), line(6): exact(line(20)),
			line(12): exact(line(5)), line(20): exact(line(13)),
		}},
		{"function moved and edited", load + save + ping, save + ping + strings.ReplaceAll(load, "path", "filePath"), placements{
			line(1): changed(line(15)), line(2): changed(line(16)), lines(1, 6): changed(lines(15, 20)),
		}},
		{
			"annotated method deleted",
			"class A {\n  @Override\n  void start() {\n    engine.ignite();\n  }\n\n  @Override\n  void stop() {\n    brakes.apply();\n  }\n}\n",
			"class A {\n  @Override\n  void stop() {\n    brakes.apply();\n  }\n}\n",
			placements{line(2): deleted(2), line(7): exact(line(2)), line(10): exact(line(5))},
		},
		{
			"call deleted with its check",
			"func f() {\n\ta, err := open()\n\tif err != nil {\n\t\treturn\n\t}\n\tb, err := parse(a)\n\tif err != nil {\n\t\treturn\n\t}\n\tfinish()\n}\n",
			"func f() {\n\ta, err := open()\n\tif err != nil {\n\t\treturn\n\t}\n\tfinish()\n}\n",
			placements{lines(3, 5): exact(lines(3, 5)), lines(7, 9): deleted(6)},
		},
		{
			"wrapped in a condition",
			"func f() {\n\tfor range jobs {\n\t\tprocess()\n\t}\n}\n",
			"func f() {\n\tif enabled {\n\t\tfor range jobs {\n\t\t\tprocess()\n\t\t}\n\t}\n}\n",
			placements{line(3): changed(line(4)), line(4): changed(line(5)), line(5): exact(line(7))},
		},
		{
			"wrapped in an equal line",
			"void f() {\n  try {\n    socket.connect();\n  } catch (IOException e) {\n  }\n}\n",
			"void f() {\n  try {\n    lock();\n    try {\n      socket.connect();\n    } catch (IOException e) {\n    }\n  } finally {\n  }\n}\n",
			placements{line(2): changed(line(4)), line(5): changed(line(7))},
		},
		{
			"neighbours edited",
			"price := base * rate\ntotal += price\nlog(price, base)\n",
			"// sum\nprice := base * taxRate\ntotal += price\nlog(price, base, now)\n",
			placements{line(1): changed(line(2)), line(2): exact(line(3)), lines(1, 3): changed(lines(2, 4))},
		},
		{
			"repeated lines under an edited one",
			"run(\n\t['list'],\n\tcapture=True,\n\tcheck=False,\n)\nreportSessions()\nrun(\n\t['kill'],\n\tcapture=True,\n\tcheck=False,\n)\n",
			"run(\n\tcommand,\n\tcapture=True,\n\tcheck=False,\n)\nreportSessions()\nrun(\n\t['kill'],\n\tcapture=True,\n\tcheck=False,\n)\n",
			placements{line(4): exact(line(4))},
		},
		{"closer edited", load, strings.Replace(load, "\t}\n", "\t} // the file is read\n\tcount++\n", 1), placements{line(4): changed(line(4))}},
		{
			"lines swapped",
			"begin()\nwidth = 10\nheight = 20\nfinish()\n", "begin()\nheight = 20\nwidth = 10\nfinish()\n",
			placements{line(2): exact(line(3)), line(3): exact(line(2)), lines(2, 3): changed(lines(2, 3))},
		},
		{
			"similar lines all edited, and one deleted",
			"cfg.host = env.host\ncfg.port = env.port\ncfg.user = env.user\n", "conf.host = env.host\nconf.user = env.user\n",
			placements{line(1): changed(line(1)), line(2): deleted(2), line(3): changed(line(2))},
		},
		{
			"replaced by unrelated lines",
			"prepare()\ncache.evict(oldest)\nfinish()\n", "prepare()\n// Nothing to do\n// any more\nfinish()\n",
			placements{line(2): deleted(2)},
		},
		{
			"split",
			"a()\nsend(user, subject, body)\nb()\n", "a()\nsend(\n\tuser,\n\tsubject,\n\tbody,\n)\nb()\n",
			placements{line(2): changed(lines(2, 6)), line(3): exact(line(7))},
		},
		{
			"joined",
			"a()\nsend(\n\tuser,\n\tsubject,\n\tbody,\n)\nb()\n", "a()\nsend(user, subject, body)\nb()\n",
			placements{line(4): changed(line(2)), lines(2, 6): changed(line(2))},
		},
		{
			"lines inserted in a range",
			load, strings.Replace(load, "\t\treturn err", "\t\tlog.Print(err)\n\t\tretries++\n\t\treturn err", 1),
			placements{lines(2, 4): changed(lines(2, 6)), line(3): exact(line(5))},
		},
		{
			"one line of a range moved far",
			"importSettings()\nvalidateSettings()\napplySettingsEverywhere()\n" + load,
			"importSettings()\nvalidateSettings()\n" + load + "applySettingsEverywhere()\n",
			placements{lines(1, 3): changed(lines(1, 2)), line(3): exact(line(10))},
		},
		{
			"edited in place, and copied elsewhere",
			"openConnection()\nsetTimeout(connection, 30)\nsendGreeting()\n" + load,
			"openConnection()\nsetTimeout(connection, 60)\nsendGreeting()\n" + load + "setTimeout(connection, 30)\n",
			placements{line(2): changed(line(2))},
		},
		{
			"text without spaces",
			"标题\n请在提交之前运行全部测试\n结束\n", "标题\n新增的一行\n请在合并之前运行全部测试\n结束\n",
			placements{line(2): changed(line(3))},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			mapper := linemap.NewTarget(text.Lines(test.current)).From(text.Lines(test.old))
			for r, want := range test.want {
				assert.Equal(t, want, mapper.Map(r), "lines %v", r)
			}
		})
	}
}

func TestLookAlikesAreNotExact(t *testing.T) {
	const block = "if stale {\n\trefreshTokens()\n}\n"
	tests := []struct {
		name, old, current string
		ranges             []text.Range
	}{
		{"duplicate line removed", "a()\nflushBuffers()\nflushBuffers()\nb()\n", "a()\nflushBuffers()\nb()\n",
			[]text.Range{line(2), line(3), lines(1, 2), lines(3, 4)}},
		{"duplicate removed with the line above", "p()\na()\nflushBuffers()\nflushBuffers()\nb()\n", "p()\nflushBuffers()\nb()\n",
			[]text.Range{line(3), line(4)}},
		{"duplicate removed between edits", "a(1)\nflushBuffers()\nflushBuffers()\nb(1)\n", "a(2)\nflushBuffers()\nb(2)\n",
			[]text.Range{line(2), line(3)}},
		{"duplicate block removed", "a()\n\n" + block + block + "b()\n", "a()\n\n" + block + "b()\n",
			[]text.Range{lines(3, 5), lines(6, 8), line(4), line(7)}},
		{"duplicate function removed", load + load + save, load + save,
			[]text.Range{lines(1, 6), lines(8, 13), line(2), line(9)}},
		{"duplicate blank line removed", "a()\n\n\nb()\n", "a()\n\nb()\n", []text.Range{line(2), line(3)}},
		{"line doubled", "a()\nflushBuffers()\nb()\n", "a()\nflushBuffers()\nflushBuffers()\nb()\n", []text.Range{line(2)}},
		{"function replaced by another", load + save, load + "func tick(clock Clock) error {\n\tclock.Advance()\n\treturn nil\n}\n",
			[]text.Range{line(12), line(13)}},
		{"the only return, in another function",
			"func a() error {\n\tprepare()\n\treturn nil\n}\n\nvar limit = 10\n", "var limit = 10\n\nfunc other(x int) *T {\n\tx++\n\treturn nil\n}\n",
			[]text.Range{line(3), line(4)}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			mapper := linemap.NewTarget(text.Lines(test.current)).From(text.Lines(test.old))
			for _, r := range test.ranges {
				assert.NotEqual(t, model.Exact, mapper.Map(r).Anchor, "lines %v", r)
			}
		})
	}
}

func generate(count int, lineAt func(n int) string) []string {
	generated := make([]string, count)
	for n := range generated {
		generated[n] = lineAt(n)
	}
	return generated
}

// A plain diff gives up long before this many edits.
func TestMapFollowsHundredsOfInsertions(t *testing.T) {
	const size, every = 6000, 20
	texts := map[string]func(n int) string{
		"unique lines":   func(n int) string { return fmt.Sprintf("value%d := compute(%d)", n, n) },
		"repeated lines": func(n int) string { return fmt.Sprintf("push(%d)", (n*n/7+n/13)%41) },
		"periodic lines": func(n int) string { return fmt.Sprintf("push(%d)", n%7) },
	}
	for name, lineAt := range texts {
		t.Run(name, func(t *testing.T) {
			old := generate(size, lineAt)
			var current []string
			for chunk := range slices.Chunk(old, every) {
				current = append(append(current, "// inserted"), chunk...)
			}
			mapper := linemap.NewTarget(current).From(old)
			for n := every / 2; n < size; n += every {
				if !assert.Equal(t, exact(line(n+n/every+1)), mapper.Map(line(n))) {
					break
				}
			}
		})
	}
}

func TestMapFollowsARenameOnEveryLineOfALargeFile(t *testing.T) {
	const size = 12000
	old := generate(size, func(n int) string { return fmt.Sprintf("registry.add(%d, handler%d)", n, n*3) })
	current := append([]string{"// header"}, generate(size, func(n int) string { return fmt.Sprintf("routes.add(%d, handler%d)", n, n*3) })...)
	mapper := linemap.NewTarget(current).From(old)
	for n := 1; n <= size; n += 97 {
		assert.Equal(t, changed(line(n+1)), mapper.Map(line(n)))
	}
}

func TestMapComparesTheWholeOfAHugeLine(t *testing.T) {
	huge := strings.Repeat("call(argument); ", 1<<16)
	mapper := linemap.NewTarget([]string{"added", huge + "a", huge + "c"}).From([]string{huge + "a", huge + "b"})
	assert.Equal(t, exact(line(2)), mapper.Map(line(1)))
	assert.Equal(t, changed(line(3)), mapper.Map(line(2)))
}

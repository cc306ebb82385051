package linemap_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

func TestAFunctionIsDeletedIfOtherCodeHasTakenItsPlace(t *testing.T) {
	const helper = "func newServer(t *testing.T, name string) *Server {\n\ts, err := Start(name)\n\tif err != nil {\n\t\tt.Fatal(err)\n\t}\n\treturn s\n}\n"
	for name, c := range map[string]struct {
		above, old, now string
		isDeleted       bool
	}{
		"Go": {load, helper, "func TestRetryStops(t *testing.T) {\n\tgot, err := Retry(3)\n\tif err != nil {\n\t\tt.Fatal(err)\n\t}\n\tcheck(t, got)\n}\n", true},
		"Rust": {
			"use std::fmt;\n\n", "fn describe(config: &Config) -> String {\n    let mut out = String::new();\n    for entry in config.entries() {\n        out.push_str(&entry.name);\n    }\n    out\n}\n",
			"#[cfg(test)]\nmod tests {\n    #[test]\n    fn parses_empty() {\n        let config = parse(\"\");\n        assert!(config.entries().is_empty());\n    }\n}\n", true,
		},
		"Python": {
			"import os\n\n\n", "def _normalise(value):\n    if value is None:\n        return \"\"\n    return str(value).strip()\n",
			"def test_load_value(tmp_path):\n    value = load(__file__)\n    assert value is not None\n", true,
		},
		"a method": {
			"class Shop {\n    int count;\n\n", "    private String describe(Order order) {\n        String name = order.getName();\n        return name.trim();\n    }\n",
			"    @Test\n    void rejectsEmpty() {\n        Order order = new Order();\n        assertThrows(Exception.class, () -> submit(order));\n    }\n", true,
		},
		"renamed":   {load, helper, "func startService(t *testing.T, name string) *Server {\n\ts, err := Start(name)\n\trequire.NoError(t, err)\n\treturn s\n}\n", false},
		"rewritten": {load, helper, "func newServer(options ...Option) Handler {\n\ts := build(options)\n\treturn s.handler\n}\n", false},
		"a call in a function": {
			"func run() {\n\tsetUp()\n\n", "\twithLock(func() {\n\t\tflush(queue)\n\t})\n", "\tgroup.Go(func() {\n\t\tdrain(queue)\n\t})\n", false,
		},
	} {
		old, first := text.Lines(c.above+c.old), len(text.Lines(c.above))+1
		mapper := linemap.NewTarget(text.Lines(c.above + c.now)).From(old)
		for _, r := range []text.Range{line(first), line(first + 1), lines(first, len(old))} {
			assert.Equal(t, c.isDeleted, mapper.Map(r).Anchor == model.Deleted, "%s at %v", name, r)
		}
	}
}

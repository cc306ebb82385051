package rawjson

import (
	"encoding/json"
	"strings"
	"testing"
)

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		``, ` `, `{}`, ` [ ] `, `{"a":[1,-2.5E+3,true,null,{"b":"\u00e9\n\""}]}`, `{"a":1,}`, `[1,]`, `[,1]`, `[1 2]`, `{"a" 1}`, `{1:1}`, `{"a":}`, `[1}`,
		`"\x"`, `"\u12g4"`, `"\u12`, `"a\`, "\"\n\"", `"a`, `01`, `1.`, `-`, `tru`, `nullx`, `{} {}`, "{}\x00", `{"a":[1`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		_, err := Parse(source)
		if want := json.Valid([]byte(source)); (err == nil) != want && err != errTooDeep {
			t.Errorf("Parse(%q) gives %v, but valid is %v", source, err, want)
		}
		var walk func(s *Scanner)
		walk = func(s *Scanner) { s.Members(func(string) { s.Items(func() { walk(s) }) }) }
		if walked := Scan(source, walk); walked != err {
			t.Errorf("walking %q gives %v, and Parse %v", source, walked, err)
		}
	})
}

func TestDepth(t *testing.T) {
	for depth, want := range map[int]error{maxDepth: nil, maxDepth + 1: errTooDeep, 1e6: errTooDeep} {
		if _, err := Parse(strings.Repeat("[", depth) + strings.Repeat("]", depth)); err != want {
			t.Errorf("depth %d gives %v", depth, err)
		}
	}
}

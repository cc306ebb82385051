package secrets

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// Made-up secrets are put together here, so that no scanner takes this file for a leak.
var pieces = strings.NewReplacer("<16>", "q7Zk2LmP"+"9xWv4Rt8", "<gh>", "gh", "<jwt>", "ey"+"JhbGciOi")

func TestHides(t *testing.T) {
	for text, want := range map[string]string{
		"Bad token <gh>p_short here":        "Bad token [hidden] here",
		"(<gh>s_12_abc.def.ghi)":            "([hidden])",
		"a%3A<gh>o_<16>":                    "a%[hidden]",
		"github_pat_<16>":                   "[hidden]",
		"glpat-<16> AKIA<16>":               "[hidden] [hidden]",
		"npm_" + strings.Repeat("Ab", 14):   "[hidden]",
		"<jwt><16>.abc.def, then":           "[hidden], then",
		"key <16><16>.":                     "key [hidden].",
		"<16>+<16>/ab==":                    "[hidden]==",
		"tid=abc, then":                     "[hidden], then",
		`"token=tid=a;ol=b,c;mac=d" failed`: `"token=[hidden]" failed`,
		"%20tid=a;exp=1":                    "%[hidden]",

		strings.Repeat("folder/", 30) + "<16>/<16>": strings.Repeat("folder/", 29) + "[hidden]",

		"'https://me:word@a.example/x@v1'": "'https://[hidden]@a.example/x@v1'",
		"https://word@a.example":           "https://[hidden]@a.example",
		"https://:word@a.example":          "https://[hidden]@a.example",
		"https://me:w@(o&rd@a.example/x":   "https://[hidden]@a.example/x",
		"https://me:wo/rd@a.example/x":     "https://[hidden]@a.example/x",
		"https://a.example/?sig=<16>&x=1":  "https://a.example/?sig=[hidden]&x=1",

		"BEARER abc failed":             "BEARER [hidden] failed",
		`bearer "+a/b="`:                `bearer "+[hidden]"`,
		"Authorization: Basic <16>":     "Authorization: Basic [hidden]",
		"--password abcdefghijklmnop":   "--password [hidden]",
		"API_KEY=abcdef":                "API_KEY=[hidden]",
		`{"password": "abcdefg1"}`:      `{"password": "[hidden]"}`,
		"a1.token:abcdefgh secret:<16>": "a1.token:abcdefgh secret:[hidden]",
	} {
		assert.Equal(t, want, Hide(pieces.Replace(text)), text)
	}
}

func TestLeavesOrdinaryMessages(t *testing.T) {
	for _, text := range []string{
		"", "Unexpected token: identifier", "token == expected1", "Token::Number123", "API_KEY=unset", "the secret 12345678",
		"--- FAIL: TestHTTP2ServerClosesIdleConnectionsAfter30Seconds", "at 9a62e8d2257e5914a98a66a1ac3722f9b636cbaf",
		"ssh://git@a.example/x", "https://a.example/@scope/name", "http://localhost:8080/name@1.2", "https://a.example by me@b.example",
		`{"url":"https://a.example","by":"me@b.example"}`,
		"Bearer token is missing", `Bearer realm="a"`, "`Bearer ${key}`", `"Bearer " + key`, "Bearer ***", "auth/bearer/index.js",
		"requestid=42", "highp_vec3", "npm_config_fetch_retry_maxtimeout_ms", "ASIAN_MARKETS",
	} {
		assert.Equal(t, text, Hide(text))
	}
}

// A filter that read the rest again at each word would not finish these.
func TestLongRuns(t *testing.T) {
	for _, unit := range []string{"a.", "a/", "token:", "atid=", "://a:b/", " ", "+"} {
		text := strings.Repeat(unit, 1<<20/len(unit))
		assert.True(t, Hide(text) == text, unit)
	}
}

package redact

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
		`{\"signature\":\"abcdefg1\"}`:  `{\"signature\":\"[hidden]"}`,
		"API_KEY=abcdef":                "API_KEY=[hidden]",
		`{"password": "abcdefg1"}`:      `{"password": "[hidden]"}`,
		"a1.token:abcdefgh secret:<16>": "a1.token:abcdefgh secret:[hidden]",
	} {
		assert.Equal(t, want, hideSecrets(pieces.Replace(text)), text)
	}
}

// Each password is between « and ».
func TestHidesPasswords(t *testing.T) {
	for _, text := range []string{
		`{\"token\":\"«sesame»\",\"id\":\"public\"}`, `"{\\\"client_secret\\\": \\\"«open sesame»\\\"}"`, `{"accessToken":"«sesame»"}`, `{'password': '«hunter2»'}`,
		`{\"Authorization\":\"«Basic c2VzYW1l»\"}`, `&quot;api_key&quot;:&quot;«sesame»&quot;`, `\u0022token\u0022:\u0022«sesame»\u0022`,
		`{\"token\":\"«cut off` + "»\nnext",

		"redis://«:sesame»@cache:6379", "amqp://«guest:p@ss»@queue",

		"DB_PASS=«sesame» make", "export DB_PASS='«open sesame»'", `DB_PASSWORD="«open sesame»" make`, "MYSQL_PWD=«!se&sa(me)»", "SMTP_PW=«$3same»",
		"SSHPASS=«1234»", "GPG_PASSPHRASE=«sesame»", "dbPass=«sesame»&a=b", "Server=db;Pwd=«sesame»;Port=1", "-Dmail.pass=«sesame»", "--pass=«sesame»",
		`API_TOKEN="«sesame»"`, "SECRET_KEY_BASE=«0a1b2c3d4e»", "DB_PASSWORD_PROD=«sesame123»", "DB_PASS: «sesame123»", `"db_pass": "«sesame1»"`,
		`DB_PASS="«sesame»` + "\nnext", "DB_PASS=«sesame»\nnext",

		"curl -u deploy:«sesame» https://a.example", "curl -sSfu deploy:«1234»", "curl -udeploy:«sesame»", "curl --user='me@a.example:«open sesame»'",
		`curl --proxy-user "me:«se:sa@me»"`, "curl -u :«sesame»", "  -u deploy:«sesame» \\", "docker run a curl -u deploy:«sesame»", "http --auth me:«sesame»",
		"mysql -u root -p«sesame» shop", "/usr/bin/mysqldump -p'«open sesame»'", "docker login -u me -p «sesame» a.example", "sshpass -p «sesame» ssh -p 22",
		"redis-cli -h cache -a «sesame» ping", "sqlcmd -U sa -P «sesame»", "helm repo add a --password «sesame1»", "keytool -storepass «sesame1»",
		"deploy --api-key «0a1b2c3d»",
	} {
		before, rest, _ := strings.Cut(text, "«")
		password, after, _ := strings.Cut(rest, "»")
		want := before + "[hidden]" + after
		assert.Equal(t, want, hideSecrets(before+password+after))
		assert.Equal(t, want, hideSecrets(want), "a second pass")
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

		`{\"token\":\"***\",\"sort_key\":\"name\",\"tokens\":\"many\"}`,

		"PWD=/home/runner/work", `OLDPWD=D:\a\shop`, "GIT_ASKPASS=/bin/echo", "bypass=always", "PASS=1234 FAIL=2", "first_pass=true", "pass==expected",
		"--- PASS: Test404Page (0.00s)", "PASS src/cart2.test.js", "PASS: test_utf8_names", "pwd: /tmp/build123", "pass_rate=0.95", "tests_pass=97.5%",
		"DB_PASS=***", "DB_PASS=$DB_PASS", `DB_PASS="${{ secrets.DB }}"`, "DB_PASS=<password>", "DB_PASS= make", `DB_PASS=""`, "DB_PASS: unbound variable",
		"PASSWORD_FILE=/run/secrets/db1", "SECRET_NAME=shop-prod-2026", "TOKEN_URL=https://a1.example", "--password requires an argument", "--password --user2",
		"docker run -u 1000:1000 a", "docker exec --user www-data:staff a", "git push -u origin main:main", "jest -u cart.test.js:12", "chown -R me:staff .",
		"curl -u $USER:$TOKEN", "curl -u deploy:***", "curl -u deploy https://a.example", "sqlmap -u https://a.example", "sort -u a.txt", `diff -u C:\a b`,
		"mysql -u root -p shop", "mysql -P3306 --port=3306", "mysql a; mkdir -p build", "docker login a\nmkdir -p build", "redis-cli ping && ls -a build",
		"docker run --name mysql -p3306:3306", "cargo test login -p shop",
	} {
		assert.Equal(t, text, hideSecrets(text))
	}
}

func TestProseLosesOnlyWhatIsNoWord(t *testing.T) {
	for _, text := range []string{
		"Fix Bearer parsing", "Add the Bearer OAuth2 flow", "Bearer AuthenticationHandler", "fix: token invalidation-on-logout",
		"sort_key=created_at", "cache_key=user_v2", "page_token=next_page", "signature=sha256sum",
	} {
		assert.Equal(t, text, hideSecretsInProse(text))
		assert.NotEqual(t, text, hideSecrets(text))
	}
	for _, text := range []string{"Bearer <16>", "sort_key=0a1b2c3d", "api_key=40517283", "<gh>p_<16>", "DB_PASS=sesame", "https://me:word@a.example"} {
		assert.Equal(t, hideSecrets(pieces.Replace(text)), hideSecretsInProse(pieces.Replace(text)))
		assert.Contains(t, hideSecretsInProse(pieces.Replace(text)), "[hidden]")
	}
}

// A filter that read the rest again at each word would not finish these.
func TestLongRunsOfSecrets(t *testing.T) {
	for _, unit := range []string{"a.", "a/", "token:", "atid=", "://a:b/", " ", "+", "-u a ", "a_pass:", "PASS=1;", "SECRET_A=", "PWD=/", "mysql -p "} {
		text := strings.Repeat(unit, 1<<20/len(unit))
		assert.True(t, hideSecrets(text) == text, unit)
	}
	words := strings.Repeat("a_key=", 1<<18)
	assert.True(t, hideSecretsInProse(words) == words)
}

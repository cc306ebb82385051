package redact

import (
	"cmp"
	"slices"
	"strings"

	"copilot-review-reader/core/text"
)

// A password can have any form, so only the name or the flag before it gives it away.

type span struct{ start, end int }

const (
	// These bound what each word makes the scanner read.
	longestName     = 64
	longestPassword = 200
	longestValue    = 4096
)

// commands holds the flag that takes a password in each. Those with none say whose "-u" or "login" follows, or end another's flags.
var commands = map[string]string{
	"mysql": "-p", "mysqldump": "-p", "mysqladmin": "-p", "mariadb": "-p", "mongo": "-p", "mongosh": "-p", "sshpass": "-p", "login": "-p",
	"redis-cli": "-a", "sqlcmd": "-P", "curl": "", "docker": "", "podman": "", "helm": "", "az": "", "oc": "", "ssh": "",
}

var (
	passwordNames = []string{"password", "passwd", "passphrase", "pass", "pwd", "_pw", "-pw"}
	lookAlikes    = []string{"bypass", "askpass", "compass", "multipass", "subpass", "renderpass"}
	// What a name that goes on after "SECRET_" or "TOKEN_" may hold instead.
	aboutSecrets = []string{"NAME", "ID", "ARN", "FILE", "PATH", "DIR", "URL", "VERSION", "AT", "EXPIRY"}
	placeholders = []string{"true", "false", "null", "none", "undefined", "unset", "empty"}
)

func (s *scanner) endOfPassword(i int) int {
	if i < s.password.start {
		return 0
	}
	return s.password.end
}

// lookForPassword notes the password that the word at i announces, if it does.
func (s *scanner) lookForPassword(i, wordEnd int) {
	word := s.text[i:wordEnd]
	if word == "" {
		if b := s.text[i]; b == '\n' || b == ';' || b == '|' || strings.HasPrefix(s.text[i:], "&&") {
			s.command = ""
		}
		return
	}
	if i < s.password.end {
		return
	}
	// "login" is a command only after another, as in "docker login".
	if _, isCommand := commands[word]; isCommand && (word != "login" || s.command != "") {
		s.command = word
	}
	var found span
	if word[0] == '-' && (i == 0 || s.text[i-1] <= ' ') {
		found = s.afterFlag(i, word)
	}
	if found.end == 0 && len(word) <= longestName {
		found = cmp.Or(s.inPair(word, wordEnd), s.afterName(word, wordEnd))
	}
	if !isPlaceholder(s.of(found)) {
		s.password = found
	}
}

func (s *scanner) of(value span) string { return s.text[value.start:value.end] }

// valueAt is what stands in quotes at i, or else the bytes that fit.
func (s *scanner) valueAt(i int, fits func(byte) bool) span {
	near := s.text[:min(len(s.text), i+longestPassword)]
	if i < len(near) && (near[i] == '"' || near[i] == '\'') {
		quote := near[i]
		i++
		fits = func(b byte) bool { return b != quote && b != '\n' }
	}
	return span{i, text.Skip(near, i, fits)}
}

// quotes are the ways to write one in JSON. In a string that is in another's, each has more backslashes.
var quotes = []string{`"`, `'`, `\"`, `\\"`, `\\\"`, `\\\\\\\"`, `\u0022`, `&quot;`}

// secretNames end the names whose value in JSON is a secret whatever it looks like.
var secretNames = []string{"token", "secret", "apikey", "api_key", "api-key", "access_key", "accesskey", "private_key", "privatekey", "authorization"}

// inPair knows a name and a value that are both in quotes: `"token":"…"`, or in a log's escaped JSON `\"token\":\"…\"`.
func (s *scanner) inPair(name string, end int) span {
	near := s.text[:min(len(s.text), end+longestValue)]
	i := slices.IndexFunc(quotes, func(quote string) bool { return strings.HasPrefix(near[end:], quote) })
	if i < 0 || s.isProse {
		return span{}
	}
	lower, quote := strings.ToLower(name), quotes[i]
	afterColon, isMapped := strings.CutPrefix(strings.TrimLeft(near[end+len(quote):], " "), ":")
	rest, isQuoted := strings.CutPrefix(strings.TrimLeft(afterColon, " "), quote)
	isSecret := hasAny(strings.HasSuffix, lower, secretNames) || isPasswordName(lower) && lower != "pass" && lower != "pwd"
	if !isMapped || !isQuoted || !isSecret {
		return span{}
	}
	value, _, _ := strings.Cut(rest, quote)
	value, _, _ = strings.Cut(value, "\n")
	start := len(near) - len(rest)
	if len(value) < 4 {
		return span{}
	}
	return span{start, start + len(value)}
}

// afterName knows "DB_PASS=…", "Pwd=…;" and `"db_pass": "…"`.
func (s *scanner) afterName(name string, end int) span {
	rest := s.text[end:]
	isAssigned := strings.HasPrefix(rest, "=") && !strings.HasPrefix(rest, "==")
	afterColon, isMapped := strings.CutPrefix(strings.TrimPrefix(rest, `"`), ": ")
	if !isAssigned && !isMapped {
		return span{}
	}
	lower := strings.ToLower(name)
	if isMapped {
		// "PASS: test_utf8" is a test's result.
		if !isPasswordName(lower) || lower == "pass" || lower == "pwd" {
			return span{}
		}
		return s.ifMadeUp(s.valueAt(len(s.text)-len(afterColon), isPairByte))
	}

	isVariable := name == strings.ToUpper(name)
	fits := isPairByte
	if isVariable {
		fits = isArgumentByte
	}
	switch {
	case isPasswordName(lower):
		value := s.valueAt(end+1, fits)
		if len(s.of(value)) >= 4 && !isCountOrFolder(lower, s.of(value)) {
			return value
		}
	case isVariable && hasAny(strings.HasSuffix, lower, []string{"token", "secret", "api_key"}):
		if value := s.valueAt(end+1, fits); len(s.of(value)) >= 6 {
			return value
		}
	case isVariable && isSecretVariable(name):
		return s.ifMadeUp(s.valueAt(end+1, fits))
	}
	return span{}
}

func isPasswordName(lower string) bool {
	return hasAny(strings.HasSuffix, lower, passwordNames) && !hasAny(strings.HasSuffix, lower, lookAlikes)
}

// isCountOrFolder knows "PASS=1234", "tests_pass=97.5%" and "PWD=/home".
func isCountOrFolder(lower, value string) bool {
	if lower == "pass" || strings.Contains(lower, "test") {
		return text.IsDigit(value[0]) && (len(value) == text.Skip(value, 0, text.IsDigit) || !text.IsAlnum(value[text.Skip(value, 0, text.IsDigit)]))
	}
	return (lower == "pwd" || lower == "oldpwd") && strings.ContainsAny(value, `/\`)
}

// isSecretVariable knows SECRET_KEY_BASE and DB_PASSWORD_PROD.
func isSecretVariable(name string) bool {
	parts := strings.Split(name, "_")
	isSecret := func(part string) bool { return part == "SECRET" || part == "PASSWORD" || part == "TOKEN" }
	return slices.ContainsFunc(parts, isSecret) && !slices.Contains(aboutSecrets, parts[len(parts)-1])
}

// afterFlag knows "--password …", "curl -u me:…" and the flags of commands.
func (s *scanner) afterFlag(i int, flag string) span {
	end := i + len(flag)
	var next span
	if strings.HasPrefix(s.text[end:], " ") || strings.HasPrefix(s.text[end:], "=") {
		next = s.valueAt(end+1, isArgumentByte)
	}
	isLong, isCurls := strings.HasPrefix(flag, "--"), s.command == "curl"
	ownFlag := commands[s.command]
	switch {
	case flag == "-u", flag == "--user", flag == "--proxy-user", flag == "--auth":
		return s.afterUser(next)
	case isCurls && strings.HasPrefix(flag, "-u"):
		return s.afterUser(s.valueAt(i+len("-u"), isArgumentByte))
	case isCurls && !isLong && (flag == "-U" || strings.HasSuffix(flag, "u")):
		return s.afterUser(next)
	case (strings.HasPrefix(s.command, "mysql") || s.command == "mariadb") && strings.HasPrefix(flag, ownFlag):
		// After a space, MySQL takes the name of a database. "-p3306:3306" is for its container.
		if value := s.valueAt(i+len(ownFlag), isArgumentByte); !isPorts(s.of(value)) {
			return value
		}
	case strings.HasPrefix(s.of(next), "-"):
	case flag == ownFlag && !isPorts(s.of(next)):
		return next
	case isPasswordName(lowerEnd(flag)), isLong && hasAny(strings.HasSuffix, lowerEnd(flag), []string{"token", "secret", "api-key", "access-key"}):
		return s.ifMadeUp(next)
	}
	return span{}
}

// afterUser takes "user:password". Without curl, that may also be a user and a group, a file and a line, or a URL.
func (s *scanner) afterUser(login span) span {
	user, password, _ := strings.Cut(s.of(login), ":")
	isDockers := s.command == "docker" || s.command == "podman"
	isOther := isDockers || len(user) == 1 || text.Skip(password, 0, text.IsDigit) == len(password)
	if strings.HasPrefix(password, "//") || isOther && s.command != "curl" {
		return span{}
	}
	return span{login.end - len(password), login.end}
}

func isPorts(value string) bool {
	return strings.Contains(value, ":") && strings.Trim(value, "0123456789.:") == ""
}

// ifMadeUp is for a place where prose may stand too, as in "--password requires an argument".
func (s *scanner) ifMadeUp(value span) span {
	text := s.of(value)
	if len(text) < 6 || !strings.ContainsAny(text, "0123456789") || strings.Contains(text, " ") || text[0] == '/' {
		return span{}
	}
	return value
}

// isPlaceholder knows what stands for a password: "***", "$DB_PASS", "${{ secrets.DB }}", "<password>" and our own mark.
func isPlaceholder(value string) bool {
	if name, isVariable := strings.CutPrefix(value, "$"); isVariable && name != "" {
		return name[0] == '{' || name[0] == '(' || !text.IsDigit(name[0]) && text.Skip(name, 0, isWordByte) == len(name) && !isMixed(name)
	}
	isBracketed := strings.HasPrefix(value, "<") && strings.HasSuffix(value, ">") || strings.HasPrefix(value, "[hidden")
	return strings.Trim(value, "*") == "" || isBracketed || slices.Contains(placeholders, strings.ToLower(value))
}

func isMixed(name string) bool { return name != strings.ToUpper(name) && name != strings.ToLower(name) }

func isArgumentByte(b byte) bool { return isFieldByte(b) && b != '\'' && b != '`' }
func isPairByte(b byte) bool     { return isArgumentByte(b) && strings.IndexByte("&;,)}", b) < 0 }

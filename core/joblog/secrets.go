package joblog

import "strings"

const hidden = "[hidden]"

func isTokenByte(b byte) bool { return isAlnum(b) || b == '_' || b == '-' }

func isValueByte(b byte) bool { return b > ' ' && !strings.ContainsRune("\"'`&,<>()[]{}", rune(b)) }

// hideSecrets hides what looks like a token. The runner masks only the secrets that it was told of.
func hideSecrets(text string) string {
	var out strings.Builder
	for i := 0; i < len(text); {
		end := skip(text, i, isTokenByte)
		if end == i {
			out.WriteByte(text[i])
			i++
			continue
		}
		word, valueEnd := text[i:end], skip(text, i, isValueByte)
		switch {
		case strings.HasSuffix(text[:i], "://") && hasPassword(text[i:valueEnd]):
			word, end = hidden, i+strings.IndexByte(text[i:], '@')
		case len(word) >= 20 && hasAnyPrefix(word, "eyJ"), word == "tid" && strings.HasPrefix(text[end:], "="),
			isNamedSecret(text[:i], text[i:valueEnd]):
			word, end = hidden, valueEnd
		case isToken(word):
			word = hidden
		default:
			if encoded := skip(text, i, func(b byte) bool { return isAlnum(b) || b == '+' || b == '/' }); isRandom(text[i:encoded]) {
				word, end = hidden, encoded
			}
		}
		out.WriteString(word)
		i = end
	}
	return out.String()
}

func hasPassword(address string) bool {
	host, _, _ := strings.Cut(address, "/")
	return strings.Contains(host, "@") && !strings.HasPrefix(host, "git@")
}

func isToken(word string) bool {
	if len(word) < 12 {
		return false
	}
	return containsAny(word, "ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "xoxb-", "xoxp-", "sk_live_", "pypi-AgE") ||
		len(word) >= 20 && hasAnyPrefix(word, "AKIA", "ASIA", "AIza") ||
		len(word) >= 32 && hasAnyPrefix(word, "npm_", "sk-", "hf_", "dckr_") && word != strings.ToLower(word) || isRandom(word)
}

// isNamedSecret knows "API_KEY=…", `"password": "…"` and "Bearer …", but not "Unexpected token: identifier".
func isNamedSecret(before, value string) bool {
	if len(value) < 6 {
		return false
	}
	name := strings.TrimRight(before, `"' :=`)
	between := before[len(name):]
	if between == "" || strings.Contains(between, "::") || strings.Contains(between, "==") {
		return false
	}
	name = strings.ToLower(name[max(0, len(name)-16):])
	looksMadeUp := len(value) >= 8 && strings.ContainsAny(value, "0123456789")
	for _, scheme := range [...]string{"bearer", ": basic", ": token", "--token", "--password"} {
		if strings.HasSuffix(name, scheme) && (looksMadeUp || len(value) >= 16) {
			return true
		}
	}
	for _, key := range [...]string{"token", "secret", "password", "passwd", "_key", "-key", "apikey", "&sig", "?sig", "signature", "credential", "_auth"} {
		if strings.HasSuffix(name, key) {
			return between == "=" || looksMadeUp && strings.ContainsAny(between, ":=")
		}
	}
	return false
}

// isRandom knows a key by how often it changes between capitals, small letters and digits. Names change far less.
func isRandom(word string) bool {
	if len(word) < 32 {
		return false
	}
	changes, capitals, small, digits := 0, 0, 0, 0
	for i := 1; i < len(word); i++ {
		a, b := word[i-1], word[i]
		switch {
		case isUpper(b):
			capitals++
		case isLower(b):
			small++
		case isDigit(b):
			digits++
		}
		if isAlnum(a) && isAlnum(b) && (isDigit(a) != isDigit(b) || isLower(a) && isUpper(b)) {
			changes++
		}
	}
	return digits > 0 && min(capitals, small)*4 >= len(word) && changes*4 >= len(word)
}

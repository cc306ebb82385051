package redact

import (
	"strings"

	"copilot-review-reader/core/text"
)

// This file hides what looks like a token, a key or a password. It guesses from the form, so a secret that looks like
// an ordinary word stays unless a name such as "password=" stands before it.

// hideSecrets puts "[hidden]" in the place of each secret in a program's output, in time linear in the length of text.
func hideSecrets(text string) string { return hide(text, scanner{}) }

// hideSecretsInProse does so in what a person wrote, where "Bearer" or "key=" is most often followed by an ordinary word.
func hideSecretsInProse(text string) string { return hide(text, scanner{isProse: true}) }

// hide takes a scanner that has only its settings.
func hide(content string, s scanner) string {
	s.text = content
	s.value = stretch{fits: isValueByte, marks: "0123456789"}
	s.address = stretch{fits: isFieldByte, marks: "@"}
	s.pairs = stretch{fits: isFieldByte, marks: ";"}
	var out strings.Builder
	for i := 0; i < len(content); {
		wordEnd := text.Skip(content, i, isWordByte)
		secretEnd := max(s.endOfLogin(i), s.endOfSecret(i, wordEnd), s.endOfPassword(i))
		if secretEnd > i {
			out.WriteString("[hidden]")
			i = secretEnd
			continue
		}
		s.lookForPassword(i, wordEnd)
		next := max(wordEnd, i+1)
		if s.password.start > i {
			next = min(next, s.password.start) // "-pSECRET" is one word
		}
		out.WriteString(content[i:next])
		i = next
	}
	return out.String()
}

// scanner remembers what lies ahead, or each word of "a.a.a.…" would read all the rest again.
// Its methods return where a secret that starts at i ends, or 0. Each call must have an i no less than the last.
type scanner struct {
	text    string
	isProse bool
	// needsSign passes over a word that only looks random.
	needsSign             bool
	value, address, pairs stretch
	encoded               encodedStretch

	command  string // the last of commands on this line
	password span   // the last that a name or a flag has announced
}

// endOfLogin finds the "user:password" of a URL.
func (s *scanner) endOfLogin(i int) int {
	if !strings.HasSuffix(s.text[:i], "://") {
		return 0
	}
	s.address.moveTo(s.text, i)
	authority, _, _ := strings.Cut(s.text[i:s.address.end], "/")
	at := strings.LastIndexByte(authority, '@')
	if at >= 0 {
		if authority[:at] == "git" {
			return 0
		}
		return i + at
	}
	// What follows a colon and is no port is a password with a slash in it.
	_, afterColon, _ := strings.Cut(authority, ":")
	if text.Skip(afterColon, 0, text.IsDigit) < len(afterColon) {
		return s.address.lastMark
	}
	return 0
}

func (s *scanner) endOfSecret(i, wordEnd int) int {
	word := s.text[i:wordEnd]
	if word == "" {
		return 0
	}
	s.value.moveTo(s.text, i)
	s.pairs.moveTo(s.text, i)
	s.encoded.moveTo(s.text, i)
	before, value := s.text[:i], s.text[i:s.value.end]
	// Copilot's token is a list of pairs, "tid=…;exp=…", whose values may hold commas.
	opensPairs := strings.HasSuffix(word, "tid") && strings.HasPrefix(s.text[wordEnd:], "=")
	switch {
	case opensPairs && s.pairs.lastMark >= i:
		return s.pairs.end
	case opensPairs && word == "tid", isDottedToken(word):
		return s.value.end
	case (isBearers(before, word) || isNamed(before, value, s.value.lastMark >= i)) && (!s.isProse || isNoWord(value)):
		return s.value.end
	case isToken(word), !s.needsSign && mixOf(word).isRandom(len(word)):
		return wordEnd
	case !s.needsSign && s.encoded.isRandom():
		return s.encoded.end
	}
	return 0
}

// stretch is a run of bytes that fit, with the place of the last of marks in it. That is before the run if it has none.
type stretch struct {
	fits          func(byte) bool
	marks         string
	end, lastMark int
}

func (s *stretch) moveTo(content string, i int) {
	if i >= s.end {
		s.end = text.Skip(content, i, s.fits)
		s.lastMark = i + strings.LastIndexAny(content[i:s.end], s.marks)
	}
}

func isWordByte(b byte) bool    { return text.IsAlnum(b) || b == '_' || b == '-' }
func isEncodedByte(b byte) bool { return text.IsAlnum(b) || b == '+' || b == '/' }
func isFieldByte(b byte) bool   { return b > ' ' && b != '"' }
func isValueByte(b byte) bool   { return isFieldByte(b) && strings.IndexByte("'`&,<>()[]{}", b) < 0 }

package text

import "testing"

func TestInert(t *testing.T) {
	for line, want := range map[string]string{
		"plain words":      "plain words",
		"![a](command:b)":  `\!\[a\]\(command\:b\)`,
		"www.a.b <i> ```":  "www\\.a\\.b \\<i\\> \\`\\`\\`",
		`\*`:               `\\\*`,
		"\t  code ":        "\u00a0\u00a0\u00a0\u00a0code",
		"a\nb \u202e\x1bc": "a‹U\\+000A›b ‹U\\+202E›‹U\\+001B›c",
	} {
		if got := Inert(line); got != want {
			t.Errorf("Inert(%q) = %q, want %q", line, got, want)
		}
	}
}

func TestInertCode(t *testing.T) {
	for line, want := range map[string]string{
		"src/components/0123456789012345678901234": "`src/components/\u200b0123456789012345678901\u200b234`",
		"a[0](b)": "`a[0](b)`",
		"":        "`\u00a0`",
		"`[a](b)": "\\`\\[a\\]\\(b\\)",
	} {
		if got := InertCode(line); got != want {
			t.Errorf("InertCode(%q) = %q, want %q", line, got, want)
		}
	}
}

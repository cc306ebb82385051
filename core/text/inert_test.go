package text

import "testing"

func TestInert(t *testing.T) {
	for line, want := range map[string]string{
		"plain words":      "plain words",
		"![a](command:b)":  "&#33;&#91;a&#93;&#40;command&#58;b&#41;",
		"www.a.b <i> ```":  "www&#46;a&#46;b &#60;i&#62; &#96;&#96;&#96;",
		`\*`:               "&#92;&#42;",
		"&#35;":            "&#38;&#35;35&#59;",
		"a\u2003":          "a&#8195;",
		"\t  code ":        "&#160;&#160;&#160;&#160;code",
		"a\nb \u202e\x1bc": "a‹U&#43;000A›b ‹U&#43;202E›‹U&#43;001B›c",
	} {
		if got := Inert(line); got != want {
			t.Errorf("Inert(%q) = %q, want %q", line, got, want)
		}
	}
}

func TestInertCode(t *testing.T) {
	for line, want := range map[string]string{
		"src/components/0123456789012345678901234": "`src/components/\u200b0123456789012345678901\u200b234`",
		"a[0](b)":  "`a[0](b)`",
		"":         "`\u00a0`",
		"`[a](b)":  "&#96;&#91;a&#93;&#40;b&#41;",
		"~~[a](b)": "`~~[a](b)`",
	} {
		if got := InertCode(line); got != want {
			t.Errorf("InertCode(%q) = %q, want %q", line, got, want)
		}
	}
}

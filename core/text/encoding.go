package text

import (
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Decoded is a file's bytes read as text.
type Decoded struct {
	Text   string // without a byte order mark; line ends as they were
	Binary bool
	UTF16  bool
	// Lossy is set for an encoding other than UTF-8 or UTF-16. Text then has U+FFFD for each byte that
	// could not be read, as VS Code shows it, and must never be written back.
	Lossy bool
}

// Decode reads UTF-8, or UTF-16 with a byte order mark.
func Decode(bytes string) Decoded {
	const sniffed = 8000 // as far as git looks for a NUL
	switch {
	case strings.HasPrefix(bytes, "\xFF\xFE"):
		return decodeUTF16(bytes[2:], binary.LittleEndian)
	case strings.HasPrefix(bytes, "\xFE\xFF"):
		return decodeUTF16(bytes[2:], binary.BigEndian)
	case strings.IndexByte(bytes[:min(len(bytes), sniffed)], 0) >= 0:
		return Decoded{Binary: true}
	}
	bytes = strings.TrimPrefix(bytes, byteOrderMark)
	if !utf8.ValidString(bytes) {
		return Decoded{Text: string([]rune(bytes)), Lossy: true}
	}
	return Decoded{Text: bytes}
}

func decodeUTF16(bytes string, order binary.ByteOrder) Decoded {
	data := []byte(bytes)
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	decoded := string(utf16.Decode(units))
	if strings.Contains(decoded, "\x00") {
		return Decoded{Binary: true} // UTF-32, or not text at all
	}
	return Decoded{Text: decoded, UTF16: true, Lossy: len(data)%2 == 1 || strings.ContainsRune(decoded, utf8.RuneError)}
}

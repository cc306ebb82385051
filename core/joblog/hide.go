package joblog

// HideSecrets hides what looks like a token in text that may come from a log, as an annotation's message does.
func HideSecrets(text string) string { return hideSecrets(text) }

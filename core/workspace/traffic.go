package workspace

// Traffic is what an operation has asked of GitHub, for a wait to pace itself by.
type Traffic struct {
	Requests int
	// Setbacks counts the reads that failed in a way that may pass by itself, such as a 502.
	Setbacks int
	// RetryAfter is how many seconds GitHub wants to be left alone.
	RetryAfter int
}

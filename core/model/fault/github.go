package fault

import (
	"errors"
	"fmt"
	"time"

	"copilot-review-reader/core/model"
)

// GitHub is a call through gh that failed.
type GitHub struct {
	Cause Cause
	Login Login
	// Said is what GitHub or gh gave as the reason. For a Gap it is the field that is missing.
	Said Said
	// Status is that of HTTP, or for GhFailed the exit code. It is 0 for an error in a GraphQL answer.
	Status int
	// RetryAfter is how many seconds GitHub wants to be left alone, or 0 if it did not say.
	RetryAfter int
	// ResetAt is when a RateLimit ends, if that is known.
	ResetAt time.Time
	// Why is the host's failure to run gh, or why an answer could not be read.
	Why error
	// IsOfChecks is set when it was the checks that this login may not read.
	IsOfChecks bool
}

// Login is how gh signs in to a host, which decides the cure for a refusal.
type Login struct {
	Host string
	// Variable names the environment variable that holds the token, if one does. `gh auth login` cannot change such a token.
	Variable string
	// IsWriting is set for a request that changes something.
	IsWriting bool
}

// TokenVariables are those from which gh takes a token for the host, in the order in which it prefers them.
func (l Login) TokenVariables() []string {
	if l.Host == "" || model.IsCloud(l.Host) {
		return []string{"GH_TOKEN", "GITHUB_TOKEN"}
	}
	return []string{"GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"}
}

// Cause is why a call through gh failed. The order of the groups matters to the methods of GitHub.
type Cause int

const (
	// After these it is not known what GitHub has done.
	Gap Cause = iota + 1 // data is missing from an answer that names no error
	NoData
	GhFailed
	GhTimedOut
	ServerError
	QueryFailed
	QueryTooHeavy
	AnswerTooLarge
	AnswerUnreadable

	// After these nothing can have been written, and another call may succeed.
	Refused
	NotFound
	DraftReview // a reply would vanish into the user's review that is not submitted
	AccountLacksPermission
	AppLacksPermission
	FineGrainedLacksPermission
	MayNotReply
	MayNotReadLog

	// After these nothing can have been written, and the next call would fail in the same way.
	GhMissing
	GhNotRun
	NotGh
	NotLoggedIn
	LoginRejected
	LacksScope
	NeedsSingleSignOn
	OAuthRestricted
	AddressNotAllowed
	GraphQLRefused
	UnknownHost // no remote is on GitHub, as far as gh knows
	Offline
	RateLimit
	SecondaryRateLimit
)

func (g *GitHub) Error() string {
	return fmt.Sprintf("gh failed with cause %d and status %d", g.Cause, g.Status)
}

// IsRefusal reports whether nothing can have been written.
func (g *GitHub) IsRefusal() bool { return g.Cause >= Refused }

// IsLasting reports whether the next call would fail in the same way.
func (g *GitHub) IsLasting() bool { return g.Cause >= GhMissing || g.Cause == GhTimedOut }

// IsOverload reports whether GitHub gave up on the request, so that a smaller one may succeed.
func (g *GitHub) IsOverload() bool {
	isGatewayError := g.Cause == ServerError && g.Status >= 502
	return isGatewayError || g.Cause == QueryTooHeavy || g.Cause == AnswerTooLarge || g.Cause == AnswerUnreadable
}

// IsLasting reports whether err would stop the next call to GitHub too, so that it need not be tried.
func IsLasting(err error) bool {
	var g *GitHub
	return errors.As(err, &g) && g.IsLasting()
}

// Lacking is the fault of an answer that does not hold a field that was asked for.
func Lacking(field string) *GitHub { return &GitHub{Cause: Gap, Said: Said(field)} }

package present

import (
	"errors"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
)

func (c Caller) onLocalReview(n note.Note) string {
	starter := c.either(c.Tool("startReview"), `"Review Reader: Request Copilot Review"`)
	switch n := n.(type) {
	case note.PanelUnread:
		return c.say("Copilot's own review comments could not be read. %v. Reviews started with %s still work. "+
			"Update Review Reader; \"Review Reader: Show Review Comments\" shows where the search stopped.", n.Why, starter)
	case note.CopilotAbsent:
		return c.say("Copilot is absent: %v, so its own review comments cannot be read. Install or enable it for local reviews.", fault.CopilotAbsent)
	case note.NoReviewOpen:
		return c.say("No Copilot review is open; %s starts one.", starter)
	case note.PanelOnlyInEditor:
		return `Copilot's own review comments are visible only inside VS Code; "Review Reader: Dump Comments to File" makes them readable here.`
	case note.SuggestionsPending:
		return c.say("Copilot is still writing the suggestion for %s; read again to get it.", counted(n.Count, "comment"))

	case note.DumpRead:
		return c.say("Read %s from the dump %s, which is %s old; Copilot may have more to say by now.",
			counted(n.Count, "local comment"), model.DumpName, age(n.Age))
	case note.DumpRefused:
		return c.say("%s was not read: %v.", model.DumpName, n.Why)
	case note.DumpUnread:
		return c.say("%s could not be read (%v). Repair it, or dump the comments again in VS Code.", model.DumpName, n.Why)
	case note.DumpUnwritten:
		return c.say("%s was not written: %v.", model.DumpName, n.Why)
	case note.DumpBranchUnrecorded:
		return c.say("Its branch could not be recorded: %v.", n.Why)

	case note.ReviewBase:
		return c.say("The base is %s.", n.Name)
	case note.BaseUnread:
		return c.say("The pull request's base could not be read (%v), so the default branch stands in.", n.Why)
	case note.SkippedAsLarge:
		return c.say("Not reviewed, being unreadable or over 1 MiB: %s.", listed(n.Files))
	case note.SkippedAsUnfetched:
		return c.say("Not reviewed, as this partial clone lacks their texts (`git diff` against the base fetches them): %s.", listed(n.Files))
	case note.SkippedAsUntracked:
		return c.say("Not reviewed, as Copilot passes over untracked files on this account: %s. `git add` them first.", listed(n.Files))
	case note.PanelNotSaved:
		return "Copilot's panel could not be read, so comments of a review started from there could not be saved before it was cleared."
	case note.PanelWaitsOnDialog:
		return c.say("This Copilot can only review in its panel, where it waits on a dialog after a review with no comments or an error. "+
			"The dialog says which it was. Comments that arrive later show in %s.", c.either(c.Tool("reviewComments"), "the Comments panel"))
	case note.ReviewNotKept:
		return c.say("These comments were not kept%s: %v.", c.advice(" for %s", c.Tool("reviewComments")), n.Why)
	case note.Reviewed:
		return c.say("Copilot reviewed %s and made %s.", counted(n.Files, "file"), counted(n.Comments, "comment"))
	case note.NothingToReview:
		return c.say("There are no changes to review%s.", c.advice(" in scope %q", n.Scope))
	case note.ReviewFailed:
		return c.reviewFailure(n.Why) + when(len(n.Unreviewed) > 0, " Not reviewed: "+listed(n.Unreviewed)+".")
	case note.ReviewRunning:
		return c.say("A review%s is still running, so more comments may follow; read again shortly.", c.advice(" (scope %s)", n.Scope))
	case note.ReviewEnded:
		return c.say("The last review%s ended%s. %s", c.advice(" (scope %s)", n.Scope), c.advice(" as %s", n.Status), n.Result)
	}
	return ""
}

func (c Caller) reviewFailure(why error) string {
	switch {
	case errors.Is(why, fault.ReviewCancelled):
		return "The review was cancelled."
	case errors.Is(why, fault.ReviewTimedOut):
		return "Copilot did not finish in time; try again, or raise reviewReader.reviewTimeoutSeconds."
	case errors.Is(why, fault.CopilotAbsent):
		return c.say("Copilot is absent: %v. Install or enable it, and sign in.", why)
	}
	return c.say("The review failed: %v.", why)
}

func (c Caller) onRequest(n note.Note) string {
	switch n := n.(type) {
	case note.NobodyAsked:
		return "Nobody was asked: " + c.Sentence(n.Why)
	case note.NotAsked:
		return c.say("%s could not be asked: %v.", n.Reviewer, n.Why)
	case note.Asked:
		return c.say("Asked %s to review %.7s.", strings.Join(n.Reviewers, ", "), n.Head)
	case note.AskedBefore:
		return c.say("Not asked again for this commit: %s.", strings.Join(n.Reviewers, ", "))
	case note.ReviewsStarted:
		return c.Tool("reviewStatus") + " says how it is going."
	case note.ReviewsUnread:
		return "The reviews could not be read."
	case note.NoReviewYet:
		return c.say("No review has come from %s yet; %s can wait longer.", strings.Join(n.Bots, ", "), c.Tool("reviewStatus"))
	case note.WaitingForReviews:
		return c.say("Waiting for %s.", strings.Join(n.Bots, ", "))
	case note.ReviewMissed:
		return c.say("No whole review came from %s: %s.", n.Bot, WhyMissed(n.Why))
	case note.NoLongerReviewing:
		return c.say("%s is no longer reviewing, and has not reviewed %.7s; ask again.", n.Bot, n.Head)
	case note.BotsReviewed:
		return c.say("The bots have %s.", counted(n.Comments, "open comment"))
	}
	return ""
}

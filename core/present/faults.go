package present

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text"
)

// Clause puts an error into words that name the cause and the cure. It starts in lower case, and has no full stop.
func (c Caller) Clause(err error) string {
	switch err := err.(type) {
	case fault.Code:
		return c.onFault(&fault.Fault{Code: err})
	case *fault.Fault:
		return c.onFault(err)
	case fault.Said:
		return quote(err)
	case *fault.Host:
		return quote(err.Said)
	case *fault.GitHub:
		return c.onGitHub(err)
	case *fault.BadInput:
		return c.field(err.Field) + " must be " + err.Allowed + when(err.Given != "", ", not "+text.CutEnd(err.Given, 60))
	case *fault.UnknownField:
		return c.say("%s is not a field; the fields are %s", c.field(err.Field), strings.Join(err.Known, ", "))
	case *fault.Unpushed:
		return unpushed(err.Count) + ", and would not be reviewed; first push" + howToPush(err.To)
	case *fault.UnaskedRemotes:
		return c.onUnaskedRemotes(err)
	case interface{ Unwrap() []error }:
		var clauses []string
		for _, one := range err.Unwrap() {
			clauses = append(clauses, c.Clause(one))
		}
		return strings.Join(clauses, "; ")
	}
	return err.Error() // a library's, such as where a JSON file is broken
}

// Sentence ends an error's clause, and adds the notes that explain it, if it has any.
func (c Caller) Sentence(err error) string {
	sentence := c.Clause(err) + "."
	if f := new(fault.Fault); errors.As(err, &f) && len(f.Notes) > 0 {
		sentence += " " + c.Paragraph(f.Notes...)
	}
	return sentence
}

func (c Caller) onFault(f *fault.Fault) string {
	why, reader := "", c.Tool("reviewComments")
	if f.Why != nil {
		why = c.Clause(f.Why)
	}
	checkOut := fmt.Sprintf("run `gh pr checkout %s` and try again", f.Pull.Link())
	switch f.Code {
	case fault.ReviewInUnknownShape:
		return counted(f.Count, "comment") + " came back in a shape that is not known; update Review Reader"
	case fault.UnknownBase:
		return c.say("`base` is %q, which is no branch, tag or commit here; fetch it, or name another", f.Name)
	case fault.NoBase:
		return "no base branch was found; " + c.either("pass `base`, such as \"origin/main\"", "fetch it, or name it with `git remote set-head origin --auto`")
	case fault.DetachedWithoutPull:
		return "HEAD is detached and no pull request has this commit; " + c.advice("pass %s, or ", c.input("pr")) + "check out a branch"
	case fault.NoLoginToHost:
		return c.say("gh is not logged in to %s; run `%s`", f.Name, authCommand("login", f.Name))
	case fault.EvidenceUnread:
		return strings.TrimSuffix(c.Paragraph(f.Notes...), ".")
	case fault.NoSuchComment:
		return c.either("no comment has this id in the local reviews or the pull request that was read; take ids from "+reader,
			"the comment is no longer there")
	case fault.CommentEditedOrHidden:
		return "the comment has been edited or hidden since; read it again" + c.advice(" with %s", reader)
	case fault.CommentIsCheck:
		return "this is a failed check, which has no suggestion and cannot be answered or resolved; fix its cause and push" +
			c.advice(", or if no code can mend it, give %s \"declined\" and a reply", c.input("outcome"))
	case fault.CopilotRefused:
		return c.say("GitHub refused (%s); ask on the web", cmp.Or(why, "no reason given"))
	case fault.OtherCheckout:
		return c.say("the checkout does not belong to %s, so this would edit another branch's file; %s", f.Pull, checkOut)
	case fault.CheckoutInDoubt:
		return c.say("it is not known whether the checkout belongs to %s (%s); if it does, edit the file directly, or else %s", f.Pull, why, checkOut)
	case fault.Unconfirmed:
		trust := "add its author to the trusted reviewers"
		if c.hasFlags() {
			trust = "pass `--trust` with its author's login"
		}
		return "an `untrusted` suggestion needs a person's confirmation; check it and edit the file directly, or " + trust
	}
	return strings.NewReplacer("{name}", f.Name, "{count}", strconv.Itoa(f.Count), "{why}", why, "{repeat}", c.safeToRepeat()).Replace(clauses[f.Code])
}

// field names a field of the input.
func (c Caller) field(name string) string {
	switch {
	case name == "":
		return "The input"
	case c.HasNoTools: // a reply is all that a person types
		return "The " + name[strings.LastIndex(name, ".")+1:]
	}
	return c.input(name)
}

func (c Caller) onUnaskedRemotes(u *fault.UnaskedRemotes) string {
	var names []string
	for _, r := range u.Remotes {
		names = append(names, fmt.Sprintf("%s (%s:%s/%s)", quote(fault.Said(r.Called)), r.Host, r.Owner, r.Name))
	}
	clause := c.say("the remote %s was not asked, as its host is not known to be %s; %schoose that remote with `gh repo set-default`",
		listed(names), u.Host, c.advice("pass the pull request's URL as %s, or ", c.input("pr")))
	if u.After != nil {
		return c.say("%v. Also, %s", u.After, clause)
	}
	return clause
}

package status

import (
	"time"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/rules/following"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/rules/signoff"
	"copilot-review-reader/core/tools"
)

// Stop says whether an agent that follows a pull request may end its turn, and waits while the state is `waiting`.
// `ticket` is the one that the host found in its transcript, by which a wait notices that another conversation has taken over.
func Stop(h *host.Host, call tools.Call) (tools.Result, error) {
	in := tools.NewInput(call)
	ref, ticket, seconds, isBusy := in.Pull(), in.Text("ticket"), in.Count("waitSeconds", 0), in.Flag("isBusy", false)
	if err := in.Close(); err != nil {
		return tools.Result{}, err
	}
	s, letGo := tools.Open(h, call), tools.Value(present.StopVerdict{})
	if ref == nil || len(s.Repositories) == 0 {
		return letGo, nil
	}
	journal := s.JournalOf(s.Repositories[0])
	switch f := journal.Followed()[ref.Link()]; {
	case f == nil || f.Ticket != ticket:
		return letGo, nil
	case !following.IsLive(*f, s.Now):
		return tellOfEnd(journal, *ref, f), nil
	}
	w := s.ResumeWait(seconds)
	if w.IsSteady(s) {
		return w.GoOn(s, "stop", w), nil
	}

	v := w.Survey(s, ref)
	j := readiness.FurthestFromReady(v.JudgeEach(w.HeadAt))
	f := s.Followed(journal)[ref.Link()]
	if stored := journal.Followed()[ref.Link()]; f == nil || stored == nil || stored.Ticket != ticket || !stored.Until.Equal(f.Until) {
		return letGo, nil // it was ended or taken over while GitHub was answering
	}
	work := func() following.Work {
		clone := v.Pulls[0].Clone
		return following.Work{Head: clone.Head(), ChangedFiles: v.ChangedFiles(clone)}
	}
	verdict, newWaivers := following.JudgeStop(f, following.Stop{Judgement: j, HadSetback: s.Traffic.Setbacks > 0, IsBusy: isBusy, Work: work})
	switch verdict {
	case following.WaitOutSetback:
		w.Keep(v, tools.Value(present.StopVerdict{Message: present.LetGoMessage(ref.Number, string(model.Unreadable)), IsUnsettled: true}), time.Time{})
		return w.GoOn(s, "stop", w), nil
	case following.Wait:
		w.Keep(v, tools.Value(present.StopVerdict{Reason: present.BlockReason(j, nil), IsUnsettled: true}), j.Facts.Pull.GapEnd())
		return w.GoOn(s, "stop", w), nil
	case following.SendBack:
		if v.KeepFollowing(v.Pulls[0], f); len(store.Lapses(h)) == 0 {
			return tools.Value(present.StopVerdict{Reason: present.BlockReason(j, newWaivers)}), nil
		}
		// Without a journal to count in, nothing would ever let the agent go.
		return endShort(s, *ref, model.Unreadable, string(model.Unreadable)), nil
	case following.GiveUp:
		return endShort(s, *ref, model.NoProgress, string(model.NoProgress)), nil
	case following.End:
		if j.State != readiness.Ready && j.State != readiness.Merged {
			return endShort(s, *ref, model.Unreadable, j.Reasons[0].Code), nil // for any other state, the watch has the reason
		}
		endFollowing(s, ref.Link(), "")
	}
	return letGo, nil
}

func endShort(s *tools.Session, ref model.Ref, how model.Ending, why string) tools.Result {
	endFollowing(s, ref.Link(), how)
	return tools.Value(present.StopVerdict{Message: present.LetGoMessage(ref.Number, why)})
}

// tellOfEnd is for a following that has lapsed or was ended by a caller. It is told once.
func tellOfEnd(journal store.Journal, ref model.Ref, f *model.Following) tools.Result {
	var batch host.Batch
	journal.Followings().Remove(&batch, ref.Link())
	batch.Store()
	var verdict present.StopVerdict
	if ended := signoff.EndOf(journal.Record(f.Record).Watch(), false); ended != nil {
		verdict.Message = present.LetGoMessage(ref.Number, ended.Why)
	}
	return tools.Value(verdict)
}

package readiness

import "time"

// longestPause is the most time between two looks of one Indecision. GitHub works out a merge only when it is asked,
// so the first look after a pause often finds it unknown, however healthy the pull request is.
const longestPause = time.Hour

// Indecision is a series of looks at one head, at each of which GitHub had not worked out whether it can be merged.
// GitHub gives no time for that, so our own looks tell how long it has lasted.
type Indecision struct {
	Head      string    `json:"head"`
	FirstLook time.Time `json:"firstLook"`
	LastLook  time.Time `json:"lastLook"`
}

// After adds a look at p. It returns the zero value once the merge is worked out.
func (i Indecision) After(p *Pull, now time.Time) Indecision {
	if !p.isUndecided() {
		return Indecision{}
	}
	if i.Head != p.Head || now.Sub(i.LastLook) > longestPause {
		i.FirstLook = now
	}
	return Indecision{p.Head, i.FirstLook, now}
}

func (i Indecision) isStalled() bool { return i.LastLook.Sub(i.FirstLook) > patience }

func (p *Pull) isUndecided() bool {
	return isBeingWorkedOut(p.Gate.Value) || len(p.lowerWhere(isLowerUndecided)) > 0
}

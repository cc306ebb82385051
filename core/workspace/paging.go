package workspace

// Paging lets a source keep what it fetched for the caller's next page.
type Paging struct {
	// Continues is set when the caller gave a cursor, so what an earlier page kept may be used.
	Continues bool
	// AtEnd holds what the sources want done once it is known whether a page follows.
	AtEnd []func(hasMore bool)
}

// End says whether the caller is given a cursor.
func (p *Paging) End(hasMore bool) {
	for _, do := range p.AtEnd {
		do(hasMore)
	}
}

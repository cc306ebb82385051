package graph

import (
	"container/heap"
	"slices"
	"strings"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model/fault"
)

const (
	// maxDescribed is ten times the number of objects that can be reached in the real Copilot.
	maxDescribed = 50_000
	maxKnown     = 300_000
	// A small batch stays on the best trail; a growing one keeps a long search to few round trips.
	firstBatch, largestBatch = 48, 2000
	// fallbackCost is added for each further root, so that the likely paths from one root are tried before the next root.
	fallbackCost = 60
)

// Root is an object to start from.
type Root struct {
	Name string
	ID   int
}

// Service is where the comments are: the array under ListKey in the object Holder.
type Service struct {
	Holder  int    `json:"holder"`
	ListKey string `json:"listKey"`
}

type search struct {
	host       *host.Host
	nodes      map[int]*node
	frontier   frontier
	described  int
	candidates []*node // objects that hold the controller and have not been examined
	nearMisses []*node // those that turned out to hold no comments
	isUnbuilt  bool    // the service's class was seen waiting in a registry
}

// Find searches best first from roots, likeliest root first. On failure the debug log says where it stopped.
func Find(h *host.Host, roots []Root) (Service, error) {
	s := &search{host: h, nodes: map[int]*node{}}
	for i, root := range roots {
		s.meet(root.ID, nil, root.Name, i*fallbackCost)
	}

	var batch []*node
	for s.described < maxDescribed && len(s.frontier) > 0 {
		batch = s.nextBatch()
		if err := s.describe(batch); err != nil {
			return Service{}, err
		}
		for _, n := range batch {
			if !n.described {
				heap.Push(&s.frontier, n)
			}
		}
		if service, found, err := s.examineCandidates(); found || err != nil {
			return service, err
		}
		for len(s.frontier) > 0 && s.frontier[0].described {
			heap.Pop(&s.frontier)
		}
	}
	if s.isUnbuilt && s.hasSeenAll() && len(s.nearMisses) == 0 {
		return Service{}, fault.ServiceUnbuilt // Copilot 0.79 makes it when the user signs in
	}
	return Service{}, s.giveUp(roots, batch)
}

// meet returns the node for id. Knowing every id once is what ends cycles.
func (s *search) meet(id int, parent *node, key string, cost int) *node {
	n := s.nodes[id]
	if n == nil && len(s.nodes) < maxKnown {
		n = &node{id: id, parent: parent, key: key, cost: cost}
		s.nodes[id] = n
		heap.Push(&s.frontier, n)
	}
	return n
}

func (s *search) nextBatch() []*node {
	size := min(max(firstBatch, s.described/8), largestBatch, maxDescribed-s.described)
	var batch []*node
	for len(batch) < size && len(s.frontier) > 0 {
		if n := heap.Pop(&s.frontier).(*node); !n.described {
			batch = append(batch, n)
		}
	}
	return batch
}

func (s *search) examineCandidates() (Service, bool, error) {
	for len(s.candidates) > 0 {
		holder := s.candidates[0]
		s.candidates = s.candidates[1:]
		if slices.Contains(s.nearMisses, holder) {
			continue
		}
		key, err := s.commentList(holder)
		if err != nil {
			return Service{}, false, err
		}
		if key != "" {
			s.host.Log("Found Copilot's review service after %d objects, at %s (comments in %s)", s.described, holder.path(), key)
			return Service{holder.id, key}, true, nil
		}
		s.nearMisses = append(s.nearMisses, holder)
	}
	return Service{}, false, nil
}

// commentList returns the key of holder's array of {comment, thread}. Before any review that array is empty,
// and can then be recognised only by a name such as _comments.
func (s *search) commentList(holder *node) (string, error) {
	byName := ""
	for _, e := range holder.edges {
		if err := s.ensureDescribed(e.to); err != nil {
			return "", err
		}
		if e.to.kind != "array" {
			continue
		}
		if e.to.size == 0 && byName == "" && strings.Contains(strings.ToLower(e.key), "comment") {
			byName = e.key
		}
		if len(e.to.edges) > 0 {
			entry := e.to.edges[0].to
			if err := s.ensureDescribed(entry); err != nil {
				return "", err
			}
			if entry.child("comment") != nil && entry.child("thread") != nil {
				return e.key, nil
			}
			if strings.Contains(strings.ToLower(e.key), "comment") {
				return "", nil // the comments are here in a shape we do not know; an empty neighbour must not stand in
			}
		}
	}
	return byName, nil
}

func (s *search) ensureDescribed(n *node) error {
	if n.described {
		return nil
	}
	return s.describe([]*node{n})
}

func (s *search) hasSeenAll() bool {
	return len(s.frontier) == 0 && len(s.nodes) < maxKnown
}

func (s *search) giveUp(roots []Root, lastBatch []*node) error {
	const shown = 5
	why := "every reachable object was seen"
	if !s.hasSeenAll() {
		why = "the object budget ran out"
	}
	var names []string
	for _, root := range roots {
		names = append(names, root.Name)
	}
	s.host.Log("The search for Copilot's review service stopped after %d objects: %s. Roots: %s", s.described, why, strings.Join(names, ", "))
	for _, n := range s.nearMisses[:min(shown, len(s.nearMisses))] {
		var keys []string
		for _, e := range n.edges {
			keys = append(keys, e.key+": "+e.to.kind)
		}
		s.host.Log("Holds the controller but no list of {comment, thread}: %s {%s}", n.path(), strings.Join(keys, ", "))
	}
	for _, n := range lastBatch[max(len(lastBatch)-shown, 0):] {
		s.host.Log("Stopped at %s", n.path())
	}
	return fault.ServiceNotFound.Counting(s.described)
}

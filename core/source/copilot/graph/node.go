// Package graph finds Copilot's review service among the objects that Copilot exports.
//
// VS Code has no API for another extension's comment threads, and the way to the service differs between
// Copilot's versions and modes. So the search looks for a signature, not a path. The host describes objects
// shallowly, by key names and kinds, and never sends a value.
package graph

import (
	"github.com/tidwall/gjson"

	"copilot-review-reader/core/model/fault"
)

// controllerID is the signature: the id of the comment controller that the service owns.
const controllerID = "github-copilot-review"

// node is an object that the search has heard of.
type node struct {
	id     int
	parent *node
	key    string // under which parent holds it; "" for an entry of a Map, Set or array
	cost   int

	described bool
	kind      string // object, array, map or set
	size      int    // its entries, including those that are not objects
	marked    bool   // one of its own strings is controllerID
	edges     []edge
	holders   []*node
}

type edge struct {
	key string
	to  *node
}

func (n *node) child(key string) *node {
	for _, e := range n.edges {
		if e.key == key {
			return e.to
		}
	}
	return nil
}

func (n *node) path() string {
	const longest = 40
	path := ""
	for depth := 0; n.parent != nil; n, depth = n.parent, depth+1 {
		if depth == longest {
			return "…" + path
		}
		if n.key == "" {
			path = "[]" + path
		} else {
			path = "." + n.key + path
		}
	}
	return n.key + path
}

// describe asks for nodes. The host may answer for only the first few, to keep its thread free.
func (s *search) describe(nodes []*node) error {
	ids := make([]int, len(nodes))
	for i, n := range nodes {
		ids[i] = n.id
	}
	answer, err := s.host.Ask("describe", map[string]any{"ids": ids, "mark": controllerID})
	if err != nil {
		return err
	}
	before := s.described
	answer.ForEach(func(_, description gjson.Result) bool {
		if n := s.nodes[int(description.Get("id").Int())]; n != nil && !n.described {
			s.learn(n, description)
		}
		return true
	})
	if s.described == before {
		return fault.NothingDescribed
	}
	return nil
}

func (s *search) learn(n *node, description gjson.Result) {
	s.described++
	n.described = true
	n.kind, n.size, n.marked = description.Get("kind").Str, int(description.Get("size").Int()), description.Get("marked").Bool()
	keys := description.Get("keys").Array()
	for i, id := range description.Get("children").Array() {
		key := ""
		if i < len(keys) {
			key = keys[i].Str
		}
		child := s.meet(int(id.Int()), n, key, n.cost+stepCost(key, n.size))
		if child == nil {
			continue
		}
		n.edges = append(n.edges, edge{key, child})
		if key != "" {
			child.holders = append(child.holders, n)
			if child.marked {
				s.candidates = append(s.candidates, n)
			}
		}
	}
	if n.marked {
		s.candidates = append(s.candidates, n.holders...)
	}
	// Copilot's registry is a Map, in which a service's class stands until the service takes its place.
	if description.Get("markedInCode").Bool() && n.parent != nil && n.parent.kind == "map" {
		s.isUnbuilt = true
	}
}

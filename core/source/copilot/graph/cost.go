package graph

import (
	"math/bits"
	"strings"
)

const (
	nearGoalCost = 0
	wiringCost   = 1
	plainCost    = 4
)

// Words in a key that suggest the goal, or the wiring between services that leads there. They only order
// the search: with every key renamed it still gets there.
var (
	goalWords   = []string{"comment", "review", "instantiation"}
	wiringWords = []string{"service", "provider", "resolver", "observ", "owner", "debugname", "entries", "logger"}
)

// stepCost is the price of following key out of an object with size entries.
func stepCost(key string, size int) int {
	// An object with hundreds of entries is usually data, such as a cache of files. Following all of them
	// would use up the search's budget, so each doubling from 256 entries on costs more.
	crowding := max(bits.Len(uint(size))-8, 0) * plainCost
	key = strings.ToLower(key)
	switch {
	case containsAny(key, goalWords):
		return nearGoalCost + crowding
	case key == "" || containsAny(key, wiringWords):
		return wiringCost + crowding
	}
	return plainCost + crowding
}

func containsAny(s string, words []string) bool {
	for _, word := range words {
		if strings.Contains(s, word) {
			return true
		}
	}
	return false
}

// frontier is a heap of the nodes still to describe, cheapest first.
type frontier []*node

func (f frontier) Len() int { return len(f) }
func (f frontier) Less(i, j int) bool {
	return f[i].cost < f[j].cost || f[i].cost == f[j].cost && f[i].id < f[j].id
}
func (f frontier) Swap(i, j int) { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(n any)   { *f = append(*f, n.(*node)) }
func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}

// Package host is the core's only way to the outside.
//
// The core does no I/O. Code that needs something calls a method of Host, which queues a typed request and
// suspends the calling task until the answer comes. Tasks are coroutines: exactly one runs at a time, so
// the core reads as straight-line code and needs no locks.
package host

import (
	"fmt"
	"iter"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/model/fault"
)

// Request is one thing that the core needs. extension/core/protocol.ts lists the kinds.
type Request struct {
	ID     int    `json:"id"`
	Kind   string `json:"kind"`
	Params any    `json:"params"`
}

// Host schedules the tasks of one operation.
type Host struct {
	Memory Memory
	// Describe puts an error into words for the log.
	Describe func(error) string

	running  *task
	runnable []*task
	idlers   []*task
	waiting  map[int]*pending
	lastID   int
	outbox   []Request
	log      []string
	tables   map[tablePlace]*Table
	failures map[string][]*fault.Host
}

type task struct {
	resume   func() (struct{}, bool)
	suspend  func(struct{}) bool
	blockers int
}

type pending struct {
	task           *task
	value, failure gjson.Result
}

// Start prepares operation to run. Nothing happens until Advance.
func Start(memory Memory, describe func(error) string, operation func(*Host)) *Host {
	h := &Host{Memory: memory, Describe: describe, waiting: map[int]*pending{}, tables: map[tablePlace]*Table{}, failures: map[string][]*fault.Host{}}
	h.spawn(func() { operation(h) })
	return h
}

// Advance runs tasks until each has ended or is waiting. It returns their new requests and log lines.
func (h *Host) Advance() (requests []Request, log []string) {
	for len(h.runnable) > 0 {
		h.running, h.runnable = h.runnable[0], h.runnable[1:]
		h.running.resume()
		if len(h.runnable) == 0 && len(h.waiting) == 0 {
			h.runnable, h.idlers = h.idlers, nil
		}
	}
	requests, log, h.outbox, h.log = h.outbox, h.log, nil, nil
	return requests, log
}

// Deliver answers the request with this id, by a value or a failure.
func (h *Host) Deliver(id int, value, failure gjson.Result) error {
	p, ok := h.waiting[id]
	if !ok {
		return fmt.Errorf("no request with id %d is waiting", id)
	}
	delete(h.waiting, id)
	p.value, p.failure = value, failure
	h.unblock(p.task)
	return nil
}

// Ask sends one request and waits for its answer. The error is a *fault.Host.
func (h *Host) Ask(kind string, params any) (gjson.Result, error) {
	h.lastID++
	p := &pending{task: h.running}
	h.waiting[h.lastID] = p
	h.outbox = append(h.outbox, Request{h.lastID, kind, params})
	h.block(1)

	if p.value.Exists() {
		return p.value, nil
	}
	failure := &fault.Host{Code: p.failure.Get("code").Str, Said: fault.Said(p.failure.Get("message").Str)}
	h.failures[kind] = append(h.failures[kind], failure)
	return gjson.Result{}, failure
}

// Failures lists how the operation's requests of one kind have failed so far, also where their callers went on without them.
func (h *Host) Failures(kind string) []*fault.Host { return h.failures[kind] }

// Parallel runs jobs side by side, so that their requests leave in one batch, and waits for all.
func (h *Host) Parallel(jobs ...func()) {
	h.Each(len(jobs), func(i int) { jobs[i]() })
}

// Each is Parallel for job(0) to job(count-1).
func (h *Host) Each(count int, job func(i int)) {
	parent := h.running
	for i := range count {
		h.spawn(func() {
			job(i)
			h.unblock(parent)
		})
	}
	h.block(count)
}

// AwaitIdle suspends the calling task until no other can go on and no request is out, so that it can do for all of them
// at once what they wait for.
func (h *Host) AwaitIdle() {
	h.idlers = append(h.idlers, h.running)
	h.running.suspend(struct{}{})
}

// Log adds a line to the debug log.
func (h *Host) Log(format string, args ...any) {
	for i, arg := range args {
		if err, isError := arg.(error); isError {
			args[i] = h.Describe(err)
		}
	}
	h.log = append(h.log, fmt.Sprintf(format, args...))
}

func (h *Host) spawn(job func()) {
	t := &task{}
	t.resume, _ = iter.Pull(func(suspend func(struct{}) bool) {
		t.suspend = suspend
		job()
	})
	h.runnable = append(h.runnable, t)
}

func (h *Host) block(blockers int) {
	if blockers > 0 {
		h.running.blockers = blockers
		h.running.suspend(struct{}{})
	}
}

func (h *Host) unblock(t *task) {
	if t.blockers--; t.blockers == 0 {
		h.runnable = append(h.runnable, t)
	}
}

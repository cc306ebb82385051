// Package protocol is the conversation between the host and the core: JSON in, JSON out. INTERNALS.md describes it.
package protocol

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/text/rawjson"
	"copilot-review-reader/core/tools"
)

// version must equal PROTOCOL_VERSION in extension/core/protocol.ts.
const version = 1

// MaxMessageBytes bounds one message from the host.
const MaxMessageBytes = 96 << 20

// reply has Requests while the operation waits, and Result or Error once it has ended.
type reply struct {
	Requests []host.Request             `json:"requests,omitempty"`
	Result   *tools.Result              `json:"result,omitempty"`
	Memory   map[string]json.RawMessage `json:"memory,omitempty"`
	Error    *failure                   `json:"error,omitempty"`
	Log      []string                   `json:"log,omitempty"`
}

type failure struct {
	Code    string `json:"code"` // badInput or badMessage
	Message string `json:"message"`
}

// Session runs one operation at a time. Its zero value is ready.
type Session struct {
	host  *host.Host
	ended reply
}

// Handle takes a `start` or an `answers` message and runs until the operation needs more or ends.
func (s *Session) Handle(message string) []byte {
	if err := s.receive(message); err != nil {
		return Refuse(err)
	}
	requests, log := s.host.Advance()
	r := s.ended
	r.Requests, r.Log = requests, log
	if r.Result != nil || r.Error != nil {
		r.Memory = s.host.Memory.Changed
		*s = Session{}
	}
	return rawjson.Compact(r)
}

// IsIdle reports whether no operation is running.
func (s *Session) IsIdle() bool { return s.host == nil }

// Refuse is the reply to a message that cannot be taken.
func Refuse(why error) []byte {
	return rawjson.Compact(reply{Error: &failure{"badMessage", why.Error()}})
}

func (s *Session) receive(message string) error {
	var start gjson.Result
	var answers []answer
	hasAnswers := false
	err := rawjson.Scan(message, func(in *rawjson.Scanner) {
		in.Members(func(key string) {
			if key == "answers" {
				hasAnswers = in.Items(func() { answers = append(answers, scanAnswer(in)) })
			} else if value := in.Value(); key == "start" {
				start = value
			}
		})
	})
	switch {
	case err != nil:
		return err
	case start.Exists():
		return s.start(start.Map())
	case s.host == nil || !hasAnswers:
		return errors.New("expected `start`, or `answers` to a running operation")
	}
	for _, a := range answers {
		if err := s.host.Deliver(int(a.id.Int()), a.value, a.failure); err != nil {
			return err
		}
	}
	return nil
}

type answer struct{ id, value, failure gjson.Result }

func scanAnswer(in *rawjson.Scanner) (a answer) {
	in.Members(func(key string) {
		switch value := in.Value(); key {
		case "id":
			a.id = value
		case "value":
			a.value = value
		case "failure":
			a.failure = value
		}
	})
	return a
}

func (s *Session) start(fields map[string]gjson.Result) error {
	if theirs := fields["protocol"].Int(); theirs != version {
		return fmt.Errorf("the host speaks protocol %d and the module %d; rebuild or reinstall Review Reader", theirs, version)
	}
	call := tools.Call{Input: fields["input"]}
	environment := struct{ Client *present.Caller }{&call.Caller}
	parts := []struct {
		name   string
		target any
	}{{"environment", &call.Environment}, {"environment", &environment}, {"options", &call.Options}}
	for _, part := range parts {
		if value, given := fields[part.name]; given {
			if err := rawjson.Decode(value.Raw, part.target); err != nil {
				return fmt.Errorf("bad `%s`: %w", part.name, err)
			}
		}
	}
	call.Caller.HasNoTools = call.Options.ByClick
	*s = Session{}
	s.host = host.Start(host.NewMemory(fields["memory"]), call.Caller.Clause, func(h *host.Host) {
		if result, err := run(h, fields["operation"].Str, call); err != nil {
			s.ended.Error = &failure{"badInput", call.Caller.Sentence(err)}
		} else {
			s.ended.Result = &result
		}
	})
	return nil
}

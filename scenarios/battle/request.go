package battle

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/value"
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/rts/file"
)

var errUsage = errors.New(`a line is a JSON object with one key: "order", "spawn", "step", "get" or "reset"`)

// A member is a key of a JSON object, with its value.
type member struct {
	key   string
	value json.RawMessage
}

// membersOf takes valid JSON. It keeps a key that is repeated, for the caller to refuse, and leaves out those that are null.
func membersOf(text []byte) (members []member, isObject bool) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return nil, false
	}
	for decoder.More() {
		var m member
		key, err := decoder.Token()
		if m.key, _ = key.(string); err != nil || decoder.Decode(&m.value) != nil {
			return nil, false
		}
		members = append(members, m)
	}
	return slices.DeleteFunc(members, func(m member) bool { return string(m.value) == "null" }), true
}

func (b *Battle) obey(line []byte, a *answer) (err error) {
	if err := json.Unmarshal(line, new(json.RawMessage)); err != nil {
		return fmt.Errorf("%w: %w", errUsage, err)
	}
	members, _ := membersOf(line)
	if len(members) != 1 {
		return errUsage
	}
	switch request := members[0]; strings.ToLower(request.key) {
	case "order":
		a.Warnings, err = b.give(request, b.readOrder)
	case "spawn":
		a.Warnings, err = b.give(request, b.readSpawn)
	case "step":
		err = b.stepBy(request.value)
	case "get":
		err = b.get(request.value, a)
	case "reset":
		err = b.resetTo(request.value)
	default:
		err = errUsage
	}
	return err
}

// give takes all of a file's keys, which are more than an [Order] or a [Spawn] has.
func (b *Battle) give(request member, take func(text string) (warnings []string, err error)) ([]string, error) {
	text, err := request.object()
	if err = cmp.Or(err, b.checkRunning()); err != nil {
		return nil, err
	}
	return take(text)
}

// readOrder is for the next frame, unless it names one.
func (b *Battle) readOrder(text string) (warnings []string, err error) {
	order := file.Order{Frame: b.Frame()}
	faction, err := file.ReadOrder(text, &order)
	if err != nil {
		return nil, err
	}
	return b.scenario.Match().Order(faction, order)
}

func (b *Battle) readSpawn(text string) (warnings []string, err error) {
	spawn := file.Spawn{Frame: b.Frame()}
	faction, err := file.ReadSpawn(text, &spawn)
	if err != nil {
		return nil, err
	}
	return b.scenario.Match().Spawn(faction, spawn)
}

// object returns the value without its keys that are null.
func (m member) object() (string, error) {
	members, isObject := membersOf(m.value)
	if !isObject {
		return "", fmt.Errorf(`%q takes an object, such as {"faction": "red", ...}, and not %.40s`, m.key, m.value)
	}
	pairs := make([]string, len(members))
	for i, inner := range members {
		pairs[i] = value.Quote(inner.key) + ":" + string(inner.value)
	}
	return "{" + strings.Join(pairs, ",") + "}", nil
}

func (b *Battle) stepBy(count json.RawMessage) error {
	var frames float64
	if json.Unmarshal(count, &frames) != nil || frames != math.Trunc(frames) || frames < 0 {
		return fmt.Errorf("cannot step %.40s frames: give a whole number from 0 on", count)
	}
	return b.Step(int(min(frames, define.AllFrames)))
}

// resetTo reads the seed from its digits, as a float64 would round it.
func (b *Battle) resetTo(text json.RawMessage) error {
	seed, err := value.ParseSeed(string(text))
	if err != nil {
		return fmt.Errorf("cannot reset to the seed %.40s: give a whole number from 0 to %d, in digits", text, uint64(math.MaxUint64))
	}
	return b.Reset(seed)
}

func (b *Battle) get(what json.RawMessage, a *answer) (err error) {
	var name string
	_ = json.Unmarshal(what, &name) // anything but a string is none of the names
	switch name {
	case "units":
		a.Units, err = b.Units()
	case "events":
		a.Events, err = b.Events()
	case "outcome":
		a.Outcome, err = b.Outcome()
	case "map":
		a.Map, err = b.Map()
	case "types":
		a.TickHz = b.config.TickHz
		a.Types, err = b.Types()
	default:
		err = fmt.Errorf("cannot get %.40s: choose units, events, outcome, map or types", what)
	}
	return err
}

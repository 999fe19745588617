package command

import (
	"context"
	"errors"
	"io"
	"testing"

	"github.com/throng/throng/scenarios"
	"github.com/throng/throng/scenarios/define"
)

// A namesake had the names of two common settings before they came.
type namesake struct {
	resumes bool
	every   string
}

var errPlanned = errors.New("it got its own settings")

func (n *namesake) Settings(*define.Run) []define.Setting {
	return []define.Setting{
		{Name: "resume", Help: "a switch", Value: define.Switch(&n.resumes)},
		{Name: "capture-every", Help: "some text", Value: define.Text(&n.every, nil)},
	}
}

func (n *namesake) Plan(context.Context, *define.Run) (*define.Plan, error) {
	if *n == (namesake{true, "flag"}) {
		return nil, errPlanned
	}
	return nil, errors.New("it lacks its settings")
}

func TestAScenarioKeepsItsOwnResumeAndCaptureEvery(t *testing.T) {
	first := scenarios.All()[0] // which has the common ones, and comes before it
	for _, s := range []define.Scenario{first, {Name: "namesake", New: func() define.Planner { return new(namesake) }}} {
		if _, isRegistered := findScenario("namesake"); isRegistered { // by an earlier run of this test
			break
		}
		if err := scenarios.Register(s); err != nil {
			t.Fatal(err)
		}
	}
	root := Root("throng", "")
	root.SetOut(io.Discard)
	root.SetArgs([]string{"run", "namesake", "--resume", "--capture-every", "flag"})
	if err := root.ExecuteContext(t.Context()); !errors.Is(err, errPlanned) {
		t.Errorf("got %v", err)
	}
}

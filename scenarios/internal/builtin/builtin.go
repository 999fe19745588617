// Package builtin lists the built-in scenarios. Each lies in a folder below, and uses only package define
// to reach the runner.
package builtin

import (
	"github.com/throng/throng/scenarios/define"
	"github.com/throng/throng/scenarios/internal/builtin/agents"
	"github.com/throng/throng/scenarios/internal/builtin/circles"
	"github.com/throng/throng/scenarios/internal/builtin/march"
	"github.com/throng/throng/scenarios/internal/builtin/model"
	"github.com/throng/throng/scenarios/internal/builtin/move"
	"github.com/throng/throng/scenarios/internal/builtin/replay"
	"github.com/throng/throng/scenarios/internal/builtin/rts"
	"github.com/throng/throng/scenarios/internal/builtin/streaming"
)

// All has the default first.
var All = []define.Scenario{
	rts.Definition,
	circles.Definition,
	march.Definition,
	move.Definition,
	streaming.Definition,
	replay.Definition,
	agents.Definition,
	model.Definition,
}

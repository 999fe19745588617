// Epidemic is throng with one more scenario, in a module of its own. Try:
//
//	go run . run --radius 1.5 --gif epidemic.gif
//	go run . sweep radius.yaml --out runs
package main

import (
	"github.com/throng/throng/cmd/cli"
	"github.com/throng/throng/scenarios/define"
)

func main() { cli.Main(cli.Program{Scenarios: []define.Scenario{definition}}) }

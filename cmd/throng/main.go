// Throng runs large, moving scenes on a GPU and records what every frame cost.
// Run `throng help` for its commands.
package main

import "github.com/throng/throng/cmd/cli"

// version is set by the Makefile.
var version string

func main() { cli.Main(cli.Program{Name: "throng", Version: version}) }

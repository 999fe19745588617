// Package define is how a scenario is defined, whether it is built in or a program's own.
//
// A [Scenario] has a name, and makes a [Planner]. That declares the settings, each of which becomes a
// flag, a key of a scenario file and an axis of a suite. Once they are set it returns a [Plan]: the
// hooks that the runner calls. Give the scenario to cli.Main, or to scenarios.Register.
package define

// Package scenarios runs a scene for a number of frames and writes down what they cost.
//
// A [Config] comes from [Load], for a built-in scenario or a scenario file, or from [Custom], for
// a program's own [Scenario]. [Run] does the rest.
package scenarios

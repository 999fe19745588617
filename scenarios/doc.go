// Package scenarios runs a scene for a number of frames and writes down what they cost.
//
// A [Config] comes from [Load], for a scenario's name or a scenario file, and [Run] does the rest.
// [Register] adds a program's own scenario, which package define describes. [Custom] is a short way for
// one that has no settings and moves its actors from the host.
package scenarios

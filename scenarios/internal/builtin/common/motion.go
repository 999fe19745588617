package common

import (
	"fmt"

	"github.com/throng/throng/scenarios/define"
)

// A Motion says who moves the actors.
type Motion int

// The motions.
const (
	OnHost Motion = iota
	OnDevice
)

var motionNames = []string{"host", "device"}

func (m Motion) String() string { return motionNames[m] }

// Setting is --motion.
func (m *Motion) Setting() define.Setting {
	return define.Setting{Name: "motion", Group: "Pipeline", Value: define.Choice(m, motionNames...), Help: "who moves the actors; move, streaming and replay need the host"}
}

// RequireHost is for a scenario that takes the flag only so that a suite can give it to all.
func (m Motion) RequireHost(scenario string) error {
	if m == OnDevice {
		return fmt.Errorf("--motion device: %s sets positions from the host", scenario)
	}
	return nil
}

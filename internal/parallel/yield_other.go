//go:build !linux

package parallel

// YieldThread does nothing here.
func YieldThread() {}

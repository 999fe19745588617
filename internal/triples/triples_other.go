//go:build !amd64

package triples

import "unsafe"

const hasAssembly = false

func storeAhead(_, _ *Triple, _ *uint32, _, _ int) {}

func storeSoundAhead(_, _ *Triple, _ *[2]uint32, _ int, _ *uint64, _ *int8, _ int) int { return 0 }

func placeAhead(_, _ *Triple, _ *uint32, _ int) {}

func placeQuadsAhead(_, _ *Quad, _ *uint32, _ int) {}

func storeRotationsAhead(_, _ *Quad, _, _ *[2]uint32, _ int) int { return 0 }

func prefetch(unsafe.Pointer, int, *uint32, int, int) {}

func finiteDozens(*float32, int) bool { return false }

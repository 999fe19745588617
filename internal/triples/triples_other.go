//go:build !amd64

package triples

import "unsafe"

const hasAssembly = false

func storeAhead(_, _ *Triple, _ *uint32, _, _ int) {}

func placeAhead(_, _ *Triple, _ *uint32, _ int) {}

func prefetch(unsafe.Pointer, int, *uint32, int, int) {}

func finiteDozens(*float32, int) bool { return false }

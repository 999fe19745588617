package triples

import "unsafe"

const hasAssembly = true

//go:noescape
func storeAhead(to, from *Triple, slots *uint32, stride, count int)

//go:noescape
func storeSoundAhead(to, from *Triple, ids *[2]uint32, count int, first *uint64, generations *int8, slots int) int

//go:noescape
func placeAhead(to, from *Triple, slots *uint32, count int)

//go:noescape
func placeQuadsAhead(to, from *Quad, slots *uint32, count int)

//go:noescape
func storeRotationsAhead(to, from *Quad, ids, changed *[2]uint32, count int) int

//go:noescape
func prefetch(column unsafe.Pointer, size int, slots *uint32, stride, count int)

//go:noescape
func finiteDozens(values *float32, dozens int) bool

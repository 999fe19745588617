package gpu

// #include "native.h"
import "C"

import (
	"crypto/sha256"
	"fmt"
	"sync"
)

// programs let equal kernels share one pipeline while any of them is open. So a run that opens beside an earlier one compiles nothing.
type programs struct {
	lock sync.Mutex
	open map[programKey]*program
}

type programKey struct {
	code   [sha256.Size]byte
	layout string
}

type program struct {
	key    programKey
	native *C.ThKernel
	users  int
}

func (s KernelSpec) key() programKey {
	return programKey{sha256.Sum256(s.SPIRV), fmt.Sprint(s.Bindings, s.ConstantWords, s.Specialization)}
}

// share is nil if no such program is open.
func (p *programs) share(key programKey) *program {
	p.lock.Lock()
	defer p.lock.Unlock()
	found := p.open[key]
	if found != nil {
		found.users++
	}
	return found
}

// add takes one that has just been compiled, outside the lock. Of two that were at once, only the later is shared.
func (p *programs) add(key programKey, native *C.ThKernel) *program {
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.open == nil {
		p.open = map[programKey]*program{}
	}
	p.open[key] = &program{key, native, 1}
	return p.open[key]
}

// leave reports whether that was its last user.
func (p *programs) leave(left *program) bool {
	p.lock.Lock()
	defer p.lock.Unlock()
	left.users--
	if left.users == 0 && p.open[left.key] == left {
		delete(p.open, left.key)
	}
	return left.users == 0
}

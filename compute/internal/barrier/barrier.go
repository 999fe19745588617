// Package barrier works out which barrier a pass needs from what it reads and writes.
package barrier

import "github.com/throng/throng/vk"

const writes = vk.CopyWrite | vk.KernelWrite

// A History is what has been done to one buffer on the device, in this submit and earlier ones.
// The zero value suits a new buffer.
type History struct {
	written vk.Access // the last write
	visible vk.Access // who can see it already
	read    vk.Access // the reads since
}

// A Use says how a pass touches a buffer.
type Use struct {
	Buffer *History
	Access vk.Access
}

// Derive returns the one barrier that must come before a pass, with empty sets if it needs none,
// and adds the pass to its buffers' histories.
func Derive(uses ...Use) (from, to vk.Access) {
	for _, use := range uses {
		h := use.Buffer
		var before vk.Access
		if use.Access&^h.visible != 0 {
			before = h.written
		}
		if use.Access&writes != 0 {
			before |= h.read
		}
		if before != 0 {
			from, to = from|before, to|use.Access
		}
	}
	// One buffer may be listed twice, so its writes are noted between its reads' two effects.
	for _, use := range uses {
		use.Buffer.visible |= use.Access
	}
	for _, use := range uses {
		if use.Access&writes != 0 {
			*use.Buffer = History{written: use.Access & writes}
		}
	}
	for _, use := range uses {
		// The host's reads end before its next submit, so no later pass has to wait for them.
		use.Buffer.read |= use.Access &^ (writes | vk.HostAccess)
	}
	return from, to
}

// Libthrong is Throng's C library, which `make lib` builds. Its reference is throng.h.
//
// A call enters in entry.c, which refuses it in the child of a fork, and otherwise passes it to a function here. That
// looks up its handles, checks the caller's memory, calls the Go API, and turns an error or a panic into a status.
// What a call means is for the Go API to say: nothing here knows more of a scene than a Go program does.
package main

// #include "boundary.h"
import "C"

import (
	"cmp"
	"sync"

	"github.com/throng/throng/cmd/libthrong/internal/foreign"
)

var version string // set by the linker

var versionText = sync.OnceValue(func() *C.char { return C.CString(cmp.Or(version, "unknown")) })

//export goVersion
func goVersion(out **C.char) C.th_result {
	return call(func() error {
		if out == nil {
			return foreign.Null("version")
		}
		*out = versionText()
		return nil
	})
}

func main() {}

package runner

import (
	"cmp"
	"os"
	"runtime/debug"
)

// commit names the code that is measured. A CI's own variables would not do: a gate's baseline sees them too.
func commit() string {
	var revision, dirty string
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			if s.Key == "vcs.revision" {
				revision = s.Value
			} else if s.Key == "vcs.modified" && s.Value == "true" {
				dirty = "-dirty"
			}
		}
	}
	return cmp.Or(os.Getenv("THRONG_COMMIT"), revision+dirty)
}

package shaderstats

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/throng/throng/vk"
)

// UseRADV makes Mesa's stand-in for a family of AMD's GPUs this process's only device. It can compile, and run nothing.
func UseRADV(ctx context.Context, family string) error {
	var manifests []string
	for _, root := range append(filepath.SplitList(os.Getenv("XDG_DATA_DIRS")), "/usr/local/share", "/usr/share", "/etc") {
		if manifests == nil {
			manifests, _ = filepath.Glob(filepath.Join(root, "vulkan/icd.d/radeon_icd*.json")) // none is no error
		}
	}
	if manifests == nil || runtime.GOOS != "linux" {
		return fmt.Errorf("%w: --gpu needs Mesa's RADV on Linux: install mesa-vulkan-drivers", vk.ErrNoDevice)
	}
	list := strings.Join(manifests, ":")
	program, err := os.Executable()
	if err = errors.Join(err, os.Setenv("RADV_FORCE_FAMILY", family), os.Setenv("VK_DRIVER_FILES", list), os.Setenv("VK_ICD_FILENAMES", list)); err != nil {
		return err
	}
	// RADV aborts on a family that it does not know, so another process tries first.
	said, err := exec.CommandContext(ctx, program, "devices").CombinedOutput()
	switch text := strings.ToLower(string(said)); {
	case ctx.Err() != nil:
		return ctx.Err()
	case strings.Contains(text, "unknown family"):
		return fmt.Errorf("--gpu: this machine's RADV does not know %q: try polaris10, vega10, navi10, navi21 or gfx1100", family)
	case err != nil || !strings.Contains(text, strings.ToLower(family)):
		return fmt.Errorf("%w: this machine's RADV makes no device for %q; Mesa 26 no longer can", vk.ErrNoDevice, family)
	}
	return nil
}

//go:build linux

package main

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/gpu"
	"github.com/throng/throng/internal/testdriver"
	"github.com/throng/throng/vk"
)

// These tests hold what real drivers ask for, under the test driver's profiles of them.

func columnOf(t *testing.T, arguments, name string) (cells []string, stderr string) {
	t.Helper()
	var out, said bytes.Buffer
	must(t, run(t.Context(), strings.Fields("run --warmup 0 --csv - "+arguments), &out, &said))
	rows, err := csv.NewReader(&out).ReadAll()
	must(t, err)
	for _, row := range rows[1:] {
		cells = append(cells, row[slices.Index(rows[0], name)])
	}
	return cells, said.String()
}

func TestWhereEachBufferLandsUnderAProfile(t *testing.T) {
	driver := testdriver.Use(t)
	for profile, want := range map[string]struct{ private, shared, staging, readback int }{
		"nvidia": {1, 4, 2, 3}, "radv": {0, 3, 2, 5}, "anv": {0, 2, 1, 2},
	} {
		driver.Profile(profile)
		for upload, columns := range map[string]int{"scatter": want.private, "direct": want.shared, "auto": want.shared} {
			placements := driver.Placements()
			_, err := summarise(t, "rts --actors 100 --motion device --frames 3 --cull 50 --readback 1 --validate --upload "+upload)
			must(t, err)
			got := placements()
			for name, index := range map[string]int{
				"position": columns, "state": columns, "faction": columns,
				"scene": want.private, "local_to_world": want.private, "draws": want.private, "unit": want.private, "grid_sorted": want.private, "rts_kills": want.private,
				"position load": want.staging, "dirty list": want.staging,
				"snapshot": want.readback, "counts": want.readback, "rts_kills readback": want.readback,
			} {
				if at, placed := got[name]; !placed || at != index {
					t.Errorf("%s, %s: %s has the memory type %d (%t), want %d", profile, upload, name, at, placed, index)
				}
			}
		}
	}
}

func TestNoProfilesBARIsOvercommitted(t *testing.T) {
	driver := testdriver.Use(t)
	for _, profile := range []string{"radv", "nvidia", "small-bar"} {
		driver.Profile(profile)
		const large = "move --moved 1% --frames 26 --verify --actors 300000"
		if _, err := summarise(t, large+" --upload direct"); !errors.Is(err, vk.ErrOutOfMemory) || !strings.Contains(err.Error(), "budget") {
			t.Errorf("%s: direct gave %v", profile, err)
		}
		used, _ := columnOf(t, large, "upload")
		if tally := driver.Tally(); tally != (testdriver.Tally{}) || slices.Contains(used, "direct") {
			t.Errorf("%s: got %+v, and used %v", profile, tally, used)
		}
	}
}

func TestAutoTriesOnlyWhatMayWinUnderAProfile(t *testing.T) {
	driver := testdriver.Use(t)
	for _, c := range []struct{ profile, load, first, tried string }{
		{"nvidia", "--actors 50000 --moved 60", "scatter", "direct full ranges scatter"},
		{"nvidia", "--actors 200000 --moved 60", "scatter", "direct ranges scatter"},
		{"nvidia", "--actors 200000 --moved 1000", "scatter", "direct scatter"},
		{"nvidia", "--actors 200000 --moved 10000", "scatter", "direct full scatter"},
		{"nvidia", "--actors 200000 --moved 10000 --locality clustered", "scatter", "direct full ranges scatter"},
		{"nvidia", "--actors 200000 --moved 50000 --host-copy=false", "scatter", "direct scatter"},
		{"nvidia", "--actors 600000 --moved 50% --host-copy=false", "scatter", "scatter"},
		{"anv", "--actors 200000 --moved 1000", "direct", "direct ranges scatter"},
		{"anv", "--actors 200000 --moved 10000", "direct", "direct full scatter"},
	} {
		driver.Profile(c.profile)
		used, _ := columnOf(t, "move --frames 40 "+c.load, "upload")
		if tried := strings.Join(slices.Compact(slices.Sorted(slices.Values(used))), " "); used[0] != c.first || tried != c.tried {
			t.Errorf("%+v: used %v", c, used)
		}
	}
}

func TestLongUploadsAreSplitUnderAProfile(t *testing.T) {
	driver := testdriver.Use(t)
	driver.Profile("radv")
	for _, load := range []string{"--actors 70000 --moved 100% --upload per-actor", "--actors 4000000 --moved 2% --upload ranges"} {
		submits, _ := columnOf(t, "move --frames 2 --verify "+load, "submits")
		if tally := driver.Tally(); tally != (testdriver.Tally{}) || slices.Contains(submits, "1") {
			t.Errorf("%s: got %+v, and %v submits", load, tally, submits)
		}
	}
	const split = "move --frames 1 --actors 33000 --moved 100% --upload per-actor"
	_, err := summarise(t, split+" --validate")
	must(t, err)
	driver.Fail("submit", 3, "memory") // the frame's second
	if _, err := summarise(t, split); !errors.Is(err, vk.ErrOutOfMemory) || driver.Tally() != (testdriver.Tally{Faults: 1}) {
		t.Errorf("got %v", err)
	}
}

func TestEveryFrameIsTimedAlikeUnderAProfile(t *testing.T) {
	driver := testdriver.Use(t)
	for profile, timed := range map[string]bool{"radv": true, "moltenvk": true, "": false} {
		driver.Profile(profile)
		latencies, _ := columnOf(t, "move --actors 100 --frames 70 --in-flight 1 --upload direct", "gpu_latency_ms")
		measured := len(slices.DeleteFunc(latencies, func(cell string) bool { return cell == "" }))
		devices, err := gpu.Devices()
		must(t, err)
		if timed && devices[0].CalibratedClock && measured < 60 || !timed && measured > 0 {
			t.Errorf("%q: %d of 70 frames have a latency", profile, measured)
		}
	}
}

func TestAProfilesBadTimestampsLeaveCellsEmpty(t *testing.T) {
	driver := testdriver.Use(t)
	for profile, bad := range map[string]bool{"zero-timestamps": true, "stale-timestamps": true, "backward-timestamps": true, "moltenvk": false} {
		driver.Profile(profile)
		for _, column := range []string{"gpu_busy_ms", "gpu_upload_ms", "gpu_latency_ms", "wake_ms"} {
			cells, said := columnOf(t, "move --actors 100 --frames 9 --upload scatter --validate --trace "+filepath.Join(t.TempDir(), "t"), column)
			cells = cells[2:] // without a calibrated clock, a reading is known to be stale only when it comes again
			if warnings := strings.Count(said, "Warning: the driver's timestamps"); bad && (warnings != 1 || strings.Join(cells, "") != "") || !bad && (warnings > 0 || column == "gpu_busy_ms" && slices.Contains(cells, "")) {
				t.Errorf("%s: %s is %q, with %d warnings", profile, column, cells, warnings)
			}
		}
	}
}

// The driver lies where a cloud mounts NVIDIA's, and like that starts only if EGL can find it.
func TestDoctorFindsAStrayDriver(t *testing.T) {
	driver, prefix := testdriver.Use(t), t.TempDir()
	driver.Profile("needs-egl")
	manifest, vendor := prefix+"/share/vulkan/icd.d/nvidia_icd.json", prefix+"/share/glvnd/egl_vendor.d/10_nvidia.json"
	for _, path := range []string{manifest, vendor} {
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, fmt.Appendf(nil, `{"file_format_version": "1.0.0", "ICD": {"library_path": %q, "api_version": "1.3.0"}}`, driver.Library()), 0o666))
	}
	doctor := func(flag string, more ...string) (string, error) {
		cmd := exec.CommandContext(t.Context(), "throng", "doctor", flag)
		cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "VK_") })
		cmd.Env = append(append(cmd.Env, "LD_LIBRARY_PATH="+prefix+"/lib64", "XDG_DATA_DIRS="+prefix+"/none"), more...)
		said, err := cmd.Output()
		return string(said), err
	}
	said, err := doctor("--require-gpu")
	if err == nil || !strings.Contains(said, "gives no vkCreateInstance: EGL does not look where "+vendor) || !strings.Contains(said, "Fix: Set VK_ICD_FILENAMES="+manifest) {
		t.Errorf("got %v and %s", err, said)
	}
	remedies, err := doctor("--env")
	must(t, err)
	if said, err := doctor("--require-gpu", strings.Fields(remedies)...); err != nil || !strings.HasSuffix(said, "(discrete).\n") {
		t.Errorf("with %q, got %v and %s", remedies, err, said)
	}
	must(t, os.Remove(vendor))
	if said, _ := doctor("--require-gpu"); !strings.Contains(said, "libEGL_nvidia.so.0") {
		t.Errorf("without the vendor file, got %s", said)
	}
}

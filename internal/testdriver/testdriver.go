// Package testdriver puts tests on devices that we do not have, and on ones that fail. It builds a
// Vulkan driver that wraps a software one.
package testdriver

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// Profiles are the kinds of device.
var Profiles = []string{
	"discrete", "small-bar", "non-coherent", "lowest-limits", "no-timestamps", "odd-clock",
	"nvidia", "radv", "anv", "moltenvk", "zero-timestamps", "stale-timestamps", "backward-timestamps",
}

// SpoilsTimestamps reports whether the profile that is in use offers timestamps, and gets them wrong.
func SpoilsTimestamps() bool {
	profile := os.Getenv("THRONG_TEST_PROFILE")
	return strings.HasSuffix(profile, "-timestamps") && profile != "no-timestamps"
}

// A Driver is the test's only one.
type Driver struct {
	t   testing.TB
	log string
}

// Use has the test, and the programs that it starts, see only this driver. It starts with no profile.
func Use(t testing.TB) *Driver {
	t.Helper()
	folder := t.TempDir()
	library, manifest := filepath.Join(folder, "driver.so"), filepath.Join(folder, "driver.json")
	sources, err := filepath.Glob(filepath.Join(goTool(t, "list", "-f", "{{.Dir}}", "github.com/throng/throng/internal/testdriver"), "testdata", "*.c"))
	check(t, err)
	compiler := append(strings.Fields(goTool(t, "env", "CC")), "-shared", "-fPIC", "-fvisibility=hidden", "-Wall", "-Werror", "-Wl,-z,nodelete",
		"-I", goTool(t, "list", "-m", "-f", "{{.Dir}}", "github.com/vulkan-go/vulkan"), "-o", library)
	run(t, append(append(compiler, sources...), "-ldl"))
	check(t, os.WriteFile(manifest, fmt.Appendf(nil, `{"file_format_version": "1.0.0", "ICD": {"library_path": %q, "api_version": "1.3.0"}}`, library), 0o600))

	d := &Driver{t, filepath.Join(folder, "log")}
	t.Setenv("THRONG_TEST_WRAPS", wrapped(t))
	t.Setenv("THRONG_TEST_LOG", d.log)
	t.Setenv("VK_DRIVER_FILES", manifest)
	t.Setenv("VK_ICD_FILENAMES", manifest) // for older loaders
	d.Profile("")
	return d
}

// wrapped is the library of SwiftShader if that is chosen, and otherwise lavapipe's.
func wrapped(t testing.TB) string {
	t.Helper()
	if library := os.Getenv("THRONG_TEST_WRAPS"); library != "" {
		return library
	}
	manifest := os.Getenv("VK_DRIVER_FILES")
	if !strings.Contains(manifest, "swiftshader") && !strings.Contains(manifest, "lvp") {
		found, _ := filepath.Glob("/usr/share/vulkan/icd.d/lvp_icd*.json")
		if len(found) == 0 {
			t.Fatal("these tests wrap lavapipe: install mesa-vulkan-drivers")
		}
		manifest = found[len(found)-1] // x86_64 comes after i686
	}
	var file struct {
		ICD struct {
			Library string `json:"library_path"`
		}
	}
	text, err := os.ReadFile(manifest)
	check(t, errors.Join(err, json.Unmarshal(text, &file)))
	if strings.HasPrefix(file.ICD.Library, ".") {
		return filepath.Join(filepath.Dir(manifest), file.ICD.Library)
	}
	return file.ICD.Library
}

// Profile holds for devices that are opened from now on.
func (d *Driver) Profile(name string) { d.t.Setenv("THRONG_TEST_PROFILE", name) }

// Fail has each device that is opened from now on fail its nth "allocation", "submit" or "wait". The
// kind is "memory" or "lost"; or for a wait, "slow", which ends after a minute, or "hung".
func (d *Driver) Fail(call string, nth int, kind string) {
	d.t.Setenv("THRONG_TEST_FAULT", fmt.Sprint(call, " ", nth, " ", kind))
}

// A Tally is what the driver saw.
type Tally struct {
	Faults           int
	Devices, Objects int // that were left

	// What would go wrong on the GPU that a profile stands for.
	Overcommits     int // allocations past the budget of the BAR
	EmptySubmits    int // which would not reach the GPU
	LongSubmits     int // with over 50,000 copies
	UncoveredCopies int // that a timestamp after them would not wait for
}

// Tally covers the time since the last.
func (d *Driver) Tally() (tally Tally) {
	d.t.Helper()
	text, err := os.ReadFile(d.log)
	if errors.Is(err, fs.ErrNotExist) {
		d.t.Fatal("nothing has used the test driver")
	}
	check(d.t, errors.Join(err, os.Remove(d.log)))
	counts := map[string]*int{
		"fault": &tally.Faults, "devices": &tally.Devices, "objects": &tally.Objects,
		"overcommit": &tally.Overcommits, "empty": &tally.EmptySubmits, "long": &tally.LongSubmits, "uncovered": &tally.UncoveredCopies,
	}
	for line := range strings.Lines(string(text)) {
		var event string
		var change int
		_, err := fmt.Sscan(line, &event, &change)
		check(d.t, err)
		*counts[event] += change
	}
	return tally
}

// Library is the path of the driver's own.
func (d *Driver) Library() string { return filepath.Join(filepath.Dir(d.log), "driver.so") }

// Placements starts to note the memory type of each buffer that gets a name. The function returns them by name.
// Each type that is in use is there too, as "type N".
func (d *Driver) Placements() func() map[string]int {
	path := filepath.Join(d.t.TempDir(), "placements")
	d.t.Setenv("THRONG_TEST_PLACEMENTS", path)
	return func() map[string]int {
		text, err := os.ReadFile(path)
		check(d.t, err)
		types := map[string]int{}
		for line := range strings.Lines(string(text)) {
			index, name, _ := strings.Cut(strings.TrimSpace(line), " ")
			types[name], err = strconv.Atoi(index)
			check(d.t, err)
		}
		return types
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func goTool(t testing.TB, arguments ...string) string {
	t.Helper()
	return run(t, append([]string{"go"}, arguments...))
}

func run(t testing.TB, command []string) string {
	t.Helper()
	var complaints strings.Builder
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Stderr = &complaints
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, &complaints)
	}
	return strings.TrimSpace(string(output))
}

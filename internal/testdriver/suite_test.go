//go:build drivers

package testdriver

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/vk"
)

// deviceSuite leaves out the tests that choose a driver for themselves, and with -short those of the command.
func deviceSuite() []string {
	suite := strings.Fields(`test -count 1 -timeout 1h -json -skip Driver|Profile|Manual|Module
		./internal/gpu ./vk ./compute/... ./scenarios ./scenarios/battle ./scenarios/define ./scenarios/internal/builtin/rts/batch ./scenarios/internal/runner/... ./examples/...`)
	if testing.Short() {
		return suite
	}
	return append(suite, "./cmd/...")
}

func TestSwiftShader(t *testing.T) {
	manifest := cmp.Or(os.Getenv("SWIFTSHADER"), "/usr/lib/chromium/vk_swiftshader_icd.json")
	t.Setenv("VK_DRIVER_FILES", manifest)
	t.Setenv("VK_ICD_FILENAMES", manifest) // for older loaders
	devices, err := vk.Devices()
	if err != nil || len(devices) == 0 {
		t.Fatalf("%s gives no device: %v", manifest, err)
	}
	for _, device := range devices {
		if !strings.Contains(device.Name, "SwiftShader") {
			t.Fatalf("%s gives the device %q, which is not SwiftShader", manifest, device.Name)
		}
	}
	t.Log(devices[0].Name)
	runSuite(t, "")
}

func TestEachProfile(t *testing.T) {
	limits := map[string]string{"lowest-limits": "maxPerStageDescriptorStorageBuffers"}
	for _, profile := range Profiles {
		t.Run(profile, func(t *testing.T) {
			Use(t).Profile(profile)
			runSuite(t, limits[profile])
		})
	}
}

// runSuite lets a test fail only by a refusal that names the limit, if there is one.
func runSuite(t *testing.T, limit string) {
	cmd := exec.CommandContext(t.Context(), "go", deviceSuite()...)
	cmd.Dir = "../.."
	stream, _ := cmd.Output() // the events say what failed
	outputs, failed, passed, refused := map[string]string{}, map[string]bool{}, 0, 0
	for decoder := json.NewDecoder(bytes.NewReader(stream)); decoder.More(); {
		var event struct{ Action, Package, Test, Output string }
		check(t, decoder.Decode(&event))
		name := strings.TrimSuffix(event.Package+"/"+event.Test, "/")
		outputs[name] += event.Output
		if strings.HasPrefix(event.Output, "panic: ") {
			t.Errorf("%s: %s", name, event.Output)
		}
		switch {
		case event.Action == "fail":
			failed[name] = true
		case event.Action == "pass" && event.Test != "":
			passed++
		}
	}
	names := slices.Sorted(maps.Keys(failed))
	for _, name := range names {
		switch {
		case slices.ContainsFunc(names, func(other string) bool { return strings.HasPrefix(other, name+"/") }):
		case limit != "" && strings.Contains(outputs[name], limit):
			refused++
		default:
			t.Errorf("%s:\n%s", name, outputs[name])
		}
	}
	t.Logf("%d passed, and %d were refused by a limit's name", passed, refused)
	if passed == 0 {
		t.Fail()
	}
}

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/throng/throng/vk"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"throng": main}) }

func TestScripts(t *testing.T) {
	devices, err := vk.Devices()
	if err != nil {
		t.Fatal(err)
	}
	software := slices.IndexFunc(devices, func(d vk.Info) bool { return d.Type == vk.Software })
	examples, err := filepath.Abs("../../examples")
	if err != nil {
		t.Fatal(err)
	}
	benchstat, err := exec.Command("go", "tool", "-n", "benchstat").Output()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Condition: func(name string) (bool, error) {
			switch name {
			case "software":
				return software >= 0, nil
			case "timestamps":
				return !slices.ContainsFunc(devices, func(d vk.Info) bool { return !d.Timestamps }), nil
			}
			return false, fmt.Errorf("unknown condition %q", name)
		},
		Setup: func(env *testscript.Env) error {
			for _, variable := range os.Environ() {
				if strings.HasPrefix(variable, "VK_") || strings.HasPrefix(variable, "THRONG_") || strings.HasPrefix(variable, "LD_LIBRARY_PATH=") {
					env.Vars = append(env.Vars, variable)
				}
			}
			env.Setenv("HOME", env.WorkDir) // for the driver's shader cache
			env.Setenv("BENCHSTAT", strings.TrimSpace(string(benchstat)))
			env.Setenv("EXAMPLES", examples)
			env.Setenv("FORMATS", filepath.Join(examples, "../cmd/throng/testdata/formats"))
			env.Setenv("SOFTWARE", strconv.Itoa(software))
			return nil
		},
	})
}

// exits runs a command and checks its exit code, which comes first.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if failure := new(exec.ExitError); errors.As(ts.Exec(args[1], args[2:]...), &failure) {
		code = failure.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

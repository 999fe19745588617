package main

import (
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"epidemic": main}) }

func TestCommands(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Setup: func(env *testscript.Env) error {
		for _, variable := range os.Environ() {
			if strings.HasPrefix(variable, "VK_") {
				env.Vars = append(env.Vars, variable)
			}
		}
		env.Setenv("HOME", env.WorkDir) // for the driver's shader cache
		example, err := os.Getwd()
		env.Setenv("EXAMPLE", example)
		return err
	}})
}

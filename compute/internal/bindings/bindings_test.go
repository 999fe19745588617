package bindings

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/throng/throng/primitives"
)

var update = flag.Bool("update", false, "rewrite the shaders' constants")

func TestTheShadersHaveTheTable(t *testing.T) {
	var defines string
	for binding, name := range names {
		defines += fmt.Sprintf("#define THRONG_AT_%s %d\n", strings.ToUpper(name), binding)
	}
	generated := regexp.MustCompile(`(#define THRONG_AT_\w+ \d+\n)+`)
	// Users get throng.glsl as one file, so it cannot include the other.
	for _, path := range []string{"../../glsl/throng.glsl", "../shaders/bindings.glsl"} {
		source, err := os.ReadFile(path)
		if err == nil && *update {
			source = generated.ReplaceAllLiteral(source, []byte(defines))
			err = os.WriteFile(path, source, 0o666)
		}
		if err != nil || string(generated.Find(source)) != defines {
			t.Errorf("%s does not match the table: run make shaders (%v)", path, err)
		}
	}
}

func TestEachColumnHasABindingAndABit(t *testing.T) {
	source, err := primitives.NewScene().OpenFeed()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range source.Changes().Columns {
		if binding, bound := Of(c.Name); !bound || binding >= 32 {
			t.Errorf("%s is at %d", c.Name, binding)
		}
	}
}

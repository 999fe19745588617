package layout

import (
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestEachRowHasItsOwnNameAndBinding(t *testing.T) {
	all := Rows()
	for i, row := range all {
		for _, earlier := range all[:i] {
			if row.Name == earlier.Name || row.Binding == earlier.Binding && row.Binding != Unbound {
				t.Errorf("%s at %d clashes with %s at %d", row.Name, row.Binding, earlier.Name, earlier.Binding)
			}
		}
		if row.Binding >= MaxBindings || row.Binding == Unbound && (row.Column || row.GLSL != nil) {
			t.Errorf("%s cannot be at binding %d", row.Name, row.Binding)
		}
		if row.Resumed && (!row.Captured || row.Head > 0 || row.Binding == Unbound) {
			t.Errorf("%s cannot be resumed, as a capture does not hold all of it", row.Name)
		}
		if kinds := row.Element.Kinds(); kinds == "" || strings.Trim(kinds, "fius") != "" {
			t.Errorf("%s has the element %q", row.Name, row.Element)
		}
	}
	if len(BitNames()) > 32 {
		t.Errorf("%d bits do not fit a variant", len(BitNames()))
	}
}

func TestAnElementHasParts(t *testing.T) {
	const e Element = "fff holder:u sphere:ffff"
	if want := []Part{{"", "fff"}, {"holder", "u"}, {"sphere", "ffff"}}; !slices.Equal(e.Parts(), want) {
		t.Errorf("got %v, want %v", e.Parts(), want)
	}
	if e.Kinds() != "fffuffff" || e.Width() != 8 || e.Offset("sphere") != 4 || e.Offset("none") != -1 {
		t.Errorf("got %q, with the sphere at %d and no part at %d", e.Kinds(), e.Offset("sphere"), e.Offset("none"))
	}
}

// Throng never sees a renderer's shaders, so it cannot refuse those that a change to these rows would break.
func TestTheManualsBuffersAreInTheTable(t *testing.T) {
	page, err := os.ReadFile("../../docs/shaders.md")
	if err != nil {
		t.Fatal(err)
	}
	lines := regexp.MustCompile("(?m)^\\|([\\d, ]*)\\| (`.*`) \\| \\w+ \\| (\\d+) \\|").FindAllStringSubmatch(string(page), -1)
	if len(lines) == 0 {
		t.Fatal("the manual lists no buffers")
	}
	for _, line := range lines {
		bindings := strings.Fields(strings.ReplaceAll(line[1], ",", ""))
		for i, quoted := range strings.Split(line[2], ", ") {
			at := slices.IndexFunc(rows, func(r *Row) bool { return "`"+r.Name+"`" == quoted })
			switch {
			case at < 0:
				t.Errorf("there is no buffer %s", quoted)
			case strconv.Itoa(rows[at].Bytes()) != line[3]:
				t.Errorf("%s has %d bytes, and in the manual %s", quoted, rows[at].Bytes(), line[3])
			case len(bindings) > 0 && strconv.Itoa(rows[at].Binding) != bindings[i]:
				t.Errorf("%s is at %d, and in the manual at %s", quoted, rows[at].Binding, bindings[i])
			}
		}
	}
}

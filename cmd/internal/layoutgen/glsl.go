package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/layout"
)

func bindingName(row *layout.Row) string {
	return "THRONG_AT_" + strings.ToUpper(strings.TrimPrefix(row.Name, "throng_"))
}

func defineBinding(row *layout.Row) string {
	return fmt.Sprintf("#define %s %d\n", bindingName(row), row.Binding)
}

// rowsIn lists those that some sections show.
func rowsIn(sections ...layout.Section) []*layout.Row {
	return slices.DeleteFunc(layout.Rows(), func(row *layout.Row) bool { return row.GLSL == nil || !slices.Contains(sections, row.GLSL.Section) })
}

func defineBindings(rows []*layout.Row) (text string) {
	for _, row := range rows {
		text += defineBinding(row)
	}
	return text
}

func declareBuffers(rows []*layout.Row) (text string) {
	for _, row := range rows {
		text += strings.TrimPrefix(fmt.Sprintf("%s THRONG_BUFFER(%s) %s;\n", row.GLSL.Access, bindingName(row), row.GLSL.Block), " ")
	}
	return text
}

// sceneDeclarations are for throng.glsl. They leave out what only Throng's kernels see, so that users' SPIR-V outlasts changes to that.
func sceneDeclarations() string {
	return fmt.Sprintf("%s\n%s\n#ifdef THRONG_SIMULATES\n%s#endif\n",
		defineBindings(rowsIn(layout.ForAll, layout.ForSimulations)), declareBuffers(rowsIn(layout.ForAll)), declareBuffers(rowsIn(layout.ForSimulations)))
}

func agentsDeclarations() string {
	rows := rowsIn(layout.ForAgents)
	return fmt.Sprintf("%s\nconst uint THRONG_MAX_COUNTERS = %d, THRONG_MAX_GOALS = %d, THRONG_STRIPES = %d;\n\n%s",
		defineBindings(rows), layout.MaxCounters, layout.MaxGoals, layout.Stripes, declareBuffers(rows))
}

// shownElements is what the words of some sections' buffers mean, which their declarations do not always say.
func shownElements(sections ...layout.Section) string {
	var text strings.Builder
	for _, row := range rowsIn(sections...) {
		fmt.Fprintln(&text, row.Per, row.Head, row.Element)
	}
	return text.String()
}

// kernelConstants are for Throng's own kernels.
func kernelConstants() string {
	var text strings.Builder
	text.WriteString("// Generated from internal/layout by `make shaders`.\n")
	for _, row := range layout.Rows() {
		if row.Binding != layout.Unbound {
			text.WriteString(defineBinding(row))
		}
	}
	text.WriteString("\n")
	for bit, name := range layout.BitNames() {
		fmt.Fprintf(&text, "const uint %s = 1u << %d;\n", name, bit)
	}
	fmt.Fprintf(&text, "\nconst uint CHUNK = %d, CHUNK_LANES = %d;\n", layout.Chunk, layout.ChunkLanes)
	fmt.Fprintf(&text, "const uint FATES_IN_BLOCK = %d;\n", layout.FatesInBlock)
	return text.String()
}

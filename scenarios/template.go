package scenarios

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Template returns a commented scenario file with a scenario's defaults.
func Template(scenario string) (string, error) {
	c, err := loadByName(scenario)
	if err != nil {
		return "", err
	}
	var file, examples strings.Builder
	fmt.Fprintf(&file, "%s# Run this file with `throng run FILE`. Flags override it.\n", comment(c.scenario.About))
	fmt.Fprintf(&file, "%s: %d\n%s: %s\n", versionKey, fileVersion, scenarioKey, scenario)
	for _, s := range c.bind().settings {
		switch {
		case s.Example != "":
			fmt.Fprintf(&examples, "\n%s%s\n", comment(s.Help), strings.TrimSpace(s.Example))
		case s.value.Get() != "":
			fmt.Fprintf(&file, "\n%s%s: %s\n", comment(s.Help), s.key(), s.value.YAML())
		default:
			fmt.Fprintf(&file, "\n%s# %s: %s\n", comment(s.Help), s.key(), s.Argument)
		}
	}
	if c.scenario.Simulates {
		return file.String() + examples.String() + simulatingTemplate, nil
	}
	return file.String() + examples.String() + passesTemplate, nil
}

func comment(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	return "# " + string(unicode.ToUpper(first)) + strings.ReplaceAll(text[size:], "\n", "\n# ") + "\n"
}

const passesTemplate = `
# Your own compute shaders, as GLSL or SPIR-V, with buffers for them. ` + "`throng glsl`" + ` prints the include.
# buffers:
#   - {name: heat, per: actor, words: 1}
# passes:
#   - name: heat
#     shader: heat.comp
#     over: actors
#     buffers: [heat]
#     constants: {radius: 300}
`

const simulatingTemplate = `
# Your own compute shaders, as GLSL or SPIR-V, with buffers for them. One that moves actors has
# when: simulating, and defines THRONG_SIMULATES before it includes throng.glsl.
# buffers:
#   - {name: heading, per: actor, words: 2}
# passes:
#   - name: flock
#     shader: flock.comp
#     when: simulating
#     buffers: [heading]
#     constants: {radius: 4}
`

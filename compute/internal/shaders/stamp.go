package shaders

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/compute/internal/spirv"
	"github.com/throng/throng/internal/layout"
)

// The descriptor sets of a pass.
const (
	SceneSet = iota
	OwnSet
	GridSet
)

// CheckStamps refuses a pass that was compiled against other includes than this build's. Its layouts may look
// right, and still mean something else. The error has the command that compiles the source into the output again.
//
// throng.glsl has one stamp, and the other includes share the second. A pass that includes none has none.
func CheckStamps(pass *spirv.Module, source, output string) error {
	reference, err := Reference.Load()
	if err != nil {
		return err
	}
	scene, others := includedBy(pass)
	if fits(pass.HeightID, reference.HeightID, scene) && fits(pass.DepthID, reference.DepthID, len(others) > 0) {
		return nil
	}
	if len(others) == 0 && isStamp(pass.DepthID) { // it is stripped, or uses none of their buffers
		others = []string{"battle.glsl", "agents.glsl"}
	}
	steps := []string{"throng glsl > throng.glsl"}
	for _, include := range others {
		steps = append(steps, fmt.Sprintf("throng glsl %s > %[1]s", include))
	}
	steps = append(steps, fmt.Sprintf("glslangValidator --target-env vulkan1.1 -S comp %s -o %s", source, output))
	return fmt.Errorf("it was compiled against another release's includes: compile it again, in its source's folder, with `%s`", strings.Join(steps, " && "))
}

func isStamp(id uint32) bool { return id >= layout.FirstStamp }

func fits(id, stamp uint32, needed bool) bool { return id == stamp || !needed && !isStamp(id) }

// includedBy goes by the buffers that a pass declares. Stripped ones have no names, and count as those of their set's include.
func includedBy(pass *spirv.Module) (scene bool, others []string) {
	for _, b := range pass.Buffers {
		isOurs := b.Block.Name == "" || strings.HasPrefix(b.Block.Name, "Throng")
		scene = scene || isOurs && b.Set == SceneSet
		switch {
		case isOurs && b.Set == GridSet:
			others = append(others, "neighbours.glsl")
		case b.Block.Name == "ThrongUnits":
			others = append(others, "battle.glsl")
		case strings.HasPrefix(b.Block.Name, "ThrongAgents"):
			others = append(others, "agents.glsl")
		}
	}
	return scene, slices.Compact(others)
}

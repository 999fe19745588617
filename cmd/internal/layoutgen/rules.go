package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"regexp"
	"strings"

	"github.com/throng/throng/internal/terrain"
)

// The battle's rules declare their structs and constants in Go. This package may not import them, so it reads their source.
const (
	rulesFolder = "scenarios/internal/builtin/rts/rules/"
	rulesPath   = rulesFolder + "generated.glsl"
)

var rulesSources = []string{rulesFolder + "layout.go", rulesFolder + "tuning.go"}

// rulesGLSL returns what battle.glsl shows of the rules, and all the rest.
func rulesGLSL(root fs.FS) (shown, rest string, err error) {
	objects, err := declaredIn(root, rulesSources)
	if err != nil {
		return "", "", err
	}
	rest = "// Generated from layout.go and tuning.go, which explain it, by make shaders. Do not edit.\n#define Unit ThrongUnit\n" + wayConstants()
	for _, object := range objects {
		text, err := declare(object)
		if err != nil {
			return "", "", err
		}
		switch object.Name() {
		case "Unit":
			shown += strings.Replace(text, "Unit", "ThrongUnit", 1)
		case "Steered", "Halted", "Turned":
			shown += strings.Replace(text, "uint ", "uint THRONG_", 1)
			rest += text
		default:
			rest += text
		}
	}
	return shown, rest, nil
}

// declaredIn lists the constants and types of some files that import nothing, in their order.
func declaredIn(root fs.FS, paths []string) (objects []types.Object, err error) {
	positions := token.NewFileSet()
	var files []*ast.File
	for _, path := range paths {
		source, err := fs.ReadFile(root, path)
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(positions, path, source, 0)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	info := types.Info{Defs: map[*ast.Ident]types.Object{}}
	checked, err := new(types.Config).Check("rules", positions, files, &info)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			if name, isName := node.(*ast.Ident); isName && info.Defs[name] != nil && info.Defs[name].Parent() == checked.Scope() {
				objects = append(objects, info.Defs[name])
			}
		}
	}
	return objects, nil
}

var wordStart = regexp.MustCompile("([a-z])([A-Z])")

func declare(object types.Object) (string, error) {
	if c, isConstant := object.(*types.Const); isConstant {
		name := strings.ToUpper(wordStart.ReplaceAllString(c.Name(), "${1}_${2}"))
		if glslType(c.Type()) == "uint" {
			return fmt.Sprintf("const uint %s = %su;\n", name, c.Val()), nil
		}
		return fmt.Sprintf("const int %s = %s;\n", name, c.Val()), nil
	}
	fields, isStruct := object.Type().Underlying().(*types.Struct)
	if !isStruct || glslType(object.Type()) == "ivec2" {
		return "", nil
	}
	return declareStruct(object.Name(), fields)
}

// declareStruct refuses one that GLSL would pad.
func declareStruct(name string, fields *types.Struct) (string, error) {
	sizes := types.StdSizes{WordSize: 4, MaxAlign: 4}
	text, offset := "struct "+name+" {\n", int64(0)
	for field := range fields.Fields() {
		_, hasVectors := field.Type().Underlying().(*types.Struct)
		if hasVectors && (offset%8 != 0 || sizes.Sizeof(fields)%8 != 0) {
			return "", fmt.Errorf("%s.%s must start at an even word, in a struct of an even count of them", name, field.Name())
		}
		member := strings.ToLower(field.Name()[:1]) + field.Name()[1:]
		if field.Name() == strings.ToUpper(field.Name()) {
			member = strings.ToLower(member)
		}
		text += fmt.Sprintf("  %s %s;\n", glslType(field.Type()), member)
		offset += sizes.Sizeof(field.Type())
	}
	return text + "};\n", nil
}

func glslType(t types.Type) string {
	if basic, isBasic := t.Underlying().(*types.Basic); isBasic {
		if basic.Info()&types.IsUnsigned != 0 {
			return "uint"
		}
		return "int"
	}
	name := types.TypeString(t, func(*types.Package) string { return "" })
	if name == "Vec" {
		return "ivec2"
	}
	return name
}

// wayConstants are those of flow fields. A step's x and y are each two bits, with one added.
func wayConstants() string {
	var x, y int
	for i, step := range terrain.Steps {
		x |= (step.X + 1) << (2 * i)
		y |= (step.Y + 1) << (2 * i)
	}
	return fmt.Sprintf("const uint NO_WAY = %du, STRAIGHT = %du, HERE = %du;\nconst uvec2 STEP_BITS = uvec2(%#xu, %#xu);\n", terrain.NoWay, terrain.Straight, terrain.Here, x, y)
}

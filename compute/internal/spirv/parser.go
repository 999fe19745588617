package spirv

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
)

const (
	magic       = 0x07230203
	headerWords = 5
	newest      = 0x00010300 // that Vulkan 1.1 takes

	opName                  = 5
	opMemberName            = 6
	opLine                  = 8
	opEntryPoint            = 15
	opExecutionMode         = 16
	opCapability            = 17
	opTypeVoid              = 19
	opTypeBool              = 20
	opTypeInt               = 21
	opTypeFloat             = 22
	opTypeVector            = 23
	opTypeMatrix            = 24
	opTypeArray             = 28
	opTypeRuntimeArray      = 29
	opTypeStruct            = 30
	opTypePointer           = 32
	opTypeFunction          = 33
	opTypeForwardPointer    = 39
	opConstant              = 43
	opSpecConstant          = 50
	opSpecConstantComposite = 51
	opFunction              = 54
	opFunctionEnd           = 56
	opFunctionCall          = 57
	opVariable              = 59
	opLoad                  = 61
	opStore                 = 62
	opCopyMemory            = 63
	opAccessChain           = 65
	opInBoundsAccessChain   = 66
	opArrayLength           = 68
	opDecorate              = 71
	opMemberDecorate        = 72
	opCopyObject            = 83
	opIAdd                  = 128
	opINotEqual             = 171
	opULessThan             = 176
	opPhi                   = 245
	opLoopMerge             = 246
	opSelectionMerge        = 247
	opLabel                 = 248
	opBranch                = 249
	opBranchConditional     = 250
	opReturn                = 253
	opExecutionModeID       = 331

	classUniformConstant = 0
	classUniform         = 2
	classPushConstant    = 9
	classStorageBuffer   = 12

	decorationSpecID      = 1
	decorationBufferBlock = 3
	decorationArrayStride = 6
	decorationBuiltIn     = 11
	decorationNonWritable = 24
	decorationBinding     = 33
	decorationSet         = 34
	decorationOffset      = 35
)

// minOperands is for the instructions whose operands are read without a further check.
var minOperands = map[uint32]int{
	opName: 2, opMemberName: 3, opEntryPoint: 3, opCapability: 1, opTypeInt: 3, opTypeFloat: 2, opTypeVector: 3,
	opTypeMatrix: 3, opTypeArray: 3, opTypeRuntimeArray: 2, opTypeStruct: 1, opTypePointer: 3, opConstant: 3,
	opSpecConstant: 3, opSpecConstantComposite: 2, opFunction: 4, opFunctionCall: 3, opVariable: 3, opLoad: 3, opStore: 2,
	opCopyMemory: 2, opAccessChain: 3, opInBoundsAccessChain: 3, opArrayLength: 4, opDecorate: 2, opMemberDecorate: 3, opCopyObject: 3,
	opExecutionMode: 2, opExecutionModeID: 2,
}

// A key is an ID and one of its members, or the whole of it.
type key struct{ id, member uint32 }

const whole = ^uint32(0)

type decorationKey struct {
	key
	kind uint32
}

type variable struct{ pointer, id, class uint32 }

type entry struct {
	stage uint32
	name  string
}

type parser struct {
	capabilities []uint32
	entries      []entry
	variables    []variable
	names        map[key]string
	decorations  map[decorationKey]uint32
	constants    map[uint32]uint32
	composites   map[uint32][]uint32
	pointees     map[uint32]uint32
	types        map[uint32]*Type
	nodes        map[uint32]int
	used         map[uint32]bool
	bases        map[uint32]uint32 // of each pointer into a variable
	stored       map[uint32]bool
	functions    map[uint32]bool // false while it is only called
	inFunction   bool
}

// Starts reports whether the code begins as SPIR-V does.
func Starts(code []byte) bool { return len(code) >= 4 && binary.LittleEndian.Uint32(code) == magic }

func wordsOf(code []byte) []uint32 {
	words := make([]uint32, len(code)/4)
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(code[4*i:])
	}
	return words
}

func read(code []byte) (*parser, error) {
	if !Starts(code) {
		return nil, errors.New("this is not SPIR-V: it lacks the magic number")
	}
	if len(code)%4 != 0 || len(code) < 4*headerWords {
		return nil, fmt.Errorf("the SPIR-V is damaged: it is cut short at %d bytes", len(code))
	}
	words := wordsOf(code)
	if version := words[1]; version > newest {
		return nil, fmt.Errorf("this is SPIR-V %d.%d, and Throng takes up to 1.3: compile with --target-env vulkan1.1", version>>16, version>>8&0xff)
	}
	p := &parser{
		names: map[key]string{}, decorations: map[decorationKey]uint32{}, constants: map[uint32]uint32{}, composites: map[uint32][]uint32{},
		pointees: map[uint32]uint32{}, types: map[uint32]*Type{}, nodes: map[uint32]int{}, used: map[uint32]bool{}, functions: map[uint32]bool{},
		bases: map[uint32]uint32{}, stored: map[uint32]bool{},
	}
	for at := headerWords; at < len(words); {
		op, size := words[at]&0xffff, int(words[at]>>16)
		if size <= minOperands[op] || size > len(words)-at || !p.take(op, words[at+1:at+size]) {
			return nil, fmt.Errorf("the SPIR-V is damaged at byte %d", 4*at)
		}
		at += size
	}
	complete := !p.inFunction && len(p.functions) > 0
	for _, defined := range p.functions {
		complete = complete && defined
	}
	if !complete {
		return nil, errors.New("the SPIR-V is damaged: it ends before its functions do")
	}
	return p, nil
}

// take notes one instruction, and reports whether it may stand where it does.
func (p *parser) take(op uint32, args []uint32) bool {
	switch op {
	case opName:
		p.names[key{args[0], whole}] = text(args[1:])
	case opMemberName:
		p.names[key{args[0], args[1]}] = text(args[2:])
	case opDecorate:
		p.decorations[decorationKey{key{args[0], whole}, args[1]}] = args[min(2, len(args)-1)]
	case opMemberDecorate:
		p.decorations[decorationKey{key{args[0], args[1]}, args[2]}] = args[min(3, len(args)-1)]
	case opCapability:
		p.capabilities = append(p.capabilities, args[0])
	case opEntryPoint:
		p.entries = append(p.entries, entry{args[0], text(args[2:])})
		p.call(args[1])
	case opTypeInt, opTypeFloat, opTypeVector, opTypeMatrix, opTypeArray, opTypeRuntimeArray, opTypeStruct:
		p.define(op, args[0], args[1:])
	case opTypePointer:
		p.pointees[args[0]] = args[2]
	case opConstant, opSpecConstant:
		p.constants[args[1]] = args[2]
	case opSpecConstantComposite:
		p.composites[args[1]] = args[2:]
	case opVariable:
		p.variables = append(p.variables, variable{args[0], args[1], args[2]})
	case opFunction, opFunctionEnd:
		if p.inFunction = !p.inFunction; op == opFunction {
			p.functions[args[1]] = true
		}
		return p.inFunction == (op == opFunction)
	case opFunctionCall:
		p.call(args[2])
		p.use(args[3:]...)
	case opLoad, opArrayLength:
		p.use(args[2])
	case opAccessChain, opInBoundsAccessChain, opCopyObject:
		p.use(args[2])
		p.bases[args[1]] = p.base(args[2])
	case opStore, opCopyMemory:
		p.use(args[:2]...)
		p.stored[p.base(args[0])] = true
	}
	return true
}

func (p *parser) call(function uint32) {
	if !p.functions[function] {
		p.functions[function] = false
	}
}

func (p *parser) use(ids ...uint32) {
	for _, id := range ids {
		p.used[id] = true
	}
}

func (p *parser) base(pointer uint32) uint32 { return cmp.Or(p.bases[pointer], pointer) }

func (p *parser) decoration(id, member, kind uint32) (uint32, bool) {
	value, ok := p.decorations[decorationKey{key{id, member}, kind}]
	return value, ok
}

func text(words []uint32) string {
	var bytes []byte
	for _, word := range words {
		bytes = binary.LittleEndian.AppendUint32(bytes, word)
	}
	name, _, _ := strings.Cut(string(bytes), "\x00")
	return name
}

package foreign

import (
	"fmt"
	"slices"
	"unsafe"
)

// A struct starts with its size, as a uint32. None has grown yet, so its least size is that of its Go type. One that
// grows must go on taking its first size, with the new members as zero.
const (
	sizeBytes      = 4
	maxStructBytes = 4096 // a size past this was left unset
)

// bytesOf returns a whole struct, as long as it says that it is.
func bytesOf[T any](p *T) ([]byte, error) {
	size := int(*(*uint32)(unsafe.Pointer(p)))
	if size < sizeOf[T]() || size > maxStructBytes {
		return nil, fmt.Errorf("%w of %d bytes: set its size to its sizeof, which is %d in this release", ErrSize, size, sizeOf[T]())
	}
	return unsafe.Slice((*byte)(unsafe.Pointer(p)), size), nil
}

// checkKnown refuses a struct that sets a member which this release would ignore.
func checkKnown[T any](p *T) (size int, err error) {
	whole, err := bytesOf(p)
	if err != nil {
		return 0, err
	}
	if slices.ContainsFunc(whole[sizeOf[T]():], func(b byte) bool { return b != 0 }) {
		return 0, fmt.Errorf("a member past its first %d bytes is set, so %w", sizeOf[T](), ErrLater)
	}
	return len(whole), nil
}

// CheckInput checks a struct that is to be read.
func CheckInput[T any](name string, p *T) error {
	if p == nil {
		return Null(name)
	}
	if _, err := checkKnown(p); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// ClearOutput checks a struct that is to be filled, and zeroes all of it but its size.
func ClearOutput[T any](name string, p *T) error {
	if p == nil {
		return Null(name)
	}
	whole, err := bytesOf(p)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	clear(whole[sizeBytes:])
	return nil
}

// Structs takes a span of structs that are to be read. Packed ones lie as far apart as the first one's size.
func Structs[T any](s Span) (Array[T], error) {
	if s.Count == 0 || s.Data == nil {
		return NewArray[T](s)
	}
	firstSize, err := checkKnown((*T)(s.Data))
	if err != nil {
		return Array[T]{}, fmt.Errorf("%s[0]: %w", s.Name, err)
	}
	structs, err := newArray[T](s, firstSize)
	for i := 1; i < structs.Len(); i++ {
		size := int(*(*uint32)(structs.address(i)))
		if size != firstSize {
			return Array[T]{}, fmt.Errorf("%s[%d]: %w of %d bytes, where the first has %d", s.Name, i, ErrSize, size, firstSize)
		}
		if _, err := checkKnown(structs.At(i)); err != nil {
			return Array[T]{}, fmt.Errorf("%s[%d]: %w", s.Name, i, err)
		}
	}
	return structs, err
}

// Convert appends what a function makes of each struct of a span.
func Convert[T, V any](list []V, s Span, convert func(*T) (V, error)) ([]V, error) {
	structs, err := Structs[T](s)
	list = slices.Grow(list, structs.Len())
	for i := range structs.Len() {
		value, err := convert(structs.At(i))
		if err != nil {
			return nil, fmt.Errorf("%s[%d]: %w", s.Name, i, err)
		}
		list = append(list, value)
	}
	return list, err
}

// Package words views Go values as the 32-bit words that a device reads, without copying.
package words

import (
	"fmt"
	"reflect"
	"unsafe"
)

// Check refuses a type that the other functions cannot take: one that is empty, or holds anything but
// float32, int32 and uint32, in arrays and structs.
func Check[T any]() error {
	if t := reflect.TypeFor[T](); t.Size() == 0 || !isPlain(t) {
		return fmt.Errorf("a %v is not made of float32, int32 and uint32", t)
	}
	return nil
}

func isPlain(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return t.Len() > 0 && isPlain(t.Elem())
	case reflect.Struct:
		for member := range t.Fields() {
			if !isPlain(member.Type) {
				return false
			}
		}
		return t.NumField() > 0
	default:
		return t.Kind() == reflect.Float32 || t.Kind() == reflect.Int32 || t.Kind() == reflect.Uint32
	}
}

// In is how many words a T has.
func In[T any]() int {
	var value T
	return int(unsafe.Sizeof(value) / 4)
}

// Of aliases one value.
func Of[T any](value *T) []uint32 { return unsafe.Slice((*uint32)(unsafe.Pointer(value)), In[T]()) }

// OfSlice aliases values that lie end to end.
func OfSlice[T any](values []T) []uint32 {
	return unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*In[T]())
}

// As aliases as many whole values as the words hold.
func As[T any](words []uint32) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(words))), len(words)/In[T]())
}

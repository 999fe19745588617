package pack

import "bytes"

// A Memory is a pack's file that is never on disk.
type Memory []byte

// WriteAt grows the memory as needed.
func (m *Memory) WriteAt(data []byte, offset int64) (int, error) {
	if more := int(offset) + len(data) - len(*m); more > 0 {
		*m = append(*m, make([]byte, more)...)
	}
	return copy((*m)[offset:], data), nil
}

// Open reads what was written.
func (m *Memory) Open(name string) (*Pack, error) {
	return Open(name, bytes.NewReader(*m), int64(len(*m)))
}

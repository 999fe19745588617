package diskcache

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

var header, data = []byte("head"), []byte("head and kernels")

func useFolder(t *testing.T) string {
	folder := t.TempDir()
	t.Setenv(Variable, folder)
	return folder
}

func write(t *testing.T, path string, content []byte) {
	t.Helper()
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestOnlyTheSameDriverGetsItsDataBack(t *testing.T) {
	useFolder(t)
	For("one", header).Store(data)
	if got := For("one", header).Load(); !bytes.Equal(got, data) {
		t.Errorf("got %q", got)
	}
	if got := For("other", header).Load(); got != nil {
		t.Errorf("another driver got %q", got)
	}
	For("one", header).Store([]byte("another header"))
	if got := For("one", header).Load(); got != nil {
		t.Errorf("got %q", got)
	}
}

func TestNoDamageReachesTheDriver(t *testing.T) {
	useFolder(t)
	f := For("one", header)
	f.Store(data)
	whole, err := os.ReadFile(f.path)
	if err != nil {
		t.Fatal(err)
	}
	for at := range whole {
		flipped := slices.Clone(whole)
		flipped[at] ^= 1
		for _, damaged := range [][]byte{flipped, whole[:at]} {
			write(t, f.path, damaged)
			if got := f.Load(); got != nil {
				t.Fatalf("damage at byte %d gave %q", at, got)
			}
		}
	}
}

func TestTheFolderIsBounded(t *testing.T) {
	folder := useFolder(t)
	write(t, filepath.Join(folder, "theirs"), nil)
	for driver := range 2 * maxFiles {
		For(fmt.Sprint(driver), header).Store(data)
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 1+maxFiles || entries[0].Name() != "theirs" {
		t.Errorf("got %v", entries)
	}

	useFolder(t)
	f := For("one", header)
	f.Store(data)
	f.Store(make([]byte, maxBytes+1))
	if _, err := os.Stat(f.path); err == nil {
		t.Error("a cache past the limit was kept")
	}
}

func TestAFolderThatCannotBeMadeIsAnEmptyCache(t *testing.T) {
	blocker := filepath.Join(t.TempDir(), "file")
	write(t, blocker, nil)
	t.Setenv(Variable, filepath.Join(blocker, "cache"))
	f := For("one", header)
	f.Store(data)
	if got := f.Load(); got != nil {
		t.Errorf("got %q", got)
	}
}

func TestItIsOffOnRequestAndInTests(t *testing.T) {
	for _, value := range []string{"off", ""} {
		t.Setenv(Variable, value)
		if f := For("one", header); f != nil {
			t.Errorf("%q gave %s", value, f.path)
		}
	}
}

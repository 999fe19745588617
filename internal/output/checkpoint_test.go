package output

import (
	"errors"
	"io"
	"testing"
)

func TestACheckpointIsAlwaysWhole(t *testing.T) {
	inNewFolder(t, "a.cap")
	g := newGuard(t)
	f, err := g.OpenCheckpoint("capture", "a.cap", "a.cap")
	must(t, errors.Join(err, g.Protect("a.cap"), g.Begin()))
	wantContents(t, "a.cap", "old")
	if err := f.Renew(writing("part", errBroken)); !errors.Is(err, errBroken) {
		t.Errorf("got %v", err)
	}
	must(t, f.Renew(func(w io.Writer) error {
		defer wantContents(t, "a.cap", "old")
		return writing("new", nil)(w)
	}))
	if _, err := newGuard(t).OpenWhole("capture", "a.cap"); err == nil {
		t.Error("the new file got a second writer")
	}
	must(t, g.Close())
	wantContents(t, "a.cap", "new")
	wantEntries(t, ".", "a.cap")
}

func TestThereIsNoCheckpointBeforeTheFirst(t *testing.T) {
	inNewFolder(t)
	g := newGuard(t)
	_, err := g.OpenCheckpoint("capture", "a.cap", "")
	must(t, errors.Join(err, g.Begin()))
	wantEntries(t, ".")
}

func TestACheckpointSparesOtherFiles(t *testing.T) {
	inNewFolder(t, "early.yaml", "late.map", "a.cap")
	g := newGuard(t)
	_, err := g.Open("csv", "frames.csv")
	must(t, errors.Join(err, g.Protect("early.yaml")))
	for _, path := range []string{"early.yaml", "frames.csv", "no/folder.cap"} {
		if _, err := g.OpenCheckpoint("capture", path, "a.cap"); err == nil {
			t.Errorf("%s was taken", path)
		}
	}
	_, err = g.OpenCheckpoint("capture", "late.map", "a.cap")
	if must(t, err); g.Protect("late.map") == nil {
		t.Error("it may replace an input besides its source")
	}
}

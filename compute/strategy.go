package compute

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/compute/internal/upload"
)

// An Upload is a strategy for sending dirty elements to the device. All leave the same bytes there.
type Upload int

const (
	// Auto picks among Full, Ranges, Scatter and Direct, from what they cost on this device.
	Auto Upload = iota
	// PerActor is the traditional baseline: a 256-byte uniform record for each primitive of a
	// changed actor, each sent by its own command.
	PerActor
	// PerActorSync is PerActor with each record submitted and awaited.
	PerActorSync
	// Full copies the whole of each dirty column.
	Full
	// Ranges copies merged runs of dirty slots, through a staging buffer.
	Ranges
	// Scatter packs the dirty elements into a staging buffer, and a kernel puts them in place.
	Scatter
	// Direct waits for earlier frames and writes into the device's own memory. It needs a device
	// whose Info has SharedMemory.
	Direct
)

// A strategy is an entry in the table of uploads.
type strategy struct {
	id     Upload
	name   string
	sender upload.Strategy

	placement  upload.Placement
	candidate  bool // for Auto
	inPlace    bool // it writes to the columns from the host, so earlier frames must have finished
	sendsClean bool // it sends elements that are not dirty, and so needs the host copy
	submits    bool // by itself, in the middle of the frame
}

// strategies has the candidates that work in place last.
var strategies = []*strategy{
	{id: Auto, name: "auto", placement: upload.SharedIfPossible},
	{id: PerActor, name: "per-actor", sender: upload.PerActor{}, sendsClean: true},
	{id: PerActorSync, name: "per-actor-sync", sender: upload.PerActor{Sync: true}, sendsClean: true, submits: true},
	{id: Full, name: "full", sender: upload.Full{}, candidate: true, sendsClean: true},
	{id: Ranges, name: "ranges", sender: upload.Ranges{}, candidate: true},
	{id: Scatter, name: "scatter", sender: upload.Scatter{}, candidate: true},
	// Auto's own Full, without staging. A lookup finds the one above.
	{id: Full, name: "full", sender: upload.Direct{Whole: true}, candidate: true, inPlace: true, sendsClean: true},
	{id: Direct, name: "direct", sender: upload.Direct{}, placement: upload.Shared, candidate: true, inPlace: true},
}

// strategy is nil for a number that names none.
func (u Upload) strategy() *strategy {
	if at := slices.IndexFunc(strategies, func(s *strategy) bool { return s.id == u }); at >= 0 {
		return strategies[at]
	}
	return nil
}

// String is the name that the command line and the frame CSV use.
func (u Upload) String() string {
	if s := u.strategy(); s != nil {
		return s.name
	}
	return fmt.Sprintf("Upload(%d)", int(u))
}

// ParseUpload is the inverse of [Upload.String].
func ParseUpload(name string) (Upload, error) {
	var names []string
	for u := Auto; u.strategy() != nil; u++ {
		if names = append(names, u.String()); u.String() == name {
			return u, nil
		}
	}
	return Auto, fmt.Errorf("%q is not an upload strategy: choose one of %s", name, strings.Join(names, ", "))
}

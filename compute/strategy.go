package compute

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/compute/internal/frame"
	"github.com/throng/throng/compute/internal/upload"
)

// An Upload is a way of sending changes to the device. All leave the same bytes there.
type Upload int

const (
	// Auto picks among Full, Ranges, Scatter and Direct, from what they cost on this device.
	Auto Upload = iota
	// PerActor is the traditional baseline: a 256-byte uniform record for each primitive of a
	// changed actor, each sent by its own command.
	PerActor
	// PerActorSync is PerActor with each record submitted and awaited.
	PerActorSync
	// Full copies the whole of each changed column.
	Full
	// Ranges copies merged runs of changed slots.
	Ranges
	// Scatter packs the changes, and a kernel puts them in place.
	Scatter
	// Direct waits for earlier frames and writes into the device's own memory. It needs a device
	// whose Info has SharedMemory.
	Direct

	// fullInPlace is Auto's own: Full without staging, where Direct is possible.
	fullInPlace
)

var uploadNames = []string{"auto", "per-actor", "per-actor-sync", "full", "ranges", "scatter", "direct"}

func (u Upload) inPlace() bool { return u == Direct || u == fullInPlace }

func (u Upload) sendsOnlyChanges() bool { return u != Full && u != PerActor && u != PerActorSync }

// column is the strategy's name in the frame CSV.
func (u Upload) column() string {
	if u == fullInPlace {
		return Full.String()
	}
	return u.String()
}

func (u Upload) valid() bool { return u >= 0 && int(u) < len(uploadNames) }

// String is the name that the command line and the frame CSV use.
func (u Upload) String() string {
	if !u.valid() {
		return fmt.Sprintf("Upload(%d)", int(u))
	}
	return uploadNames[u]
}

// ParseUpload is the inverse of [Upload.String].
func ParseUpload(name string) (Upload, error) {
	at := slices.Index(uploadNames, name)
	if at < 0 {
		return Auto, fmt.Errorf("%q is not an upload strategy: choose one of %s", name, strings.Join(uploadNames, ", "))
	}
	return Upload(at), nil
}

func (u Upload) placement() upload.Placement {
	switch u {
	case Direct:
		return upload.Shared
	case Auto:
		return upload.SharedIfPossible
	default:
		return upload.Private
	}
}

func (u Upload) send(ctx context.Context, m *upload.Mirror, f *frame.Frame) error {
	switch u {
	case PerActor, PerActorSync:
		return m.PerActor(ctx, f, u == PerActorSync)
	case Full:
		return m.Send(f, upload.Full{})
	case Ranges:
		return m.Send(f, upload.Ranges{})
	case Scatter:
		return m.Send(f, upload.Scatter{})
	default:
		m.Direct(f, u == fullInPlace)
		return nil
	}
}

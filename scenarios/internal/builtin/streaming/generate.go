package streaming

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/output"
	"github.com/throng/throng/scenarios/internal/formats/levels"
	"github.com/throng/throng/scenarios/internal/formats/pack"
	"github.com/throng/throng/scenarios/world"
)

// A generated world is a square of cells, at the same density whatever its size.
const (
	// MaxGenerated bounds its actors. Each takes about 85 bytes of a temporary file.
	MaxGenerated = 100_000_000

	cellSize     = 256
	actorsInCell = 4096
	height       = 32
	level        = "land"

	squad     = 16  // the last of each has a hard reference to the first, and a soft one to anywhere
	pairEvery = 512 // actors; the second of them and its twin in another cell hold each other
)

// Build generates the world, unless there is one.
func (s *Scenario) Build(ctx context.Context) (err error) {
	if s.Atlas != nil {
		return nil
	}
	if s.scratch, err = output.NewScratch("", "throng-world-"); err != nil {
		return err
	}
	if s.Atlas, err = generate(ctx, s.scratch.Path, s.Info.Actors, s.Seed); err == nil {
		s.Info = s.Atlas.Info()
	}
	if err != nil || output.CanRemoveOpenFiles { // so that not even a kill leaves it behind
		err, s.scratch = errors.Join(err, s.scratch.Close()), nil
	}
	return err
}

func generate(ctx context.Context, folder string, actors int, seed uint64) (_ *world.Atlas, err error) {
	file, err := os.Create(filepath.Join(folder, "generated.pack"))
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if err := write(ctx, file, actors, rand.New(rand.NewPCG(seed, 1))); err != nil {
		return nil, err
	}
	debug.FreeOSMemory() // so that the writer's garbage falls on no frame
	return world.Open(file.Name())
}

func placesOf(actors int) []pack.Place {
	places := make([]pack.Place, (actors+actorsInCell-1)/actorsInCell)
	side := int(math.Ceil(math.Sqrt(float64(len(places)))))
	for at := range places {
		places[at] = pack.Place{int32(at/side - side/2), int32(at%side - side/2)}
	}
	return places
}

// Foresee is the Info of a world that is yet to be generated, without its digest.
func Foresee(actors int) world.Info {
	info := world.Info{Actors: actors, CellSize: cellSize}
	for _, place := range placesOf(actors) {
		info.Cells = append(info.Cells, place.Corner(cellSize).Add(mgl64.Vec3{cellSize / 2, cellSize / 2, cellSize / 2}))
	}
	return info
}

func write(ctx context.Context, file io.WriterAt, actors int, random *rand.Rand) error {
	places := placesOf(actors)
	cells := len(places)
	writer, err := pack.NewWriter(file, pack.Manifest{
		CellSize: cellSize, Roots: []string{level}, Levels: []string{level},
		Records: actors, Streamed: cells, Placed: cells, Cells: cells,
	})
	if err != nil {
		return err
	}
	var records []pack.Record
	for at, place := range places {
		records = records[:0]
		for number := at * actorsInCell; number < min((at+1)*actorsInCell, actors); number++ {
			offset := mgl64.Vec3{float64(cellSize * random.Float32()), float64(cellSize * random.Float32()), float64(height * random.Float32())}
			r := pack.Record{Path: path(number), Position: place.Corner(cellSize).Add(offset), Refs: refs(number, actors, random)}
			binary.LittleEndian.PutUint64(r.GUID[:], random.Uint64())
			binary.LittleEndian.PutUint64(r.GUID[8:], uint64(number)+1)
			records = append(records, r)
		}
		if err := errors.Join(ctx.Err(), writer.Add(place, records)); err != nil {
			return err
		}
	}
	return writer.Finish()
}

func path(number int) string { return levels.Path(level, "a"+strconv.Itoa(number)) }

func refs(number, actors int, random *rand.Rand) []pack.Ref {
	hard := func(name string, to int) pack.Ref {
		return pack.Ref{Name: name, Kind: pack.Hard, Target: path(to), Number: uint32(to)}
	}
	switch twin := number ^ actorsInCell; {
	case number%squad == squad-1:
		return []pack.Ref{hard("leader", number-squad+1), {Name: "home", Kind: pack.Soft, Target: path(random.IntN(actors))}}
	case number%pairEvery == 1 && twin < actors:
		return []pack.Ref{hard("twin", twin)}
	}
	return nil
}

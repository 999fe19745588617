package suite

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/throng/throng/internal/output"
	"github.com/throng/throng/internal/regress/cases"
	"github.com/throng/throng/internal/regress/runs"
)

// Merge copies the shards of a sweep into a folder that is as one sweep would have left it. It drops a
// shard that repeats, and refuses missing or mismatched ones.
func Merge(folders []string, out string, outputs Outputs) (err error) {
	if out == "" {
		return errors.New("a sweep's shards need a folder to be merged into: add --out DIR")
	}
	var pieces []cases.Piece
	var sets []*runs.Set
	var inputs []string
	for _, folder := range folders {
		set, err := runs.Load(context.Background(), folder, anyRun)
		if err != nil {
			return err
		}
		if set.Manifest == nil {
			return fmt.Errorf("%s is not the folder of a sweep: it has no %s", folder, runs.ManifestFile)
		}
		m := set.Manifest
		pieces = append(pieces, cases.Piece{Path: folder, Shard: m.Shard, Plan: fmt.Sprint(m.Plan, m.Repeat, limitsOf(m)), Unfinished: unfinished(set)})
		sets, inputs = append(sets, set), append(inputs, set.Files()...)
	}
	chosen, notes, err := cases.Gather(pieces, nil)
	if err != nil {
		return err
	}
	var shards []string
	var groups []runs.Group
	for _, at := range chosen {
		shards, groups = append(shards, folders[at]), append(groups, sets[at].Groups...)
	}
	if err := errors.Join(checkOneModel(groups), checkUnused(out)); err != nil {
		return err
	}
	guard := &output.Guard{Stdout: outputs.Stdout}
	defer func() { err = errors.Join(err, guard.Close()) }()
	if err := errors.Join(guard.Protect(inputs...), guard.Claim("out", out, runs.SweepNames...)); err != nil {
		return err
	}
	return join(guard, shards, out, notes, outputs)
}

// join works aside, so that a merge that is stopped leaves the folder as it was.
func join(guard *output.Guard, shards []string, out string, notes []string, outputs Outputs) (err error) {
	scratch, err := output.NewScratch(out, runs.ScratchPrefix)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, scratch.Close()) }()
	joined := filepath.Join(scratch.Path, "sweep")
	if err := runs.Join(joined, shards); err != nil {
		return err
	}
	set, err := summarise(context.Background(), joined)
	if err = errors.Join(err, checkUnused(out)); err != nil {
		return err
	}
	set.Path = out
	for _, g := range set.Groups {
		for _, run := range g.Runs {
			run.Path = filepath.Join(runs.CaseFolder(out, g.Case), filepath.Base(run.Path))
		}
	}
	return outputs.produce(guard, func() (*runs.Set, []string, error) { return set, notes, runs.MoveInto(out, joined, runs.SweepNames...) })
}

// limitsOf spells what shards must share besides their plan, or the verdict would depend on their order.
func limitsOf(m *runs.Manifest) (text string) {
	for _, c := range m.Cases {
		text += fmt.Sprint(c.Limits)
	}
	return text
}

func unfinished(set *runs.Set) error {
	for _, g := range set.Groups {
		if g.Unsupported == "" && len(g.Runs) < set.Manifest.Repeat {
			return fmt.Errorf("its sweep is unfinished, with %d of %d runs of %s; run it again to resume", len(g.Runs), set.Manifest.Repeat, g.Name)
		}
		for _, run := range g.Runs {
			if err := run.Incomplete(); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkOneModel lets shards have different cards of one model. A suite may also compare devices on purpose,
// and a batch of battles ends alike on all.
func checkOneModel(groups []runs.Group) error {
	var first *runs.Run
	for _, g := range groups {
		if len(g.Runs) == 0 || g.HasBatches() || g.Without(cases.DeviceFlag) != g.Name {
			continue
		}
		if first == nil {
			first = g.Runs[0]
		}
		if a, b := first.Device().Name, g.Runs[0].Device().Name; a != b {
			return fmt.Errorf("the shards do not match: %s ran on %s, but %s on %s", first.Path, a, g.Runs[0].Path, b)
		}
	}
	return nil
}

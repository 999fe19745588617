package judge

import (
	"slices"

	"github.com/throng/throng/internal/regress/cases"
	"github.com/throng/throng/internal/regress/runs"
)

// PoolSeeds joins the groups that differ only in their seeds, so that a table has one line for them.
func PoolSeeds(groups []runs.Group) (pools []runs.Group) {
	places := map[string]int{}
	for _, g := range groups {
		g.Name = nameOverSeeds(g)
		if at, has := places[g.Name]; has {
			pools[at].Runs = append(pools[at].Runs, g.Runs...)
			continue
		}
		g.Flags = slices.DeleteFunc(slices.Clone(g.Flags), func(f cases.Flag) bool { return f.Name == cases.SeedFlag })
		g.Runs = slices.Clone(g.Runs)
		places[g.Name] = len(pools)
		pools = append(pools, g)
	}
	return pools
}

func nameOverSeeds(g runs.Group) string {
	if g.Block == "" { // it is of no sweep
		return g.Name
	}
	return g.Without(cases.SeedFlag)
}

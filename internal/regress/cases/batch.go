package cases

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/throng/throng/internal/regress/metric"
	"github.com/throng/throng/internal/summaries"
)

// BattleRate is what a batch of battles measures, as it has no frames.
var BattleRate = metric.Metric{Column: summaries.RateColumn(BattlesFlag), HigherIsBetter: true}

// Seeds are those of a batch of battles. There is at least one.
type Seeds struct {
	First uint64 `json:"first,string"`
	Count int    `json:"count"`
}

func (s Seeds) last() uint64 { return s.First + uint64(s.Count-1) }

func (s Seeds) String() string { return fmt.Sprintf("%d..%d", s.First, s.last()) }

// flags are those that fight just these seeds.
func (s Seeds) flags() []Flag {
	return []Flag{{Name: SeedFlag, Value: strconv.FormatUint(s.First, 10)}, {Name: BattlesFlag, Value: strconv.Itoa(s.Count)}}
}

// split makes parts whose counts differ by one at most.
func (s Seeds) split(parts int) (all []Seeds) {
	next := s.First
	for part := range parts {
		count := s.Count / parts
		if part < s.Count%parts {
			count++
		}
		all = append(all, Seeds{next, count})
		next += uint64(count)
	}
	return all
}

// planBatches finds the cases that are batches, and gives each shard a part of each.
func (s *Suite) planBatches(seedsOf func(scenario string, flags []Flag) *Seeds) error {
	for i := range s.Cases {
		c := &s.Cases[i]
		c.Seeds = seedsOf(s.resolve(c.Flags[0]), c.Flags[1:])
		if c.Seeds != nil && c.Defaults && len(c.Metrics) == 1 {
			c.Choice = metric.Choose([]metric.Metric{BattleRate})
		}
	}
	batches := slices.DeleteFunc(slices.Clone(s.Cases), func(c Case) bool { return c.Seeds == nil })
	if len(batches) == 0 {
		return nil
	}
	if err := checkSeeds(batches); err != nil {
		return fmt.Errorf("%s: %w", s.Name, err)
	}
	if len(batches) == len(s.Cases) {
		s.Repeat = cmp.Or(s.Repeat, 1) // another run would fight the same battles
	}
	roomForParts := 1 + (MaxCases-len(s.Cases))/len(batches)
	var all []Case
	for _, c := range s.Cases {
		all = append(all, c.parts(min(s.Shard.Count, roomForParts))...)
	}
	s.Cases = all
	return nil
}

// checkSeeds refuses batches that would be added up, and share a seed.
func checkSeeds(batches []Case) error {
	slices.SortStableFunc(batches, func(a, b Case) int { return cmp.Compare(a.Seeds.First, b.Seeds.First) })
	latest := map[string]Seeds{} // by the name of the sum
	for _, c := range batches {
		name, seeds := c.Without(SeedFlag), *c.Seeds
		if seeds.last() < seeds.First {
			return fmt.Errorf("the %d battles of %s would pass the largest seed: lower seed or battles", seeds.Count, c.Name)
		}
		if earlier, has := latest[name]; has && seeds.First <= earlier.last() {
			return fmt.Errorf("%s would fight the seeds %v and %v, and so count some battles twice: give one seed, as battles counts on from it and is spread over any shards", name, earlier, seeds)
		}
		latest[name] = seeds
	}
	return nil
}

// parts is the case itself, unless it is a batch that can be split.
func (c Case) parts(most int) (parts []Case) {
	if c.Seeds == nil || min(most, c.Seeds.Count) == 1 {
		return []Case{c}
	}
	for _, seeds := range c.Seeds.split(min(most, c.Seeds.Count)) {
		part := c
		part.Name = fmt.Sprintf("%s/seeds=%v", c.Without(SeedFlag), seeds)
		part.Seeds = &seeds
		parts = append(parts, part)
	}
	return parts
}

// RunFlags are the case's flags, with the seeds of its own part of a batch.
func (c Case) RunFlags() []Flag {
	if c.Seeds == nil {
		return c.Flags
	}
	others := slices.DeleteFunc(slices.Clone(c.Flags), func(f Flag) bool { return f.Name == SeedFlag || f.Name == BattlesFlag })
	return append(others, c.Seeds.flags()...)
}

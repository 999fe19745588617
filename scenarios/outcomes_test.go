package scenarios

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const mixedBattle = "../bench/bundle/mixed.yaml"

// outcomesOf returns a batch's rows, without their header.
func outcomesOf(t *testing.T, settings string) (rows [][]string, checksum string) {
	t.Helper()
	c, err := Load(mixedBattle)
	must(t, err)
	path := filepath.Join(t.TempDir(), "outcomes.csv")
	must(t, c.Set("outcomes", path))
	for pair := range strings.FieldsSeq(settings) {
		name, value, _ := strings.Cut(pair, "=")
		must(t, c.Set(name, value))
	}
	result, err := Run(t.Context(), c, Options{})
	must(t, err)
	return readCSV(t, path)[1:], result.Checksum
}

func TestABatchIsTheSameEverywhere(t *testing.T) {
	const checksum = "1fcea907f8f52f7e" // every driver must arrive at this, as the host does
	for _, motion := range []string{"host", "device validate=true"} {
		if _, got := outcomesOf(t, "battles=40 seed=7 motion="+motion); got != checksum {
			t.Errorf("%s: the checksum is %s", motion, got)
		}
	}
}

func TestARowIsWhatItsSeedGivesAlone(t *testing.T) {
	rocky := drawMap(t, 48, 30, func(x, y int) bool { return x >= 22 && x < 26 && y%10 > 3 })
	for _, ground := range []string{"", "map=" + rocky} {
		rows, _ := outcomesOf(t, "battles=24 motion=device "+ground)
		endings := map[string]bool{}
		for _, row := range rows {
			alone := finish(t, configure(t, mixedBattle, fmt.Sprintf("motion=host validate=false seed=%s %s", row[0], ground)))
			o, frame := outcomeOf(t, alone), ""
			if o.Frame != nil {
				frame = strconv.Itoa(*o.Frame)
			}
			want := []string{row[0], o.Result, o.Winner, frame, alone.Checksum, strconv.Itoa(o.Alive["red"]), strconv.Itoa(o.Alive["green"]), strconv.Itoa(o.Alive["blue"])}
			if !slices.Equal(row, want) {
				t.Errorf("%s: got %v, and alone %v", ground, row, want)
			}
			endings[fmt.Sprint(o.Result, o.Frame == nil)] = true
		}
		if ground == "" && len(endings) < 3 {
			t.Errorf("the seeds ended only as %v", endings)
		}
	}
}

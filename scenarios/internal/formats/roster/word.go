package roster

import (
	"fmt"
	"math"
	"strings"

	"github.com/throng/throng/internal/cells"
)

// parseWord gives the bits of a float, an int or a uint.
func parseWord(numbers *cells.Numbers, kind byte, cell string, line int) (uint32, error) {
	if kind == 'f' {
		value, err := numbers.ParseFloat32(cell, line)
		return math.Float32bits(value), err
	}
	switch {
	case strings.EqualFold(cell, "true"):
		return 1, nil
	case strings.EqualFold(cell, "false"):
		return 0, nil
	}
	value, err := numbers.Parse(cell, line)
	if err != nil {
		return 0, err
	}
	if kind == 'i' {
		return wholeWord(value, "an int", math.MinInt32, math.MaxInt32)
	}
	word, err := wholeWord(value, "a uint", 0, math.MaxUint32)
	if err != nil {
		return 0, fmt.Errorf("%w; a word is a uint unless a pass's shader declares it otherwise", err)
	}
	return word, nil
}

func wholeWord(value float64, kind string, least, most int64) (uint32, error) {
	if value != math.Trunc(value) {
		return 0, fmt.Errorf("is not a whole number, as %s must be", kind)
	}
	if value < float64(least) || value > float64(most) {
		return 0, fmt.Errorf("is not from %d to %d, as %s must be", least, most, kind)
	}
	return uint32(int64(value)), nil
}

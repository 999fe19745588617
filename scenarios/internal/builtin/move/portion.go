package move

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/throng/throng/scenarios/define"
)

// A portion is a count of actors, or a percentage of them.
type portion struct {
	amount  float64
	percent bool
}

func (p portion) format() string {
	text := strconv.FormatFloat(p.amount, 'f', -1, 64)
	if p.percent {
		return text + "%"
	}
	return text
}

func parsePortion(text string) (p portion, _ error) {
	if text, p.percent = strings.CutSuffix(text, "%"); p.percent {
		err := define.Number(&p.amount, 0, 100).Set(text)
		return p, err
	}
	var count int
	if err := define.Int(&count, 0, math.MaxInt).Set(text); err != nil {
		return p, fmt.Errorf("%w; give a count, or a share such as 10%%", err)
	}
	return portion{amount: float64(count)}, nil
}

func (p *portion) setting(name, help string) define.Setting {
	return define.Setting{Name: name, Argument: "N|P%", Value: define.Parsed(p, portion.format, parsePortion), Help: help}
}

// resolve gives the count, limited to those that are eligible. A percentage is of all, and stops at
// those; a larger count is an error.
func (p portion) resolve(flag string, all, eligible int, what string) (int, error) {
	if p.percent {
		return min(int(math.Round(p.amount*float64(all)/100)), eligible), nil
	}
	if int(p.amount) > eligible {
		return 0, fmt.Errorf("--%s %d: there are only %d %s", flag, int(p.amount), eligible, what)
	}
	return int(p.amount), nil
}

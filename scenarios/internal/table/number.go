package table

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// A Mark is a decimal mark. The other one may group thousands.
type Mark int

// The marks.
const (
	AnyMark Mark = iota
	Point
	Comma
)

func (m Mark) other() Mark  { return Point + Comma - m }
func (m Mark) text() string { return [...]string{Point: ".", Comma: ","}[m] }

// gaps group thousands in some countries. A plain space is not one: it may separate cells.
const gaps = "\u00a0\u202f'’"

var (
	errNotNumber = errors.New("is not a number")
	errNotFinite = errors.New("is not finite")

	gapped  = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([` + gaps + `]\d{3})+([.,]\d*)?$`)
	grouped = [...]*regexp.Regexp{
		Point: regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$`),
		Comma: regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$`),
	}
)

// numbers parses a file's numbers. "1,234" is read with a decimal comma, and at the end the rest
// of the file has to bear that out.
type numbers struct {
	given    Mark
	proven   [Comma + 1]bool // some number can only be read with this mark
	doubtful [Comma + 1]struct {
		line int
		text string
	}
}

func (n *numbers) parse(cell string, line int) (float64, error) {
	text := strings.Replace(cell, "−", "-", 1)
	if strings.ContainsAny(text, gaps) && gapped.MatchString(text) {
		text = strings.Join(strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(gaps, c) }), "")
	}
	mark := markOf(text)
	if mark != AnyMark {
		if n.given != AnyMark {
			mark = n.given
		}
		if group := mark.other().text(); strings.Contains(text, group) {
			if !grouped[mark].MatchString(text) {
				return 0, errNotNumber
			}
			text = strings.ReplaceAll(text, group, "")
		}
		text = strings.Replace(text, ",", ".", 1)
	}
	value, err := strconv.ParseFloat(text, 64)
	switch {
	case math.IsNaN(value) || math.IsInf(value, 0):
		return 0, errNotFinite
	case err != nil || strings.ContainsAny(text, "xX_"):
		return 0, errNotNumber
	case mark == AnyMark:
	case !couldBeGrouped(cell):
		n.proven[mark] = true
	case n.doubtful[mark].line == 0:
		n.doubtful[mark].line, n.doubtful[mark].text = line, cell
	}
	return value, nil
}

// markOf takes the last mark for the decimal one, unless it repeats.
func markOf(text string) Mark {
	last := strings.LastIndexAny(text, ".,")
	if last < 0 {
		return AnyMark
	}
	mark := Point
	if text[last] == ',' {
		mark = Comma
	}
	if strings.IndexByte(text, text[last]) != last {
		return mark.other()
	}
	return mark
}

// couldBeGrouped reports whether a valid number looks like 1.234 or 123,456.
func couldBeGrouped(text string) bool {
	text = strings.TrimLeft(text, "+-−")
	at := strings.IndexAny(text, ".,")
	return at >= 1 && at <= 3 && text[0] != '0' && len(text) == at+4 && !strings.ContainsAny(text, "eE")
}

// doubt returns a number that the file leaves open. With no proof either way a point is a decimal
// mark, and so is a comma between semicolons.
func (n *numbers) doubt(between separator) (line int, err error) {
	for _, mark := range []Mark{Point, Comma} {
		doubtful := n.doubtful[mark]
		usual := n.proven[mark] || n.doubtful[mark.other()].line == 0 && (mark == Point || between == ';')
		if n.given == AnyMark && doubtful.line > 0 && (n.proven[mark.other()] || !usual) {
			return doubtful.line, fmt.Errorf("in %q the %q could be a decimal mark or could group thousands: say which with --decimal point or --decimal comma",
				doubtful.text, mark.text())
		}
	}
	return 0, nil
}

// A Time is a value of the time column. Dates and times of day are in seconds.
type Time struct {
	Value float64
	Kind  TimeKind
}

// A TimeKind says how a time was written. Times of different kinds cannot be compared.
type TimeKind string

const (
	numeric   TimeKind = "a number"
	date      TimeKind = "a date"
	timeOfDay TimeKind = "a time of day"
)

func (n *numbers) parseTime(cell string, line int) (Time, error) {
	value, err := n.parse(cell, line)
	if !errors.Is(err, errNotNumber) {
		return Time{value, numeric}, err
	}
	text := strings.Replace(cell, " ", "T", 1)
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly} {
		if at, err := time.Parse(layout, text); err == nil {
			return Time{float64(at.Unix()) + float64(at.Nanosecond())/1e9, date}, nil
		}
	}
	if at, err := time.Parse(time.TimeOnly, cell); err == nil {
		return Time{at.Sub(time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC)).Seconds(), timeOfDay}, nil
	}
	return Time{}, errors.New("is not a number, an ISO 8601 date or a time such as 14:05:59.25")
}

// ParseTime reads one time as a time column would hold it.
func ParseTime(text string) (Time, error) {
	at, err := new(numbers).parseTime(strings.TrimSpace(text), 0)
	if err != nil {
		return Time{}, fmt.Errorf("%q %w", text, err)
	}
	return at, nil
}

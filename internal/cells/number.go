package cells

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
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

// These follow the cell in a message.
var (
	ErrNotNumber = errors.New("is not a number")
	ErrNotFinite = errors.New("is not finite")
	errTooLarge  = errors.New("is too large for a 32-bit float")
)

var (
	gapped  = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([` + gaps + `]\d{3})+([.,]\d*)?$`)
	grouped = [...]*regexp.Regexp{
		Point: regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$`),
		Comma: regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$`),
	}
)

// Numbers parses a file's numbers. "1,234" is read with a decimal comma, and at the end the rest
// of the file has to bear that out.
type Numbers struct {
	Given Mark
	// DoubtsPoints wants proof of a decimal point between semicolons, where 1.200 is often a whole number.
	DoubtsPoints bool

	proven   [Comma + 1]bool // some number can only be read with this mark
	doubtful [Comma + 1]struct {
		line int
		text string
	}
}

// Parse reads a cell.
func (n *Numbers) Parse(cell string, line int) (float64, error) {
	value, _, err := n.parse(cell, line)
	return value, err
}

// ParseFloat32 gives the float32 that is nearest to a cell.
func (n *Numbers) ParseFloat32(cell string, line int) (float32, error) {
	value, text, err := n.parse(cell, line)
	if mayRoundTwice(value) {
		value, _ = strconv.ParseFloat(text, 32) // it fails only with an infinity
	}
	if math.IsInf(float64(float32(value)), 0) {
		return 0, errTooLarge
	}
	return float32(value), err
}

// mayRoundTwice is true of a float64 that may lie halfway between two float32s, though its text does not.
func mayRoundTwice(value float64) bool {
	const belowHalf = 1<<28 - 1 // float32 drops 29 bits, or more of a subnormal
	const half, leastNormal = belowHalf + 1, 0x1p-126
	return math.Float64bits(value)&(half|belowHalf) == half || value != 0 && math.Abs(value) < leastNormal
}

// ParseExactly also returns what float64 cannot hold of a large number, to nine decimals, as of a time
// in nanoseconds. A number with an exponent has been through float64 already, and has no such rest.
func (n *Numbers) ParseExactly(cell string, line int) (value, rest float64, err error) {
	const exactFractions, exactWholes = 1 << 22, 1 << 53
	value, text, err := n.parse(cell, line)
	whole, decimals, _ := strings.Cut(text, ".")
	if size := math.Abs(value); size < exactFractions || size < exactWholes && decimals == "" || strings.ContainsAny(text, "eE") {
		return value, 0, err
	}
	if written, failed := strconv.ParseInt(whole, 10, 63); failed == nil {
		rest = float64(written - int64(value))
	} else {
		written, _ := new(big.Int).SetString(whole, 10)
		held, _ := big.NewFloat(value).Int(nil)
		rest, _ = written.Sub(written, held).Float64()
	}
	fraction, _ := strconv.ParseFloat("0."+decimals[:min(len(decimals), 9)], 64)
	return value, rest + (math.Copysign(fraction, value) - (value - math.Trunc(value))), nil
}

// parse also returns the number as Go writes it.
func (n *Numbers) parse(cell string, line int) (float64, string, error) {
	text, mark, ok := n.respell(cell)
	if !ok {
		return 0, "", ErrNotNumber
	}
	value, err := strconv.ParseFloat(text, 64)
	switch {
	case math.IsNaN(value) || math.IsInf(value, 0):
		return 0, "", ErrNotFinite
	case err != nil:
		return 0, "", ErrNotNumber
	case mark == AnyMark:
	case !couldBeGrouped(cell):
		n.proven[mark] = true
	case n.doubtful[mark].line == 0:
		n.doubtful[mark].line, n.doubtful[mark].text = line, cell
	}
	return value, text, nil
}

// respell leaves no mark but a decimal point. It returns the mark that it took for the decimal one.
func (n *Numbers) respell(cell string) (text string, mark Mark, ok bool) {
	if mark, isPlain := plainMark(cell); isPlain && (mark == AnyMark || n.Given != mark.other()) {
		if mark == Comma {
			cell = strings.Replace(cell, ",", ".", 1)
		}
		return cell, mark, true
	}
	text = strings.Replace(cell, "−", "-", 1)
	if strings.ContainsAny(text, gaps) && gapped.MatchString(text) {
		text = strings.Join(strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(gaps, c) }), "")
	}
	if mark = markOf(text); mark != AnyMark {
		mark = cmp.Or(n.Given, mark)
		if group := mark.other().text(); strings.Contains(text, group) {
			if !grouped[mark].MatchString(text) {
				return "", mark, false
			}
			text = strings.ReplaceAll(text, group, "")
		}
		text = strings.Replace(text, ",", ".", 1)
	}
	return text, mark, !strings.ContainsAny(text, "xX_") // which Go would take
}

// plainMark is a shortcut for most cells, which have only digits, signs, an exponent and at most one mark.
func plainMark(cell string) (mark Mark, isPlain bool) {
	for _, c := range []byte(cell) {
		switch {
		case c >= '0' && c <= '9', c == '-', c == '+', c == 'e', c == 'E':
		case c == '.' && mark == AnyMark:
			mark = Point
		case c == ',' && mark == AnyMark:
			mark = Comma
		default:
			return AnyMark, false
		}
	}
	return mark, true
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
	const group = len(",000")
	if len(text) <= group || text[len(text)-group] != '.' && text[len(text)-group] != ',' {
		return false
	}
	head := strings.TrimLeft(text[:len(text)-group], "+-−")
	return len(head) >= 1 && len(head) <= 3 && head[0] != '0' && !strings.ContainsAny(text, "eE")
}

// Doubt returns a number that the file leaves open. With no proof either way a point is a decimal
// mark, and so is a comma between semicolons.
func (n *Numbers) Doubt(between Separator) (line int, err error) {
	for _, mark := range []Mark{Point, Comma} {
		doubtful := n.doubtful[mark]
		expected := mark == Point
		if between == ';' {
			expected = mark == Comma || !n.DoubtsPoints
		}
		usual := n.proven[mark] || n.doubtful[mark.other()].line == 0 && expected
		if n.Given == AnyMark && doubtful.line > 0 && (n.proven[mark.other()] || !usual) {
			return doubtful.line, fmt.Errorf("in %q the %q could be a decimal mark or could group thousands: say which with --decimal point or --decimal comma",
				doubtful.text, mark.text())
		}
	}
	return 0, nil
}

// MayRevise reports whether a number so far may have been read with the wrong mark, as the rest of the file will show.
func (n *Numbers) MayRevise() bool {
	isOpen := func(mark Mark) bool { return n.doubtful[mark].line > 0 && !n.proven[mark] }
	return n.Given == AnyMark && (isOpen(Point) || isOpen(Comma))
}

// Proven is the one mark that some number can only be read with, or else AnyMark.
func (n *Numbers) Proven() Mark {
	for _, mark := range []Mark{Point, Comma} {
		if n.proven[mark] && !n.proven[mark.other()] {
			return mark
		}
	}
	return AnyMark
}

// MarkNames are what flags call the marks.
var MarkNames = []string{AnyMark: "auto", Point: "point", Comma: "comma"}

// ParseMark takes the empty text for auto.
func ParseMark(name string) (Mark, error) {
	at := slices.Index(MarkNames, cmp.Or(name, MarkNames[AnyMark]))
	if at < 0 {
		return AnyMark, fmt.Errorf("--decimal: %q is not one of %s", name, strings.Join(MarkNames, ", "))
	}
	return Mark(at), nil
}

package table

import (
	"slices"
	"strings"
)

// A separator is the character between cells. A space stands for any run of spaces and tabs.
type separator byte

const spaces separator = ' '

// separators are in the order of trying: a comma may be a decimal one, and a space may be padding.
var separators = []separator{'\t', ';', '|', ',', spaces}

// split appends a line's cells, trimmed and unquoted. It reports false if a quote stays open.
// encoding/csv cannot do this: it has no runs of spaces, and wants one separator from line 1 on.
func (s separator) split(cells []string, line string) (_ []string, closed bool) {
	padding, ends := " \t", string(rune(s))
	switch s {
	case '\t':
		padding = " "
	case spaces:
		ends, line = padding, strings.TrimRight(line, padding)
	}
	for more := true; more; {
		line = strings.TrimLeft(line, padding)
		quoted := ""
		if strings.HasPrefix(line, `"`) {
			if quoted, line, closed = unquote(line[1:]); !closed {
				return append(cells, quoted), false
			}
		}
		cell := line
		end := strings.IndexAny(line, ends)
		if more = end >= 0; more {
			cell, line = line[:end], line[end+1:]
		}
		cells = append(cells, strings.TrimSpace(quoted+cell))
	}
	return cells, true
}

// unquote reads up to the closing quote. Two quotes stand for one.
func unquote(text string) (inside, rest string, closed bool) {
	for end := 0; end < len(text); end++ {
		if text[end] != '"' {
			continue
		}
		if !strings.HasPrefix(text[end+1:], `"`) {
			return strings.ReplaceAll(text[:end], `""`, `"`), text[end+1:], true
		}
		end++
	}
	return text, "", false
}

func (s separator) cells(line string) []string {
	cells, _ := s.split(nil, line)
	return cells
}

// names is cells for a header, where "x [m]" is one name even among spaces.
func (s separator) names(line string) []string {
	return slices.DeleteFunc(s.cells(line), func(cell string) bool {
		return s == spaces && strings.IndexAny(cell, "([") == 0
	})
}

// isBlank also takes the empty rows that spreadsheets write.
func isBlank(line string) bool { return strings.TrimLeft(line, " \t,;|\"\x1a\u00a0") == "" }

var spreadsheetErrors = []string{"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NAME?", "#NULL!"}

func isComment(line string) bool {
	_, ok := cutComment(line)
	return ok
}

// cutComment returns the text after a comment's marker.
func cutComment(line string) (text string, ok bool) {
	line = strings.TrimLeft(line, " \t")
	if strings.HasPrefix(line, `"# `) { // as a spreadsheet saves one with a separator in it
		return strings.ReplaceAll(line[2:], `"`, ""), true
	}
	text = strings.TrimLeft(line, "#%")
	if len(text) == len(line) {
		return strings.CutPrefix(line, "//")
	}
	return text, !slices.ContainsFunc(spreadsheetErrors, func(value string) bool { return strings.HasPrefix(line, value) })
}

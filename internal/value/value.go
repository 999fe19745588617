// Package value is what a setting's value knows beyond String and Set: its kind, and its forms in JSON and YAML.
// Package define makes the values and keeps this from users. Scenario files and the command line read it.
package value

import (
	"encoding/json"
	"errors"
	"flag"
	"io"
	"regexp"

	"github.com/throng/throng/internal/keyfile"
)

// A Kind says how a value is set, and what else happens with it.
type Kind int

// The kinds.
const (
	Plain        Kind = iota
	Switch            // its flag needs no argument
	List              // only a scenario file can set it
	Input             // the path of a file to read
	Output            // the path of a file to write
	NamedOutputs      // several of those, as [ParseNamedPaths] reads them
	OutputOption      // it asks for an output, and names no file
)

// IsOutput reports whether the kind has no say in what a run does, only in what it writes.
func (k Kind) IsOutput() bool { return k == Output || k == NamedOutputs || k == OutputOption }

// ErrList refuses a flag for a [List].
var ErrList = errors.New("this is a list and no flag, so only a scenario file can set it")

// A Value is a setting as text. It is empty while it is not set.
type Value struct {
	Kind     Kind
	Argument string // what the text looks like, for the help
	Choices  string // the words that it takes, with | between them
	Quoted   bool   // it is a string in JSON, even if it looks like a number
	Yields   bool   // it is a common setting that came late, so a scenario's own of the same name hides it

	Get  func() string
	Put  func(string) error
	Read func(keyfile.File, keyfile.Entry) error // for a value with structure; nil for others

	Includes func(path string) []string // the files that an Input leads to; may be nil
	Writer   *io.Writer                 // for the runner to give an Output its file
}

// Broken stands for a value that was made from nil. Checking the settings reports it.
func Broken() *Value {
	return &Value{Get: func() string { return "?" }, Put: func(string) error { return errors.New("a function or the variable is nil") }}
}

// Of also takes a program's own kind of value.
func Of(v flag.Value) *Value {
	if ours, ok := v.(*Value); ok {
		return ours
	} else if v == nil {
		return Broken()
	}
	return &Value{Argument: "VALUE", Get: v.String, Put: v.Set}
}

// As returns the value with another kind.
func As(kind Kind, v flag.Value) *Value {
	changed := *Of(v)
	changed.Kind = kind
	return &changed
}

func (v *Value) String() string { return v.Get() }

// Set takes the text of a flag.
func (v *Value) Set(text string) error {
	if v.Kind == List {
		return ErrList
	}
	return v.Put(text)
}

// Take is Set for an entry of a scenario file.
func (v *Value) Take(f keyfile.File, e keyfile.Entry) error {
	if v.Read != nil {
		return v.Read(f, e)
	}
	return keyfile.Text(v.Put)(e)
}

// JSON is the value in a run's summary.
func (v *Value) JSON() string {
	if text := v.Get(); !v.Quoted && json.Valid([]byte(text)) {
		return text
	}
	return Quote(v.Get())
}

var plainYAML = regexp.MustCompile(`^(-?[\w./][\w./%+-]*|\[[\d., -]*\])$`)

// YAML is the value in a scenario file.
func (v *Value) YAML() string {
	if text := v.Get(); v.Read != nil || plainYAML.MatchString(text) && text != "null" {
		return text
	}
	return Quote(v.Get())
}

// Quote makes a string of JSON, and so of YAML.
func Quote(text string) string {
	quoted, _ := json.Marshal(text) // a string cannot fail
	return string(quoted)
}

// Package levels reads, checks and saves a world as YAML: one world file, and a file for each level
// beside it.
package levels

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/google/uuid"
)

// A level's name is also its file's, so it must not be able to lead out of the world's folder.
var levelName = regexp.MustCompile(`^[\pL\pN_][\pL\pN_-]*$`)

func checkLevelName(name string) error {
	if !levelName.MatchString(name) {
		return fmt.Errorf("%q is not a level's name, which has letters, digits, _ and -", name)
	}
	return nil
}

// CheckName is for an actor's or an asset's.
func CheckName(name string) error {
	if name == "" || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) {
		return fmt.Errorf("%q is not a name, which is one line of text", name)
	}
	return nil
}

// Path names an actor or an asset.
func Path(level, name string) string { return "/" + level + "." + name }

// Split undoes Path.
func Split(path string) (level, name string) {
	level, name, _ = strings.Cut(strings.TrimPrefix(path, "/"), ".")
	return level, name
}

func levelOf(path string) string {
	level, _ := Split(path)
	return level
}

// CheckPath is about a path's form alone.
func CheckPath(path string) error {
	if level, name := Split(path); path != Path(level, name) || checkLevelName(level) != nil || CheckName(name) != nil {
		return fmt.Errorf("%q is not a path, which looks like /level.actor", path)
	}
	return nil
}

// Redirect follows redirects to their end. It is false if they loop.
func Redirect(redirects map[string]string, path string) (string, bool) {
	for range min(len(redirects), maxRedirects) + 1 {
		next, redirected := redirects[path]
		if !redirected {
			return path, true
		}
		path = next
	}
	return path, false
}

// maxRedirects bounds a chain of them.
const maxRedirects = 1000

// defaultGUID is for an actor that is given none. Stored lazy references depend on it.
func defaultGUID(path string) uuid.UUID {
	return uuid.NewSHA1(uuid.NameSpaceURL, []byte("throng:"+path))
}

package inspect

import (
	"errors"
	"os"

	"github.com/throng/throng/compute/capture"
)

// ReadFile loads a capture. Its errors leave the path for the caller to add.
func ReadFile(path string) (*capture.Capture, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	c, err := capture.Read(file)
	return c, errors.Join(err, file.Close())
}

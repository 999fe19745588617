package gate

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/keyfile"
	"github.com/throng/throng/profiling/internal/judge"
)

const (
	acceptVersion = 1
	acceptKey     = "accept"
)

func readAccepts(path string) (accepts []judge.Acceptance, err error) {
	if path == "" {
		return nil, nil
	}
	file, err := keyfile.Open(path)
	if err != nil {
		return nil, fmt.Errorf("--accept: %w", err)
	}
	if err := file.CheckVersion(acceptVersion, []string{keyfile.VersionKey, acceptKey}); err != nil {
		return nil, err
	}
	err = file.ReadItem(keyfile.Entry{Items: file.Entries}, []keyfile.Part{
		keyfile.Need(keyfile.VersionKey, func(keyfile.Entry) error { return nil }),
		keyfile.Allow(acceptKey, func(e keyfile.Entry) (err error) {
			if !errors.Is(e.Err, keyfile.ErrMissing) { // as it is once the last entry has been removed
				accepts, err = keyfile.ReadList(file, e, acceptanceParts)
			}
			return err
		}),
	})
	return accepts, err
}

func acceptanceParts(a *judge.Acceptance) []keyfile.Part {
	return []keyfile.Part{
		keyfile.Need("case", keyfile.Into(&a.Case)),
		keyfile.Need("baseline", keyfile.Into(&a.Hashes[baseline])),
		keyfile.Need("candidate", keyfile.Into(&a.Hashes[candidate])),
		keyfile.Allow("slowdown", keyfile.Text(func(text string) error {
			slowdown, err := judge.ParsePercent(text)
			a.Slowdown = &slowdown
			return err
		})),
		keyfile.Allow("lost", func(e keyfile.Entry) error {
			if len(e.Items) == 0 {
				a.Lost = []string{e.Value}
			}
			for _, item := range e.Items {
				a.Lost = append(a.Lost, item.Value)
			}
			return e.Err
		}),
		keyfile.Need("reason", keyfile.Text(func(text string) error {
			if a.Reason = strings.TrimSpace(text); a.Reason == "" {
				return errors.New("say why the change is intended")
			}
			return nil
		})),
	}
}

// planOf is the part of a plan's hash that the entries make.
func planOf(entries []judge.Acceptance) string {
	text, _ := json.Marshal(entries) // a slowdown is finite
	return string(text)
}

// acceptFile would let through all that failed. It is empty if nothing did.
func acceptFile(r *judge.Result) string {
	var entries strings.Builder
	for _, c := range r.Cases {
		if !c.Verdict.Fails() || c.Hashes == [2]string{} {
			continue
		}
		fmt.Fprintf(&entries, "  - case: %q\n    baseline: %q\n    candidate: %q\n", c.Name, c.Hashes[baseline], c.Hashes[candidate])
		if c.Slowdown > 0 {
			fmt.Fprintf(&entries, "    slowdown: %.0f%%\n", math.Ceil(100*c.Slowdown))
		}
		var lost []string
		for _, check := range c.Checks {
			if check.IsLoss() {
				lost = append(lost, strconv.Quote(check.Name))
			}
		}
		if len(lost) > 0 {
			fmt.Fprintf(&entries, "    lost: [%s]\n", strings.Join(lost, ", "))
		}
		entries.WriteString("    reason: say why\n")
	}
	if entries.Len() == 0 || r.Verdict == judge.Broken {
		return ""
	}
	return fmt.Sprintf("%s: %d\n%s:\n%s", keyfile.VersionKey, acceptVersion, acceptKey, &entries)
}

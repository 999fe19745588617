package runs

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/throng/throng/internal/output"
	"github.com/throng/throng/internal/regress/cases"
	"github.com/throng/throng/internal/regress/limit"
	"github.com/throng/throng/internal/regress/metric"
	"github.com/throng/throng/internal/textfile"
)

// The files of a sweep's folder, and of a gate's, whose two sides are laid out as sweeps.
const (
	ManifestFile    = "sweep.json"
	UnsupportedFile = "unsupported.txt" // in a case's folder
	GateFile        = "gate.json"
	SummaryFile     = "summary.csv"
	RunsFolder      = "runs"
)

// Sides name the folders in a gate's.
var Sides = [2]string{"baseline", "candidate"}

// What a sweep and a gate write in their folders.
var (
	SweepNames = []string{ManifestFile, SummaryFile, RunsFolder}
	GateNames  = []string{
		GateFile, filepath.Join(Sides[0], ManifestFile), filepath.Join(Sides[0], RunsFolder), filepath.Join(Sides[1], ManifestFile), filepath.Join(Sides[1], RunsFolder),
	}
)

// A Manifest says what a sweep's folder is to hold.
type Manifest struct {
	Version int          `json:"version"`
	Suite   string       `json:"suite"`
	Plan    string       `json:"plan"`
	Shard   cases.Shard  `json:"shard"`
	Repeat  int          `json:"repeat"`
	Cases   []cases.Case `json:"cases"`           // of every shard
	Where   []Condition  `json:"where,omitempty"` // by which a gate read its runs
	Skip    int          `json:"skip,omitempty"`  // likewise
}

// ReadManifest returns nil for a folder that has none.
func ReadManifest(folder string) (*Manifest, error) {
	m, path := new(Manifest), filepath.Join(folder, ManifestFile)
	if err := ReadJSON(path, "a sweep's manifest", m); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if !m.Shard.Valid() || len(m.Cases) == 0 || m.Skip < 0 {
		return nil, fmt.Errorf("%s is damaged: it lacks its shard or its cases", path)
	}
	return m, nil
}

// Write replaces the folder's manifest in one step.
func (m Manifest) Write(folder string) error {
	m.Version = JSONVersion
	text, err := json.MarshalIndent(m, "", "  ")
	if err = cmp.Or(err, textfile.CheckFits(append(text, '\n'), maxJSONBytes)); err != nil {
		return fmt.Errorf("the suite's cases are too large for %s: %w", ManifestFile, err)
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	return output.WriteFile(filepath.Join(folder, ManifestFile), append(text, '\n'))
}

// CaseFolder is where a sweep keeps a case's runs.
func CaseFolder(sweep string, c cases.Case) string {
	return filepath.Join(sweep, RunsFolder, c.Folder())
}

// Base is a run's path without the extension. The first is number 0.
func Base(folder string, number int) string {
	return filepath.Join(folder, fmt.Sprintf("run-%03d", number+1))
}

// A Group is the runs of one case.
type Group struct {
	cases.Case
	Runs        []*Run
	Unsupported string // why the device refused the case
}

// Values has one for each run, but for those that ended in their warm-up while others did not.
func (g Group) Values(m metric.Metric) (values []float64, err error) {
	recorded := slices.DeleteFunc(slices.Clone(g.Runs), (*Run).EndedInWarmup)
	if len(recorded) == 0 {
		recorded = g.Runs
	}
	for _, r := range recorded {
		value, err := r.Value(m)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

// A Set is what a path holds: one run, a folder of runs of one case, or a sweep.
type Set struct {
	Path     string
	Manifest *Manifest // nil unless it is a sweep
	Groups   []Group
}

// Load reads a CSV or a folder.
func Load(ctx context.Context, path string, how Reading) (*Set, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	s, only := &Set{Path: path}, Group{Case: cases.Case{Name: filepath.Base(path)}}
	if !info.IsDir() {
		run, err := Read(ctx, path, how)
		only.Runs = []*Run{run}
		s.Groups = []Group{only}
		return s, err
	}
	if s.Manifest, err = ReadManifest(path); err != nil {
		return nil, err
	} else if s.Manifest != nil {
		return s, s.loadSweep(ctx, how)
	}
	if only.Runs, err = readFolder(ctx, path, how); err == nil && len(only.Runs) == 0 {
		err = fmt.Errorf("%s holds no CSV files: make some with `throng run --repeat N --out DIR`", path)
	}
	s.Groups = []Group{only}
	return s, err
}

func (s *Set) loadSweep(ctx context.Context, how Reading) (err error) {
	if len(how.Where) == 0 {
		how.Where = s.Manifest.Where
	}
	how.Skip = cmp.Or(how.Skip, s.Manifest.Skip)
	for _, c := range s.Manifest.Shard.Of(s.Manifest.Cases) {
		g, folder, how := Group{Case: c}, CaseFolder(s.Path, c), how
		how.Metrics = slices.Concat(how.Metrics, c.Metrics, limit.Metrics(c.Limits))
		if g.Runs, err = readFolder(ctx, folder, how); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		reason, _ := os.ReadFile(filepath.Join(folder, UnsupportedFile)) // most have none
		g.Unsupported, g.Metrics = strings.TrimSpace(string(reason)), metric.First(g.Metrics)
		s.Groups = append(s.Groups, g)
	}
	return nil
}

var tableName = regexp.MustCompile(`(?i)^[^.~].*\.[ct]sv(\.gz)?$`)

// Tables lists a folder's CSVs, without the hidden files and locks that spreadsheets leave.
func Tables(folder string) (paths []string, err error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if tableName.MatchString(entry.Name()) && !entry.IsDir() {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths, err
}

// Files are those that the set was read from, or would be if they were there.
func (s *Set) Files() []string {
	paths := []string{filepath.Join(s.Path, ManifestFile)}
	if s.Manifest != nil {
		paths = append(paths, filepath.Join(s.Path, SummaryFile))
	}
	for _, g := range s.Groups {
		if g.Unsupported != "" {
			paths = append(paths, filepath.Join(CaseFolder(s.Path, g.Case), UnsupportedFile))
		}
		for _, r := range g.Runs {
			paths = append(paths, r.Path, SummaryPath(r.Path))
		}
	}
	return paths
}

// SummaryPath is where the summary of a CSV lies.
func SummaryPath(csv string) string {
	base := strings.TrimSuffix(csv, ".gz")
	return strings.TrimSuffix(base, filepath.Ext(base)) + ".json"
}

// Devices describes each that the set is known to have run on.
func (s *Set) Devices() (sentences []string) {
	for _, g := range s.Groups {
		for _, run := range g.Runs {
			if sentence := DescribeDevice(run.Device()); run.Device().Name != "" && !slices.Contains(sentences, sentence) {
				sentences = append(sentences, sentence)
			}
		}
	}
	return sentences
}

package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mattn/go-shellwords"
	"github.com/spf13/cobra"

	"github.com/throng/throng/cmd/internal/command"
)

const checkout = "../.."

func pages(t *testing.T) map[string]string {
	paths, err := filepath.Glob(checkout + "/docs/*.md")
	must(t, err)
	texts := map[string]string{}
	for _, path := range append(paths, checkout+"/README.md") {
		text, err := os.ReadFile(path)
		must(t, err)
		texts[path] = string(text)
	}
	return texts
}

func blocks(page, language string) (found []string) {
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(page, -1) {
		found = append(found, match[1])
	}
	return found
}

// shrink runs the real program, on a smaller load. A gate cannot be decided by so little.
const shrink = `real=$(command -v throng)
throng() {
	case "$*" in
	*--world* | *evacuation*) "$real" "$@" --frames 2 ;;
	run*--battles*) "$real" "$@" --battles 2 ;;
	run*) "$real" "$@" --actors 12000 --warmup 0 --frames 2 ;;
	sweep\ balance*) "$real" "$@" --actors 300 --warmup 0 --frames 1 --seed 1 --battles 2 ;;
	sweep*) "$real" "$@" --actors 300 --warmup 0 --frames 1 --repeat 1 ;;
	gate\ ci*) "$real" "$@" --actors 300 --warmup 0 --frames 2 --checks exact ;;
	gate\ *.yaml*) "$real" "$@" --actors 300 --checks exact ;;
	gate*) "$real" "$@" --pairs 10 --inconclusive pass ;;
	compare*) "$real" "$@" --inconclusive pass --threshold 10000% ;;
	*) "$real" "$@" ;;
	esac
}
`

// workspace is a folder with the files that a page speaks of.
func workspace(t *testing.T, page string) string {
	folder := t.TempDir()
	must(t, os.CopyFS(folder+"/examples", os.DirFS(checkout+"/examples")))
	must(t, os.CopyFS(folder, os.DirFS("testdata/manual")))
	must(t, errors.Join(os.Chmod(folder+"/old-engine", 0o700), os.Chmod(folder+"/new-engine", 0o700)))
	for _, block := range append(blocks(page, "yaml"), blocks(page, "glsl")...) {
		if name := regexp.MustCompile(`^(?:#|//) (\w+\.\w+)\n`).FindStringSubmatch(block); name != nil {
			must(t, os.WriteFile(folder+"/"+name[1], []byte(block), 0o666))
		}
	}
	program, err := exec.LookPath("throng")
	must(t, err)
	for _, link := range []string{"bin/throng", "before/throng"} {
		must(t, errors.Join(os.MkdirAll(filepath.Dir(folder+"/"+link), 0o777), os.Symlink(program, folder+"/"+link)))
	}
	return folder
}

var (
	// commandsAndSample finds a block of commands, and the output that is shown straight under it, if any.
	commandsAndSample = regexp.MustCompile("(?s)```sh\n(.*?)```(?:\n+```text\n(.*?)```)?")
	// unrepeatable commands print what depends on the machine, or are too large to run as they stand.
	unrepeatable = regexp.MustCompile(`throng (sweep|gate|history|sync|devices)|--actors 1000000`)
	// varyingLine has a time, leaves something out, or heads a table of more frames than a test plays.
	varyingLine = regexp.MustCompile(`_ms\b|^\.\.\.$|^\d+ frames +mean`)
)

// follow runs the lines that start with throng. Where a page shows output that repeats, it holds them to that.
func follow(t *testing.T, page string) {
	t.Parallel()
	folder := workspace(t, page)
	for _, block := range commandsAndSample.FindAllStringSubmatch(page, -1) {
		commands, sample := throngLines(block[1]), lines(eachConstant(block[2]))
		steady := slices.DeleteFunc(slices.Clone(sample), varyingLine.MatchString)
		if len(commands) == 0 || len(steady) == 0 || unrepeatable.MatchString(block[1]) {
			for _, line := range commands {
				shell(t, folder, shrink, line)
			}
			continue
		}
		script := strings.Join(commands, " && ")
		if strings.Contains(block[2], " frames  ") { // a table's counts are the same in every frame after the first
			script += " --warmup 1 --frames 2"
		}
		got := lines(eachConstant(shell(t, folder, "", script)))
		isWhole := len(steady) == len(sample)
		if isWhole && !slices.Equal(got, sample) || !hasInOrder(got, steady) {
			t.Errorf("%s printed\n%s\nbut the page shows\n%s", script, strings.Join(got, "\n"), block[2])
		}
	}
}

// eachConstant gives each of a summary's constant counts a line, so that a sample may leave some out.
func eachConstant(text string) string {
	return regexp.MustCompile(`(?m)^Constant: .*`).ReplaceAllStringFunc(text, strings.NewReplacer(": ", ":\n", ", ", "\n").Replace)
}

func throngLines(block string) (commands []string) {
	for line := range strings.Lines(block) {
		if command := strings.TrimPrefix(strings.TrimSpace(line), "bin/"); strings.HasPrefix(command, "throng ") {
			commands = append(commands, command)
		}
	}
	return commands
}

// shell returns a command's standard output.
func shell(t *testing.T, folder, prelude, command string) string {
	var complaints strings.Builder
	cmd := exec.CommandContext(t.Context(), "sh", "-c", prelude+command)
	cmd.Dir, cmd.Stderr = folder, &complaints
	output, err := cmd.Output()
	lacksGPU := strings.Contains(command, "--require-gpu") && strings.Contains(complaints.String(), "a GPU is required")
	if err != nil && !lacksGPU {
		t.Errorf("%s: %v\n%s%s", command, err, output, &complaints)
	}
	return string(output)
}

// lines have single spaces, as a table's columns are as wide as the times in them.
func lines(text string) (all []string) {
	for line := range strings.Lines(text) {
		all = append(all, strings.Join(strings.Fields(line), " "))
	}
	return all
}

func hasInOrder(all, some []string) bool {
	for _, line := range some {
		at := slices.Index(all, line)
		if at < 0 {
			return false
		}
		all = all[at+1:]
	}
	return true
}

func TestTheManualsCommandsRun(t *testing.T) {
	for path, page := range pages(t) {
		t.Run(filepath.Base(path), func(t *testing.T) { follow(t, page) })
	}
}

// The page sets each answer under its request, and cuts a long one short with three dots.
func TestTheManualsBattleAnswersAsShown(t *testing.T) {
	t.Parallel()
	page := pages(t)[checkout+"/docs/steering.md"]
	exchanges := regexp.MustCompile(`(?m)^(\{.*\n) +(\{.*)$`).FindAllStringSubmatch(page, -1)
	var requests strings.Builder
	for _, exchange := range exchanges {
		requests.WriteString(exchange[1])
	}
	answers := lines(shell(t, workspace(t, page), "", "throng run examples/kiting/kiting.yaml --control - <<'END'\n"+requests.String()+"END"))
	if len(answers) != len(exchanges) || len(answers) == 0 {
		t.Fatalf("%d requests got the answers %q", len(exchanges), answers)
	}
	for i, exchange := range exchanges {
		if shown := strings.TrimSuffix(exchange[2], "..."); !strings.HasPrefix(answers[i], shown) {
			t.Errorf("%sgot %.300s\nbut the page shows %s", exchange[1], answers[i], exchange[2])
		}
	}
}

// Running the examples in the help would repeat the manual, so they are only parsed.
func TestTheHelpsExamplesParse(t *testing.T) {
	for _, example := range command.Root("throng", "").Commands() {
		for line := range strings.Lines(example.Example) {
			words, err := shellwords.Parse(line)
			must(t, err)
			var cmd *cobra.Command
			if cmd, words, err = command.Root("throng", "").Find(words[1:]); err == nil {
				err = errors.Join(cmd.ParseFlags(words), cmd.ValidateArgs(cmd.Flags().Args()))
			}
			if err != nil {
				t.Errorf("%s: %v", line, err)
			}
		}
	}
}

func TestTheManualsLinksLead(t *testing.T) {
	all := pages(t)
	for path, page := range all {
		for _, link := range regexp.MustCompile(`\]\(([^):# ]*)(?:#([\w-]+))?\)`).FindAllStringSubmatch(page, -1) {
			target := path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(path), link[1])
			}
			_, err := os.Stat(target)
			heading := regexp.MustCompile(`(?im)^#+ ` + strings.ReplaceAll(link[2], "-", "[ ,-]+") + `$`)
			if errors.Is(err, fs.ErrNotExist) || link[2] != "" && !heading.MatchString(all[target]) {
				t.Errorf("%s: %s leads nowhere", path, link[0])
			}
		}
	}
}

// Each program is built by the tutorial's own commands, in their order.
func TestAnotherModuleRunsTheManualsPrograms(t *testing.T) {
	readme, tutorial := pages(t)[checkout+"/README.md"], pages(t)[checkout+"/docs/tutorial-engine.md"]
	root, err := filepath.Abs(checkout)
	must(t, err)
	steps := blocks(tutorial, "sh")
	for program, want := range map[string]string{blocks(readme, "go")[0]: "[59 0 2] true\n", blocks(tutorial, "go")[0]: blocks(tutorial, "text")[0]} {
		cmd := exec.CommandContext(t.Context(), "sh", "-ec", steps[0]+"cat >main.go\n"+steps[1])
		cmd.Dir, cmd.Stdin = t.TempDir(), strings.NewReader(program)
		must(t, os.Symlink(root, cmd.Dir+"/throng"))
		if output, err := cmd.CombinedOutput(); err != nil || !strings.HasSuffix(string(output), want) {
			t.Errorf("%v\n%s", err, output)
		}
	}
}

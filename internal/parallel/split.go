package parallel

const (
	// minTaskItems take a microsecond or two at a cache miss each, well over what claiming a task does.
	minTaskItems = 256
	// maxTasks is enough for the last ones to even out the workers.
	maxTasks = 8 * maxWorkers
)

// A Split divides so many items into tasks of equal size.
type Split int

// Tasks is how many there are.
func (s Split) Tasks() int { return min((int(s)+minTaskItems-1)/minTaskItems, maxTasks) }

// Range gives a task's items.
func (s Split) Range(task int) (from, to int) {
	tasks := s.Tasks()
	return task * int(s) / tasks, (task + 1) * int(s) / tasks
}

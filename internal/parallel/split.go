package parallel

import "math"

// maxTasks is enough for the last ones to even out the workers.
const maxTasks = 8 * maxWorkers

// A Split divides so many items, each about a cache miss, into tasks of equal size.
type Split int

// Tasks is how many there are. Each costs about 64 items' time to claim, and the last one may be
// waited for. The sum of the two is least at this square root.
func (s Split) Tasks() int { return min(int(math.Ceil(math.Sqrt(float64(s)/64))), maxTasks) }

// Range gives a task's items.
func (s Split) Range(task int) (from, to int) {
	tasks := s.Tasks()
	return task * int(s) / tasks, (task + 1) * int(s) / tasks
}

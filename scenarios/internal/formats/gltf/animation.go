package gltf

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// An animation is not the schema's, which takes an unknown path for a translation, an unknown interpolation
// for a linear one, and a missing index for 0.
type animation struct {
	Name     string
	Channels []channel
	Samplers []*samplerSource
}

// An Animation is one of the file's. It has no channels unless it is among those that were loaded.
type Animation struct {
	Name string

	channels []Channel
	duration float64
}

func (l *loader) addAnimations() (err error) {
	m := &l.model
	for _, a := range l.animations {
		m.Animations = append(m.Animations, Animation{Name: a.Name})
	}
	if m.Loaded, err = l.chosenAnimations(); err != nil {
		return err
	}
	for _, index := range m.Loaded {
		a := &m.Animations[index]
		if a.channels, a.duration, err = l.channelsOf(l.animations[index]); err != nil {
			return fmt.Errorf("animation %d: %w", index, err)
		}
		driven := map[target]bool{}
		for _, c := range a.channels {
			if driven[c.target()] {
				return fmt.Errorf("animation %d has two channels for the %s of node %d", index, paths[c.Path], c.node)
			}
			driven[c.target()] = true
		}
	}
	return nil
}

func (l *loader) chosenAnimations() (chosen []int, err error) {
	switch cmp.Or(l.Animation, "all") {
	case "none":
		return nil, nil
	case "all":
		for index := range l.animations {
			chosen = append(chosen, index)
		}
		return chosen, nil
	}
	index, err := l.model.FindAnimation(l.Animation)
	return []int{index}, err
}

// FindAnimation takes an index or a name.
func (m *Model) FindAnimation(name string) (int, error) {
	index, err := strconv.Atoi(name)
	if err != nil || index < 0 || index >= len(m.Animations) {
		index = slices.IndexFunc(m.Animations, func(a Animation) bool { return a.Name == name })
	}
	if index < 0 {
		return None, fmt.Errorf("there is no animation %q: it has %s", name, m.AnimationNames())
	}
	return index, nil
}

// AnimationNames is for messages.
func (m *Model) AnimationNames() string {
	return listNames(len(m.Animations), func(index int) string { return m.Animations[index].Name })
}

func listNames(count int, nameOf func(index int) string) string {
	const shown = 20
	var names []string
	for index := range min(count, shown) {
		names = append(names, strings.TrimSuffix(fmt.Sprintf("%d %.80q", index, nameOf(index)), ` ""`))
	}
	if more := count - shown; more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}

// channelsOf has those that a mesh depends on. The others still count towards the length of the loop.
func (l *loader) channelsOf(a *animation) (channels []Channel, duration float64, err error) {
	for i, c := range a.Channels {
		played, end, err := l.readChannel(a, c)
		if err != nil {
			return nil, 0, fmt.Errorf("channel %d: %w", i, err)
		}
		duration, channels = max(duration, end), append(channels, played...)
	}
	for i := range channels {
		channels[i].duration = duration
	}
	return channels, duration, nil
}

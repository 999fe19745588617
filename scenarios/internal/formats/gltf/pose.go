package gltf

import "github.com/go-gl/mathgl/mgl64"

// poseAtRest gives the shapes' parts their looks, and keeps only the shapes that an animation can change.
func (l *loader) poseAtRest() error {
	m := &l.model
	place(m.bones)
	plain := true
	for _, s := range m.shapes {
		bounds, all := s.bounds(m.bones)
		if s.isBaseShape(all, m.bones) {
			bounds = m.Parts[s.parts[0]].Bounds
		} else {
			plain = false
		}
		shown := m.bones[s.bone].shown
		for _, part := range s.parts {
			m.Parts[part].Look = Look{bounds, !shown}
		}
		plain = plain && shown
	}
	m.shapes = m.Mix(m.Loaded).shapes
	if !plain || m.shapes != nil { // the pose decides some of the work, so it is another workload than the bare meshes
		l.hash.Write([]byte("posed"))
	}
	return nil
}

// isBaseShape reports whether a pose has left the mesh's box where it was, but for rounding in the file's matrices.
func (s *shape) isBaseShape(posed box, bones []bone) bool {
	const rounding = 1e-6
	var base box
	for _, p := range s.pieces {
		if base.add(p.low, p.high); p.spill > rounding {
			return false
		}
	}
	if s.joints != nil && bones[s.bone].world != mgl64.Ident4() {
		return false
	}
	off := max(posed.low.Sub(base.low).Len(), posed.high.Sub(base.high).Len())
	return off <= rounding*base.high.Sub(base.low).Len()
}

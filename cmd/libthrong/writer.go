package main

// #include "boundary.h"
import "C"

import (
	"github.com/throng/throng/cmd/libthrong/internal/handles"
	"github.com/throng/throng/primitives"
)

var writers = &handles.Table[*primitives.Writer]{Kind: "writer"}

//export goOpenWriter
func goOpenWriter(scene C.throng_scene, out *C.throng_writer) C.th_result {
	return openOn(scenes, scene.handle, writers, out, func(s *primitives.Scene) (*primitives.Writer, error) { return s.NewWriter(), nil })
}

//export goCloseWriter
func goCloseWriter(writer C.throng_writer) C.th_result {
	return with(writers, writer.handle, func(*primitives.Writer) error {
		writers.Remove(uint64(writer.handle))
		return nil
	})
}

//export goWritePositions
func goWritePositions(writer C.throng_writer, ids, positions C.th_array) C.th_result {
	return with(writers, writer.handle, func(w *primitives.Writer) error { return setAll(ids, positions, w.SetPositions) })
}

//export goWriteRotations
func goWriteRotations(writer C.throng_writer, ids, rotations C.th_array, order C.uint32_t) C.th_result {
	return with(writers, writer.handle, func(w *primitives.Writer) error { return setRotations(ids, rotations, order, w.SetRotations) })
}

//export goWriteScales
func goWriteScales(writer C.throng_writer, ids, scales C.th_array) C.th_result {
	return with(writers, writer.handle, func(w *primitives.Writer) error { return setAll(ids, scales, w.SetScales) })
}

//export goWriteLocalRotations
func goWriteLocalRotations(writer C.throng_writer, ids, rotations C.th_array, order C.uint32_t) C.th_result {
	return with(writers, writer.handle, func(w *primitives.Writer) error { return setRotations(ids, rotations, order, w.SetLocalRotations) })
}

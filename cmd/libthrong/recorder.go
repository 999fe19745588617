package main

// #include "boundary.h"
import "C"

import (
	"errors"
	"math"
	"os"

	"github.com/throng/throng/cmd/libthrong/internal/foreign"
	"github.com/throng/throng/cmd/libthrong/internal/handles"
	"github.com/throng/throng/profiling"
)

type recorder struct {
	*profiling.Recorder
	csv *os.File // nil if there is none
}

var (
	recorders = &handles.Table[recorder]{Kind: "recorder"}
	counters  = &handles.Table[*profiling.Counter]{Kind: "counter"}
	scopes    = &handles.Table[*profiling.Scope]{Kind: "scope"}
)

//export goOpenRecorder
func goOpenRecorder(desc *C.throng_recorder_desc, out *C.throng_recorder) C.th_result {
	return open(recorders, out, handles.None, func() (r recorder, err error) {
		if err := foreign.CheckInput("desc", desc); err != nil {
			return r, err
		}
		options := profiling.Options{Warmup: int(desc.warmup)}
		if desc.csv_path != nil {
			if r.csv, err = os.Create(C.GoString(desc.csv_path)); err != nil {
				return r, err
			}
			options.CSV = r.csv
		}
		r.Recorder = profiling.NewRecorder(options)
		return r, nil
	})
}

func optionalRecorder(handle C.throng_recorder) (*profiling.Recorder, error) {
	if handle.handle == handles.None {
		return nil, nil
	}
	r, err := recorders.Get(uint64(handle.handle))
	return r.Recorder, err
}

//export goCloseRecorder
func goCloseRecorder(handle C.throng_recorder) C.th_result {
	return with(recorders, handle.handle, func(r recorder) error {
		recorders.Remove(uint64(handle.handle))
		counters.RemoveOwnedBy(uint64(handle.handle))
		scopes.RemoveOwnedBy(uint64(handle.handle))
		err := r.Close()
		if r.csv != nil {
			err = errors.Join(err, r.csv.Close())
		}
		return err
	})
}

var phases = []profiling.Phase{C.THRONG_PHASE_OTHER: profiling.Other, C.THRONG_PHASE_SIM: profiling.Sim, C.THRONG_PHASE_SET: profiling.Set}

//export goEnterPhase
func goEnterPhase(handle C.throng_recorder, value C.uint32_t) C.th_result {
	return with(recorders, handle.handle, func(r recorder) error {
		phase, err := choose("phase", value, phases)
		if err == nil {
			r.Enter(phase)
		}
		return err
	})
}

// addColumn opens a counter or a scope.
func addColumn[H handleStruct, T any](handle C.throng_recorder, name *C.char, table *handles.Table[*T], out *H, add func(*profiling.Recorder, string) (*T, error)) C.th_result {
	return openOn(recorders, handle.handle, table, out, func(r recorder) (*T, error) {
		name, err := text("name", name)
		if err != nil {
			return nil, err
		}
		return add(r.Recorder, name)
	})
}

//export goAddCounter
func goAddCounter(handle C.throng_recorder, name *C.char, out *C.throng_counter) C.th_result {
	return addColumn(handle, name, counters, out, (*profiling.Recorder).Counter)
}

//export goAddToCounter
func goAddToCounter(handle C.throng_counter, amount C.int64_t) C.th_result {
	return with(counters, handle.handle, func(c *profiling.Counter) error {
		c.Add(int(amount))
		return nil
	})
}

//export goAddScope
func goAddScope(handle C.throng_recorder, name *C.char, out *C.throng_scope) C.th_result {
	return addColumn(handle, name, scopes, out, (*profiling.Recorder).Scope)
}

//export goBeginScope
func goBeginScope(handle C.throng_scope) C.th_result {
	return with(scopes, handle.handle, func(s *profiling.Scope) error {
		s.Begin()
		return nil
	})
}

//export goEndScope
func goEndScope(handle C.throng_scope) C.th_result {
	return with(scopes, handle.handle, func(s *profiling.Scope) error {
		s.End()
		return nil
	})
}

//export goGetMetric
func goGetMetric(handle C.throng_recorder, name *C.char, out *C.throng_metric) C.th_result {
	return with(recorders, handle.handle, func(r recorder) error {
		column, err := text("column", name)
		if err = errors.Join(err, foreign.ClearOutput("metric", out)); err != nil {
			return err
		}
		m := r.Metrics().Of(column)
		out.count, out.mean, out.max = C.uint32_t(min(m.Count, math.MaxUint32)), C.double(m.Mean), C.double(m.Max)
		out.p50, out.p95, out.p99 = C.double(m.P50), C.double(m.P95), C.double(m.P99)
		return nil
	})
}

package main

// #include "boundary.h"
import "C"

import (
	"cmp"
	"errors"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/throng/throng/cmd/libthrong/internal/foreign"
	"github.com/throng/throng/cmd/libthrong/internal/handles"
	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
)

type pipeline struct {
	*compute.Pipeline
	device device
	scene  *primitives.Scene

	recorded *compute.Recorded // nil until the first frame is
	bindings cList[C.uint32_t]
	buffers  cList[C.uint64_t]
}

var pipelines = &handles.Table[*pipeline]{Kind: "pipeline"}

var uploads = []compute.Upload{
	C.THRONG_UPLOAD_AUTO:           compute.Auto,
	C.THRONG_UPLOAD_PER_ACTOR:      compute.PerActor,
	C.THRONG_UPLOAD_PER_ACTOR_SYNC: compute.PerActorSync,
	C.THRONG_UPLOAD_FULL:           compute.Full,
	C.THRONG_UPLOAD_RANGES:         compute.Ranges,
	C.THRONG_UPLOAD_SCATTER:        compute.Scatter,
	C.THRONG_UPLOAD_DIRECT:         compute.Direct,
}

func optionsOf(desc *C.throng_pipeline_desc) (compute.Options, error) {
	if err := foreign.CheckInput("desc", desc); err != nil {
		return compute.Options{}, err
	}
	flagErr := checkFlags(desc.flags, C.THRONG_PIPELINE_NO_HOST_COPY|C.THRONG_PIPELINE_DRAWS_BY_MOBILITY)
	upload, uploadErr := choose("upload", desc.upload, uploads)
	culling, cullingErr := cullingOf(desc)
	timing, recorderErr := optionalRecorder(desc.recorder)
	return compute.Options{
		Upload: upload, InFlight: int(desc.in_flight), Recorder: timing, Culling: culling,
		NoHostCopy: desc.flags&C.THRONG_PIPELINE_NO_HOST_COPY != 0,
	}, cmp.Or(flagErr, uploadErr, cullingErr, recorderErr)
}

//export goOpenPipeline
func goOpenPipeline(deviceHandle C.throng_device, scene C.throng_scene, desc *C.throng_pipeline_desc, out *C.throng_pipeline) C.th_result {
	return open(pipelines, out, handles.None, func() (*pipeline, error) {
		d, deviceErr := devices.Get(uint64(deviceHandle.handle))
		s, sceneErr := scenes.Get(uint64(scene.handle))
		options, optionsErr := optionsOf(desc)
		if err := cmp.Or(deviceErr, sceneErr, optionsErr); err != nil {
			return nil, err
		}
		opened, err := compute.New(d.Device, s, options)
		return &pipeline{Pipeline: opened, device: d, scene: s}, err
	})
}

//export goClosePipeline
func goClosePipeline(handle C.throng_pipeline) C.th_result {
	return with(pipelines, handle.handle, func(p *pipeline) error {
		err := p.Close()
		if !errors.Is(err, compute.ErrUnfinished) {
			pipelines.Remove(uint64(handle.handle))
			p.bindings.free()
			p.buffers.free()
		}
		return err
	})
}

//export goRebase
func goRebase(handle C.throng_pipeline, shift unsafe.Pointer) C.th_result {
	return with(pipelines, handle.handle, func(p *pipeline) error {
		if shift == nil {
			return foreign.Null("shift")
		}
		return p.Rebase(*(*mgl32.Vec3)(shift))
	})
}

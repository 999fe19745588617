package main

// #include "boundary.h"
import "C"

import (
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/throng/throng/cmd/libthrong/internal/foreign"
	"github.com/throng/throng/cmd/libthrong/internal/handles"
	"github.com/throng/throng/compute"
	"github.com/throng/throng/primitives"
	"github.com/throng/throng/vk"
)

var errPanic = errors.New("panic")

// statuses go by the first cause that an error wraps.
var statuses = []struct {
	cause  error
	status C.throng_status
}{
	{errPanic, C.THRONG_ERROR_PANIC},
	{foreign.ErrNull, C.THRONG_ERROR_NULL},
	{handles.ErrNotOpen, C.THRONG_ERROR_HANDLE},
	{foreign.ErrSize, C.THRONG_ERROR_SIZE},
	{foreign.ErrLater, C.THRONG_ERROR_UNSUPPORTED},
	{vk.ErrNoDevice, C.THRONG_ERROR_NO_DEVICE},
	{vk.ErrDeviceLost, C.THRONG_ERROR_DEVICE_LOST},
	{vk.ErrOutOfMemory, C.THRONG_ERROR_OUT_OF_MEMORY},
	{vk.ErrTimeout, C.THRONG_ERROR_TIMEOUT},
	{vk.ErrUnsupported, C.THRONG_ERROR_UNSUPPORTED},
	{vk.ErrValidation, C.THRONG_ERROR_VALIDATION},
	{vk.ErrDriver, C.THRONG_ERROR_DRIVER},
	{compute.ErrUnfinished, C.THRONG_ERROR_UNFINISHED},
	{primitives.ErrStaleID, C.THRONG_ERROR_STALE_ID},
	{primitives.ErrNotFinite, C.THRONG_ERROR_NOT_FINITE},
	{primitives.ErrWrongOwner, C.THRONG_ERROR_WRONG_OWNER},
	{primitives.ErrStatic, C.THRONG_ERROR_STATIC},
	{primitives.ErrNoHostCopy, C.THRONG_ERROR_NO_HOST_COPY},
	{primitives.ErrConcurrentWrite, C.THRONG_ERROR_CONCURRENT},
}

func resultOf(err error) C.th_result {
	if err == nil {
		return C.th_result{status: C.THRONG_OK}
	}
	result := C.th_result{status: C.THRONG_ERROR, message: C.CString(err.Error())}
	for _, s := range statuses {
		if errors.Is(err, s.cause) {
			result.status = s.status
			break
		}
	}
	return result
}

// call runs every call's work, as a panic that reached the host would abort it.
func call(work func() error) (result C.th_result) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true)) // for a wild pointer of the caller's
	defer func() {
		if cause := recover(); cause != nil {
			result = resultOf(fmt.Errorf("%w: %v\n%s", errPanic, cause, debug.Stack()))
		}
	}()
	return resultOf(work())
}

// with is a call on an open object.
func with[T any](table *handles.Table[T], handle C.uint64_t, work func(T) error) C.th_result {
	return call(func() error {
		object, err := table.Get(uint64(handle))
		if err != nil {
			return err
		}
		return work(object)
	})
}

// A handleStruct is any of C's handles.
type handleStruct interface{ ~struct{ handle C.uint64_t } }

// open is a call that makes an object. It is closed with its owner, if it has one.
func open[H handleStruct, T any](table *handles.Table[T], out *H, owner C.uint64_t, create func() (T, error)) C.th_result {
	return call(func() error {
		if out == nil {
			return foreign.Null(table.Kind)
		}
		*out = H{}
		object, err := create()
		if err == nil {
			*out = H{C.uint64_t(table.Add(object, uint64(owner)))}
		}
		return err
	})
}

// openOn is open for a part of an open object.
func openOn[H handleStruct, O, T any](owners *handles.Table[O], owner C.uint64_t, table *handles.Table[T], out *H, create func(O) (T, error)) C.th_result {
	return open(table, out, owner, func() (none T, _ error) {
		object, err := owners.Get(uint64(owner))
		if err != nil {
			return none, err
		}
		return create(object)
	})
}

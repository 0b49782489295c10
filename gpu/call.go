package gpu

/*
#cgo CFLAGS: -I${SRCDIR}/../build/include
#include <onnxruntime_c_api.h>

typedef struct {
	ONNXTensorElementDataType element;
	const int64_t *shape;
	const void *data;
	size_t rank, bytes;
} Input;

OrtStatus *add_call_operator(OrtSessionOptions *options, const OrtApiBase *base);
*/
import "C"

import (
	"fmt"
	"sync"
	"unsafe"

	ort "github.com/yalue/onnxruntime_go"

	"github.com/evoke-nlp/evoke/gpu/onnx"
)

// functions holds each onnx.Function of the open sessions, by its number.
var functions sync.Map

// allowCalls adds the operator of call.c. The binding takes operators only from a library, and the
// empty path names this program, in which the runtime then finds RegisterCustomOps.
func allowCalls(options *ort.SessionOptions) error {
	library.Lock() // call.c sets itself up on first use
	defer library.Unlock()
	return options.RegisterCustomOpsLibrary("")
}

// RegisterCustomOps is exported for ONNX Runtime alone.
//
//export RegisterCustomOps
func RegisterCustomOps(options *C.OrtSessionOptions, base *C.OrtApiBase) *C.OrtStatus {
	return C.add_call_operator(options, base)
}

//export evokeCall
func evokeCall(function C.int64_t, out *C.float, size C.int64_t, given *C.Input, count C.size_t) (failure *C.char) {
	defer func() { // a panic must not unwind through the runtime's C++
		if cause := recover(); cause != nil {
			failure = C.CString(fmt.Sprint(cause))
		}
	}()
	inputs := make([]onnx.Tensor, count)
	for i, input := range unsafe.Slice(given, count) {
		inputs[i] = onnx.Tensor{
			Type:  onnx.Type(input.element),
			Shape: unsafe.Slice((*int64)(input.shape), input.rank),
			Data:  unsafe.Slice((*byte)(input.data), input.bytes),
		}
	}
	f, _ := functions.Load(int64(function))
	f.(onnx.Function)(unsafe.Slice((*float32)(out), size), inputs)
	return nil
}

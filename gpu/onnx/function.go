package onnx

import (
	"sync/atomic"
	"unsafe"
)

// A Function is a step of a graph that Go computes, on the CPU. It fills out, which has as many rows
// as the first input. It may be called from many goroutines, and must not keep its arguments.
type Function func(out []float32, inputs []Tensor)

var lastFunction atomic.Int64

// Call adds a node that runs f, and whose output has the given width. Package gpu supplies the operator.
func (g *Graph) Call(f Function, width int, inputs ...Value) Value {
	id := lastFunction.Add(1)
	g.model.file.Functions[id] = f
	arguments := []Argument{Int("function", int(id)), Int("width", width)}
	for _, input := range inputs {
		arguments = append(arguments, input)
	}
	return g.Op("evoke.Call", arguments...)
}

// Values views the elements of t, which must be of type E.
func Values[E Element](t Tensor) []E {
	var zero E
	if t.Type != typeOf(zero) {
		panic("onnx: a tensor is read as another type")
	}
	return unsafe.Slice((*E)(unsafe.Pointer(unsafe.SliceData(t.Data))), len(t.Data)/int(unsafe.Sizeof(zero)))
}

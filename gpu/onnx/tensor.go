package onnx

import (
	"unsafe"

	"github.com/x448/float16"
)

// Type is an element type, numbered as in ONNX's TensorProto.DataType.
type Type int

// The element types that evoke's graphs use.
const (
	Float32 Type = 1
	Uint8   Type = 2
	Int8    Type = 3
	Int32   Type = 6
	Int64   Type = 7
	Bool    Type = 9
	Float16 Type = 10
)

// Element is a Go type that has an ONNX Type.
type Element interface {
	float32 | uint8 | int8 | int32 | int64 | bool | float16.Float16
}

// Tensor is a typed, row-major view of memory. A scalar has an empty Shape.
type Tensor struct {
	Type  Type
	Shape []int64
	Data  []byte
}

// NewTensor views values, without copying them, as a tensor of the given shape.
func NewTensor[E Element](values []E, shape ...int) Tensor {
	var zero E
	t := Tensor{
		Type:  typeOf(zero),
		Shape: make([]int64, len(shape)),
		Data:  unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(zero))),
	}
	for i, n := range shape {
		t.Shape[i] = int64(n)
	}
	return t
}

// Vector views values as a tensor of one dimension.
func Vector[E Element](values ...E) Tensor { return NewTensor(values, len(values)) }

// Scalar returns a tensor of no dimensions.
func Scalar[E Element](value E) Tensor { return NewTensor([]E{value}) }

func typeOf(element any) Type {
	switch element.(type) {
	case uint8:
		return Uint8
	case int8:
		return Int8
	case int32:
		return Int32
	case int64:
		return Int64
	case bool:
		return Bool
	case float16.Float16:
		return Float16
	default:
		return Float32
	}
}

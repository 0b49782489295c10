package bert

import (
	"fmt"

	"github.com/evoke-nlp/evoke/gpu"
)

// Precision is the type in which matrices are multiplied.
type Precision string

// The precisions. Auto stands for the fast one of a device until Resolve is called.
const (
	Auto Precision = "auto"
	Int8 Precision = "int8"
	FP16 Precision = "fp16"
	FP32 Precision = "fp32"
)

// Resolve returns the precision to use on device, or says that the device lacks p.
func (p Precision) Resolve(device gpu.Device) (Precision, error) {
	fast := Int8
	if device == gpu.CUDA {
		fast = FP16
	}
	switch p {
	case "", Auto:
		return fast, nil
	case fast, FP32:
		return p, nil
	default:
		return "", fmt.Errorf("precision %q is not available on %s: choose auto, %s or fp32", string(p), device, fast)
	}
}

package gpu

import (
	"fmt"
	"os"
	"path/filepath"
)

// Device is where a graph runs.
type Device string

// The devices. Auto stands for one of the others until Resolve is called.
const (
	Auto Device = "auto"
	CPU  Device = "cpu"
	CUDA Device = "cuda"
)

// Resolve returns the device to use, or says why d cannot be.
//
// Auto means CUDA where the CUDA flavour is installed and the machine shows an NVIDIA GPU.
// If that GPU then fails, so does Resolve: a GPU node must not slip to the CPU unnoticed.
func (d Device) Resolve() (Device, error) {
	switch d {
	case "", Auto:
		if hasCUDAProvider() && (exists("/dev/nvidiactl") || exists("/dev/dxg")) { // dxg is WSL's GPU
			return CUDA.Resolve()
		}
		return CPU, nil
	case CPU:
		return CPU, nil
	case CUDA:
		if err := probeCUDA(); err != nil {
			return "", fmt.Errorf("CUDA is not usable (--device cpu runs without it): %w", err)
		}
		return CUDA, nil
	default:
		return "", fmt.Errorf("unknown device %q: choose auto, cpu or cuda", string(d))
	}
}

func hasCUDAProvider() bool {
	return exists(filepath.Join(library.dir, "libonnxruntime_providers_cuda.so"))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

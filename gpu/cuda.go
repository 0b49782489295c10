package gpu

/*
#cgo LDFLAGS: -ldl
#include <dlfcn.h>
#include <stdlib.h>

// load returns NULL, or why the library did not load. The reason is per thread, so one call does both.
static const char *load(const char *path) { return dlopen(path, RTLD_NOW) ? NULL : dlerror(); }
*/
import "C"

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"unsafe"

	ort "github.com/yalue/onnxruntime_go"
)

// probeCUDA loads the CUDA provider and has it open the GPU.
func probeCUDA() error {
	if !hasCUDAProvider() {
		return fmt.Errorf("%s holds the CPU flavour of ONNX Runtime; `make build FLAVOUR=cuda` fetches the other", library.dir)
	}
	if err := dlopen("libcuda.so.1"); err != nil {
		return fmt.Errorf("no NVIDIA driver (release 580 or later is needed): %w", err)
	}
	// The provider has no search path of its own, but finds libraries that are already loaded.
	// Any that are not beside it come from the system.
	for _, name := range []string{"libcudart.so.13", "libcublasLt.so.13", "libcublas.so.13", "libcurand.so.10"} {
		if path := filepath.Join(library.dir, name); exists(path) {
			name = path
		}
		if err := dlopen(name); err != nil {
			return fmt.Errorf("a CUDA 13 library is missing: %w", err)
		}
	}
	options, err := sessionOptions(CUDA)
	if err != nil {
		return err
	}
	return options.Destroy()
}

func dlopen(path string) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	name := C.CString(path)
	defer C.free(unsafe.Pointer(name))
	if reason := C.load(name); reason != nil {
		return errors.New(C.GoString(reason))
	}
	return nil
}

func useCUDA(options *ort.SessionOptions) (err error) {
	cuda, err := ort.NewCUDAProviderOptions()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cuda.Destroy()) }()
	if err := cuda.Update(map[string]string{
		"device_id": "0", // CUDA_VISIBLE_DEVICES picks the card; naming it makes Update check that it exists
		"use_tf32":  "0", // fp32 is asked for as a reference, so it must be true fp32
	}); err != nil {
		return err
	}
	return errors.Join(
		options.AppendExecutionProviderCUDA(cuda),
		options.AddSessionConfigEntry("session.disable_cpu_ep_fallback", "1"),
	)
}

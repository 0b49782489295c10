// Package gpu runs ONNX graphs with ONNX Runtime, on a CUDA GPU or on the CPU.
package gpu

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"

	ort "github.com/yalue/onnxruntime_go"
)

// The file keeps this name on every system.
const libraryName = "libonnxruntime.so"

// ONNX Runtime can be loaded once in a process, and stays.
var library struct {
	sync.Mutex
	dir string
}

// Load loads ONNX Runtime from dir, or, if dir is empty, from ../lib/evoke beside the executable.
// It must come before any other call. Calls after the first success do nothing.
func Load(dir string) error {
	library.Lock()
	defer library.Unlock()
	if library.dir != "" {
		return nil
	}
	if dir == "" {
		executable, err := os.Executable()
		if err == nil {
			executable, err = filepath.EvalSymlinks(executable)
		}
		if err != nil {
			return fmt.Errorf("finding ONNX Runtime: %w", err)
		}
		dir = filepath.Join(filepath.Dir(executable), "..", "lib", "evoke")
	}
	// Official builds report to Microsoft unless this is set before they start.
	if err := os.Setenv("ORT_DISABLE_TELEMETRY", "1"); err != nil {
		return err
	}
	ort.SetSharedLibraryPath(filepath.Join(dir, libraryName))
	// Its own log would bypass ours, and repeats the errors that calls return.
	if err := ort.InitializeEnvironment(ort.WithLogLevelFatal()); err != nil {
		return fmt.Errorf("loading ONNX Runtime (`make build` fetches it; --runtime-dir names another folder): %w", err)
	}
	library.dir = dir
	return nil
}

// Version returns the version of the loaded ONNX Runtime.
func Version() string { return ort.GetVersion() }

package main

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"

	"github.com/evoke-nlp/evoke/gpu"
)

// The script is embedded so that the program can be copied alone to a GPU node.
//
//go:embed pytorch.py
var pytorchScript string

// timePyTorch returns PyTorch's tokens a second for each load.
func timePyTorch(python string, device gpu.Device, loads []workload) (rates []float64, err error) {
	arguments := []string{"-c", pytorchScript, string(device)}
	for _, l := range loads {
		arguments = append(arguments, fmt.Sprintf("%dx%d", l.texts, l.length))
	}
	script := exec.Command(python, arguments...)
	script.Stderr = os.Stderr
	output, err := script.Output()
	if err != nil {
		return nil, fmt.Errorf("timing PyTorch with %s: %w", python, err)
	}
	err = json.Unmarshal(output, &rates)
	return rates, err
}

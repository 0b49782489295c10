// Package onnx writes ONNX models. It knows the file format and no operator but If and Call.
package onnx

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strconv"
)

const (
	modelFile   = "model.onnx"
	weightsFile = "weights.bin"

	// Constants of a page or more go to the weights file, each on a page boundary, where the runtime
	// can map them. That also keeps large models under the 2 GiB limit of a protocol buffer.
	page = 4096
)

// Model is a main graph under construction, with the file that takes its weights.
type Model struct {
	Graph
	inputs, outputs []message
	file            File
	names           int

	weights *os.File
	written int64
	err     error // the first failed write
}

// File is a stored model, with the names of its inputs and outputs in the order of their declaration.
type File struct {
	Path            string
	Inputs, Outputs []string
	Functions       map[int64]Function // by the numbers in its nodes, which no other model has
}

// Write lets build fill a model, and stores it in dir.
func Write(dir string, build func(*Model)) (File, error) {
	weights, err := os.Create(filepath.Join(dir, weightsFile))
	if err != nil {
		return File{}, err
	}
	m := &Model{weights: weights, file: File{Functions: map[int64]Function{}}}
	m.model = m
	build(m)
	if err := errors.Join(m.err, weights.Close()); err != nil {
		return File{}, err
	}
	m.file.Path = filepath.Join(dir, modelFile)
	return m.file, os.WriteFile(m.file.Path, modelProto(graphProto("main", m.nodes, m.constants, m.inputs, m.outputs)), 0o600)
}

// Input declares an input with the named dimensions.
func (m *Model) Input(name string, t Type, dims ...string) Value {
	m.inputs = append(m.inputs, valueProto(Value(name), t, dims))
	m.file.Inputs = append(m.file.Inputs, name)
	return Value(name)
}

// Output declares v, a value of the main graph, as an output.
func (m *Model) Output(v Value) {
	m.outputs = append(m.outputs, untypedProto(v))
	m.file.Outputs = append(m.file.Outputs, string(v))
}

func (m *Model) newValue() Value {
	m.names++
	return Value("v" + strconv.Itoa(m.names))
}

func (m *Model) store(v Value, t Tensor) message {
	if len(t.Data) < page {
		return tensorProto(v, t).withRawData(t.Data)
	}
	offset := (m.written + page - 1) / page * page
	_, err := m.weights.WriteAt(t.Data, offset)
	m.err = cmp.Or(m.err, err)
	m.written = offset + int64(len(t.Data))
	return tensorProto(v, t).withExternalData(weightsFile, strconv.FormatInt(offset, 10), strconv.Itoa(len(t.Data)))
}

// Package safetensors reads floating-point tensors from the safetensors format.
package safetensors

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"unsafe"

	"github.com/go-json-experiment/json"
	"github.com/x448/float16"
	"golang.org/x/sys/unix"
)

// Content is what a file holds.
type Content struct {
	Tensors  map[string]Tensor
	Metadata map[string]string
}

// File is a mapped file. Its tensors are valid until Close.
type File struct {
	Content
	mapping []byte
}

// Tensor is one entry of a file, still in its stored type.
type Tensor struct {
	Type  string
	Shape []int
	data  []byte
}

// ErrDamaged reports a file that is cut off, or of another format.
var ErrDamaged = errors.New("is not a whole safetensors file")

// Open maps a file, so that tensors which nobody asks for are never read.
func Open(path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	// An empty mapping is an error of its own; one byte lets Parse report the empty file.
	mapping, err := unix.Mmap(int(file.Fd()), 0, max(int(info.Size()), 1), unix.PROT_READ, unix.MAP_PRIVATE)
	if err != nil {
		return nil, fmt.Errorf("mapping %s: %w", path, err)
	}
	f := &File{mapping: mapping}
	if f.Content, err = Parse(mapping[:info.Size()]); err != nil {
		return nil, errors.Join(fmt.Errorf("%s %w: %w", path, ErrDamaged, err), f.Close())
	}
	return f, nil
}

// Close unmaps the file.
func (f *File) Close() error { return unix.Munmap(f.mapping) }

// Parse reads a file that is in memory. The tensors point into it.
func Parse(file []byte) (Content, error) {
	if len(file) < 8 || binary.LittleEndian.Uint64(file) > uint64(len(file)-8) {
		return Content{}, errors.New("its header is longer than the file")
	}
	headerEnd := 8 + binary.LittleEndian.Uint64(file)
	var header struct {
		Metadata map[string]string `json:"__metadata__"`
		Entries  map[string]struct {
			Type    string `json:"dtype"`
			Shape   []int  `json:"shape"`
			Offsets [2]int `json:"data_offsets"`
		} `json:",embed"`
	}
	if err := json.Unmarshal(file[8:headerEnd], &header); err != nil {
		return Content{}, err
	}
	data := file[headerEnd:]
	tensors := make(map[string]Tensor, len(header.Entries))
	for name, entry := range header.Entries {
		start, end := entry.Offsets[0], entry.Offsets[1]
		if start < 0 || end < start || end > len(data) {
			return Content{}, fmt.Errorf("tensor %s lies outside the file", name)
		}
		tensors[name] = Tensor{Type: entry.Type, Shape: entry.Shape, data: data[start:end]}
	}
	return Content{tensors, header.Metadata}, nil
}

// Floats returns the values of a tensor that must have the given shape.
// They may be the file's own memory: do not write to them.
func (t Tensor) Floats(shape ...int) ([]float32, error) {
	if !slices.Equal(t.Shape, shape) {
		return nil, fmt.Errorf("has shape %v, not %v", t.Shape, shape)
	}
	size, ok := map[string]int{"F32": 4, "F16": 2, "BF16": 2}[t.Type]
	if !ok {
		return nil, fmt.Errorf("has type %s, not F32, F16 or BF16", t.Type)
	}
	needed := float64(size) // cannot overflow, whatever the header says
	for _, n := range shape {
		needed *= float64(max(n, 0))
	}
	if needed != float64(len(t.data)) || needed == 0 {
		return nil, fmt.Errorf("has %d bytes, which does not fit its shape %v", len(t.data), shape)
	}

	count := len(t.data) / size
	if t.Type == "F32" {
		return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(t.data))), count), nil
	}
	widen := func(bits uint16) float32 { return float16.Frombits(bits).Float32() }
	if t.Type == "BF16" {
		widen = func(bits uint16) float32 { return math.Float32frombits(uint32(bits) << 16) }
	}
	values := make([]float32, count)
	for i := range values {
		values[i] = widen(binary.LittleEndian.Uint16(t.data[2*i:]))
	}
	return values, nil
}

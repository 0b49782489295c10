// Package npy reads and writes matrices of floats in NumPy's format, a row at a time.
package npy

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/x448/float16"

	"github.com/evoke-nlp/evoke/cluster"
)

const magic = "\x93NUMPY"

// WriteHeader starts a matrix of float32.
func WriteHeader(w io.Writer, rows, cols int) error {
	const prefix, alignment = len(magic) + 4, 64
	header := fmt.Sprintf("{'descr': '<f4', 'fortran_order': False, 'shape': (%d, %d), }", rows, cols)
	header += strings.Repeat(" ", alignment-1-(prefix+len(header))%alignment) + "\n"
	_, err := w.Write(append(binary.LittleEndian.AppendUint16([]byte(magic+"\x01\x00"), uint16(len(header))), header...))
	return err
}

// WriteRow writes the next row.
func WriteRow(w io.Writer, row []float32) error { return binary.Write(w, binary.LittleEndian, row) }

var (
	floatType = regexp.MustCompile(`'descr':\s*'<f([248])'`)
	byColumn  = regexp.MustCompile(`'fortran_order':\s*True`)
	twoSizes  = regexp.MustCompile(`'shape':\s*\((\d{1,9}),\s*([1-9]\d{0,5}),?\)`)
)

// Read returns the rows of a finite matrix of float16, float32 or float64.
func Read(r io.Reader) ([][]float32, error) {
	header, err := readHeader(r)
	if err != nil {
		return nil, errors.New("is not a .npy file")
	}
	kind, shape := floatType.FindStringSubmatch(header), twoSizes.FindStringSubmatch(header)
	if kind == nil || shape == nil {
		return nil, errors.New("must be a matrix of little-endian floats, with a row for each target")
	}
	size, _ := strconv.Atoi(kind[1])
	rows, _ := strconv.Atoi(shape[1])
	cols, _ := strconv.Atoi(shape[2])
	data, err := io.ReadAll(io.LimitReader(r, int64(size*rows*cols))) // memory follows the data, whatever the header says
	if err != nil || len(data) < size*rows*cols {
		return nil, errors.Join(errors.New("is cut off"), err)
	}

	rowStep, colStep := cols*size, size
	if byColumn.MatchString(header) {
		rowStep, colStep = size, rows*size
	}
	matrix := make([][]float32, rows)
	for i := range matrix {
		matrix[i] = make([]float32, cols)
		for j := range matrix[i] {
			x := decode(data[i*rowStep+j*colStep:], size)
			if matrix[i][j] = x; !cluster.Usable(x) {
				return nil, fmt.Errorf("has %v in row %d", x, i)
			}
		}
	}
	return matrix, nil
}

func readHeader(r io.Reader) (string, error) {
	var start struct {
		Magic        [len(magic)]byte
		Major, Minor uint8
		Length       uint16
	}
	if err := binary.Read(r, binary.LittleEndian, &start); err != nil || string(start.Magic[:]) != magic {
		return "", errors.Join(errors.ErrUnsupported, err)
	}
	header := make([]byte, int(start.Length)+2*min(int(start.Major)/2, 1)) // from version 2, the length has two more bytes
	_, err := io.ReadFull(r, header)
	return string(header), err
}

func decode(data []byte, size int) float32 {
	switch size {
	case 2:
		return float16.Frombits(binary.LittleEndian.Uint16(data)).Float32()
	case 4:
		return math.Float32frombits(binary.LittleEndian.Uint32(data))
	default:
		return float32(math.Float64frombits(binary.LittleEndian.Uint64(data)))
	}
}

package npy

import (
	"bytes"
	"encoding/binary"
	"reflect"
	"strings"
	"testing"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

func file(header string, values any) []byte {
	content, _ := binary.Append([]byte(magic+"\x01\x00"+string(rune(len(header)))+"\x00"+header), binary.LittleEndian, values)
	return content
}

func TestEveryLayoutGivesTheSameRows(t *testing.T) {
	want := [][]float32{{1, 2}, {-2, 0.5}}
	var written bytes.Buffer
	testkit.Must(t, WriteHeader(&written, 2, 2))
	if written.Len()%64 != 0 {
		t.Errorf("the header has %d bytes", written.Len())
	}
	for _, row := range want {
		testkit.Must(t, WriteRow(&written, row))
	}
	for _, content := range [][]byte{
		written.Bytes(),
		file("{'descr': '<f8', 'fortran_order': True, 'shape': (2, 2), }", []float64{1, -2, 2, 0.5}),
		file("{'descr': '<f2', 'fortran_order': False, 'shape': (2, 2), }", []uint16{0x3c00, 0x4000, 0xc000, 0x3800}),
		bytes.Replace(written.Bytes(), []byte("\x01\x00v\x00"), []byte("\x02\x00v\x00\x00\x00"), 1),
	} {
		if got, err := Read(bytes.NewReader(content)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", content, got, err)
		}
	}
}

var bad = map[string][]byte{
	"not a .npy":       []byte("1,2\n3,4\n5,6\n"),
	"must be a matrix": file("{'descr': '<i4', 'shape': (1, 1)}", []int32{1}),
	"row for each":     file("{'descr': '<f4', 'shape': (1,)}", []float32{1}),
	"cut off":          file("{'descr': '<f4', 'shape': (999999999, 999999)}", []float32{1}),
	"NaN in row 1":     file("{'descr': '<f2', 'shape': (2, 1)}", []uint16{0, 0x7e00}),
}

func TestBadFilesSayWhy(t *testing.T) {
	for want, content := range bad {
		_, err := Read(bytes.NewReader(content))
		testkit.MustFail(t, err, want)
	}
}

func FuzzRead(f *testing.F) {
	for _, content := range bad {
		f.Add(string(content))
	}
	f.Fuzz(func(t *testing.T, content string) {
		if rows, err := Read(strings.NewReader(content)); err == nil && len(rows) > 0 && 2*len(rows)*len(rows[0]) > len(content) {
			t.Errorf("%d rows of %d from %d bytes", len(rows), len(rows[0]), len(content))
		}
	})
}

package safetensors

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

func file(header, data string) []byte {
	return append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header+data...)
}

// threeTypes holds 1 and −2 in each type.
var threeTypes = file(`{"__metadata__":{"format":"pt"},
	"f32":{"dtype":"F32","shape":[2],"data_offsets":[0,8]},
	"f16":{"dtype":"F16","shape":[2],"data_offsets":[8,12]},
	"bf16":{"dtype":"BF16","shape":[2],"data_offsets":[12,16]},
	"ints":{"dtype":"I32","shape":[2],"data_offsets":[0,8]},
	"short":{"dtype":"F32","shape":[2],"data_offsets":[0,4]}}`,
	"\x00\x00\x80\x3f\x00\x00\x00\xc0"+"\x00\x3c\x00\xc0"+"\x80\x3f\x00\xc0")

func TestFloats(t *testing.T) {
	content, err := Parse(threeTypes)
	testkit.Must(t, err)
	tensors := content.Tensors
	for _, name := range []string{"f32", "f16", "bf16"} {
		if got, err := tensors[name].Floats(2); err != nil || !slices.Equal(got, []float32{1, -2}) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	for name, want := range map[string]string{"ints": "I32", "short": "4 bytes"} {
		_, err := tensors[name].Floats(2)
		testkit.MustFail(t, err, want)
	}
	_, err = tensors["f32"].Floats(1, 2)
	testkit.MustFail(t, err, "shape [2]")
}

func TestOpenRefusesACutFile(t *testing.T) {
	for _, size := range []int{0, 7, 30, len(threeTypes) - 1} {
		path := filepath.Join(t.TempDir(), "model.safetensors")
		testkit.Must(t, os.WriteFile(path, threeTypes[:size], 0o600))
		_, err := Open(path)
		testkit.MustFail(t, err, "not a whole safetensors file")
	}
}

func FuzzParse(f *testing.F) {
	f.Add(threeTypes)
	f.Add(file(`{"x":{"dtype":"F32","shape":[-1,-1],"data_offsets":[0,4]}}`, "abcd"))
	f.Fuzz(func(t *testing.T, data []byte) {
		content, _ := Parse(data)
		for _, tensor := range content.Tensors {
			count := 1
			for _, n := range tensor.Shape {
				count *= n
			}
			if values, err := tensor.Floats(tensor.Shape...); err == nil && len(values) != count {
				t.Fatalf("%d values for shape %v", len(values), tensor.Shape)
			}
		}
	})
}

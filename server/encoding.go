package server

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/x448/float16"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// format is how a reply writes vectors. Both kinds of base64 are little-endian.
type format string

const (
	asFloats        format = "float"
	asBase64        format = "base64"
	asBase64Float16 format = "base64_float16"
)

func (f format) check() error {
	switch f {
	case "", asFloats, asBase64, asBase64Float16:
		return nil
	}
	return fault.Invalid("encoding_format", "must be float, base64 or base64_float16")
}

type vector struct {
	values []float32
	format format
}

func (v vector) MarshalJSONTo(encoder *jsontext.Encoder) error {
	var packed []byte
	switch v.format {
	case asBase64:
		packed = make([]byte, 4*len(v.values))
		for i, x := range v.values {
			binary.LittleEndian.PutUint32(packed[4*i:], math.Float32bits(x))
		}
	case asBase64Float16:
		packed = make([]byte, 2*len(v.values))
		for i, x := range v.values {
			half := float16.Fromfloat32(x)
			if !half.IsFinite() {
				return fmt.Errorf("%w in float16", evoke.ErrNotFinite)
			}
			binary.LittleEndian.PutUint16(packed[2*i:], half.Bits())
		}
	default:
		return json.MarshalEncode(encoder, v.values)
	}
	quoted := base64.StdEncoding.AppendEncode(append(encoder.AvailableBuffer(), '"'), packed)
	return encoder.WriteValue(append(quoted, '"'))
}

package main

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

// rounding is how far batch-mates may move a score, or a vector relative to its length.
const rounding = 0.01

// compareJSON says where two answers differ by more than rounding.
func compareJSON(got, want []byte) error {
	if bytes.Equal(got, want) {
		return nil
	}
	var a, b any
	if err := errors.Join(json.Unmarshal(got, &a), json.Unmarshal(want, &b)); err != nil {
		return err
	}
	return compare("", a, b)
}

func compare(path string, got, want any) (err error) {
	switch want := want.(type) {
	case object:
		if got, ok := got.(object); ok && len(got) == len(want) {
			for name := range want {
				err = errors.Join(err, compare(path+"."+name, got[name], want[name]))
			}
			return err
		}
	case []any:
		if got, ok := got.([]any); ok && len(got) == len(want) {
			return compareLists(path, got, want)
		}
	case float64:
		if got, ok := got.(float64); ok && math.Abs(got-want) <= rounding {
			return nil
		}
	}
	if reflect.DeepEqual(got, want) {
		return nil
	}
	return fmt.Errorf("%s is %.100s, not %.100s", path, fmt.Sprint(got), fmt.Sprint(want))
}

func compareLists(path string, got, want []any) (err error) {
	if vector := asVector(want); vector != nil {
		if off := testkit.RelativeError(asVector(got), vector); off > rounding {
			return fmt.Errorf("%s is off by %.3g of its length", path, off)
		}
		return nil
	}
	for i := 0; i < len(want) && err == nil; i++ {
		err = compare(fmt.Sprintf("%s[%d]", path, i), got[i], want[i])
	}
	return err
}

// asVector returns nil for a span, or for a list of anything but numbers.
func asVector(list []any) (vector []float32) {
	for _, value := range list {
		x, ok := value.(float64)
		if !ok || len(list) <= 2 {
			return nil
		}
		vector = append(vector, float32(x))
	}
	return vector
}

package server

import (
	"bytes"
	"context"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/evoke-nlp/evoke/internal/fault"
)

func decodeBody(ctx context.Context, body []byte, request any) error {
	if _, isNone := request.(*none); isNone && len(body) == 0 {
		return nil
	}
	err := checkLengths(body)
	if err == nil {
		err = json.Unmarshal(body, request, json.RejectUnknownMembers(true))
	}
	if err != nil {
		return fault.FromJSON(err)
	}
	if inflating, ok := request.(interface{ inflatedCost() int }); ok {
		return claimMore(ctx, inflating.inflatedCost())
	}
	return nil
}

// checkLengths refuses any list or object that is longer than the longest that a route takes, since to
// decode millions of tiny elements costs many times their size. It leaves bad syntax to the decoding.
func checkLengths(body []byte) error {
	if len(body) <= len("0,")*maxInputs {
		return nil
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(body), jsontext.AllowDuplicateNames(true))
	for _, err := decoder.ReadToken(); err == nil; _, err = decoder.ReadToken() {
		// An object's length counts both names and values.
		if kind, length := decoder.StackIndex(decoder.StackDepth()); kind == '[' && length > maxInputs || length > 2*maxInputs {
			return &json.SemanticError{
				JSONPointer: decoder.StackPointer().Parent(),
				Err:         fault.TooLarge("", "has more than %d elements, which no route takes", maxInputs),
			}
		}
	}
	return nil
}

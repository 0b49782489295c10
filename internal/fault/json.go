package fault

import (
	"errors"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// FromJSON words an error of json.Unmarshal for the person who wrote the JSON.
func FromJSON(err error) *Error { return fromJSON("", err) }

// FromJSONIn is FromJSON for JSON that is the value of a field.
func FromJSONIn(field string, err error) *Error { return fromJSON(jsontext.Pointer("/"+field), err) }

func fromJSON(root jsontext.Pointer, err error) *Error {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return Invalid("", "the JSON ends too early").at(root + syntax.JSONPointer)
		}
		return Invalid("", "not valid JSON at byte %d: %v", syntax.ByteOffset, syntax.Err).at(root + syntax.JSONPointer)
	}
	semantic, ok := errors.AsType[*json.SemanticError](err)
	if !ok {
		return Invalid("", "not valid JSON: %v", err)
	}
	if own, ok := errors.AsType[*Error](err); ok { // from a type's own decoder
		return own.at(root + semantic.JSONPointer)
	}
	if errors.Is(err, json.ErrUnknownName) {
		return Invalid("", "is not a known field").at(root + semantic.JSONPointer)
	}
	if root+semantic.JSONPointer == "" {
		return Invalid("", "the JSON must be %s", expected(semantic.GoType))
	}
	return Invalid("", "must be %s", expected(semantic.GoType)).at(root + semantic.JSONPointer)
}

// at returns the fault with its place set from a pointer such as /targets/3/start.
func (e *Error) at(pointer jsontext.Pointer) *Error {
	const longestField = 100 // an unknown field's name is the caller's to choose
	placed, path := *e, slices.Collect(pointer.Tokens())
	if len(path) >= 2 && path[0] != "" {
		if index, err := strconv.Atoi(path[1]); err == nil {
			placed.List, placed.Index, path = path[0], index, path[2:]
		}
	}
	placed.Field = strings.Join(path, ".")
	if len(placed.Field) > longestField {
		placed.Field = strings.ToValidUTF8(placed.Field[:longestField], "") + "…"
	}
	return &placed
}

func expected(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Int:
		return "an integer"
	case reflect.Uint64:
		return "an integer from 0 up"
	case reflect.Float32, reflect.Float64:
		return "a number"
	case reflect.Slice:
		return "a list"
	case reflect.Array:
		return "a list of " + strconv.Itoa(t.Len())
	default:
		return "an object"
	}
}

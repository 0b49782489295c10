package server

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// list is a JSON array of inputs. Decoding stops at the most that any route takes,
// since a body of tiny elements would otherwise cost many times its size.
type list[T any] []T

func (l *list[T]) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '[' {
		return json.UnmarshalDecode(decoder, (*[]T)(l)) // null, or the usual error
	}
	if _, err := decoder.ReadToken(); err != nil {
		return err
	}
	for decoder.PeekKind() != ']' {
		if len(*l) == maxInputs {
			return &json.SemanticError{
				JSONPointer: decoder.StackPointer().Parent(),
				Err:         fault.TooLarge("", "has more than %d inputs, which no route takes", maxInputs),
			}
		}
		var input T
		if err := json.UnmarshalDecode(decoder, &input); err != nil {
			return err
		}
		*l = append(*l, input)
	}
	_, err := decoder.ReadToken()
	return err
}

func (l list[T]) check(field string, limit int) error {
	switch {
	case len(l) == 0:
		return fault.Invalid(field, "is missing or empty")
	case len(l) > limit:
		return fault.TooLarge(field, "has %d inputs, and the limit is %d", len(l), limit)
	}
	return nil
}

// target also takes the other annotations of a FrameNet row, so that such rows can be sent as they are.
type target struct {
	corpus.Row
	Elements ignored `json:"elements,omitzero"`
	Spans    ignored `json:"target,omitzero"`
	FullText ignored `json:"fulltext,omitzero"`
	Split    ignored `json:"split,omitzero"`
}

type ignored struct{}

func (*ignored) UnmarshalJSONFrom(decoder *jsontext.Decoder) error { return decoder.SkipValue() }

func toTargets(rows list[target], limit int) ([]evoke.Target, error) {
	if err := rows.check("targets", limit); err != nil {
		return nil, err
	}
	targets := make([]evoke.Target, len(rows))
	for i, row := range rows {
		var err error
		if targets[i], err = row.Target(); err != nil {
			return nil, fault.In("targets", i, err)
		}
	}
	return targets, nil
}

// or returns the value of an optional field, or its default.
func or[T any](given *T, otherwise T) T {
	if given == nil {
		return otherwise
	}
	return *given
}

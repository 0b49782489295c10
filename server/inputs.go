package server

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// list is a JSON array of inputs.
type list[T any] []T

func (l list[T]) check(field string, limit int) error {
	switch {
	case len(l) == 0:
		return fault.Invalid(field, "is missing or empty")
	case len(l) > limit:
		return fault.TooLarge(field, "has %d inputs, and the limit is %d", len(l), limit)
	}
	return nil
}

func checkSize(field string, size, limit int) error {
	if size > limit {
		return fault.TooLarge(field, "the texts have %d bytes in all, and the limit is %d", size, limit)
	}
	return nil
}

// prose is a string that cannot be null, which would otherwise pass for an empty text.
type prose string

func (p *prose) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	token, err := decoder.ReadToken()
	if err == nil && token.Kind() != '"' {
		return fault.Invalid("", "must be a string")
	}
	*p = prose(token.String())
	return err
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

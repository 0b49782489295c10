package corpus

import (
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/evoke-nlp/evoke/internal/fault"
)

// ID is the user's name for a target: a string or a number, given back as it came. The zero ID is none.
type ID struct {
	text   string
	number bool
}

// NewID returns an ID that is a string.
func NewID(text string) ID { return ID{text: text} }

// Or returns id or, if there is none, the number index.
func (id ID) Or(index int) ID {
	if id == (ID{}) {
		return ID{text: strconv.Itoa(index), number: true}
	}
	return id
}

// At returns the id of what starts at an offset in this document.
func (id ID) At(offset int) ID { return NewID(id.text + ":" + strconv.Itoa(offset)) }

// IsNumber reports whether the id came as a JSON number.
func (id ID) IsNumber() bool { return id.number }

func (id ID) String() string { return id.text }

// MarshalJSONTo implements json.MarshalerTo.
func (id ID) MarshalJSONTo(encoder *jsontext.Encoder) error {
	if id.number {
		return encoder.WriteValue(jsontext.Value(id.text))
	}
	return encoder.WriteToken(jsontext.String(id.text))
}

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (id *ID) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	token, err := decoder.ReadToken()
	if err != nil {
		return err
	}
	switch kind := token.Kind(); kind {
	case 'n':
		*id = ID{}
	case '"', '0':
		*id = ID{text: token.String(), number: kind == '0'}
	default:
		return fault.Invalid("", "must be a string or a number")
	}
	return nil
}

package corpus

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/evoke-nlp/evoke/internal/fault"
)

// eachRow decodes the rows of a file, each of which its format gives as a JSON object. Fields that T lacks are ignored.
func eachRow[T any](f file, format format, use func(T, Place) error) error {
	decode := func(object []byte, place Place) error {
		var value T
		if err := json.Unmarshal(object, &value, lenient); err != nil {
			return fault.FromJSON(err)
		}
		return use(value, place)
	}
	switch format {
	case table:
		return f.eachTableRow(decode)
	case jsonValues:
		return f.eachJSONValue(decode)
	case frameNet:
		return f.eachFrameNetTarget(decode)
	default:
		return f.eachJSONLine(decode)
	}
}

// lenient suits files that other programs wrote: names may have any case, and an integer may be
// 13.0, as from pandas, or "13", as from a CSV file.
var lenient = json.JoinOptions(json.MatchCaseInsensitiveNames(true), json.WithUnmarshalers(json.UnmarshalFromFunc(
	func(decoder *jsontext.Decoder, n *int) error {
		token, err := decoder.ReadToken()
		if err != nil {
			return err
		}
		value, err := strconv.ParseFloat(token.String(), 64)
		if err != nil || value != math.Trunc(value) || math.Abs(value) > math.MaxInt32 {
			return fault.Invalid("", "must be an integer")
		}
		*n = int(value)
		return nil
	})))

func (f file) textName() string { return cmp.Or(f.textColumn, "text") }

func (f file) isTextColumn(name string) bool {
	return strings.EqualFold(strings.TrimSpace(name), strings.TrimSpace(f.textName()))
}

// renamingText hands use each object with Reader.TextColumn as its text.
func (f file) renamingText(use func([]byte, Place) error) func([]byte, Place) error {
	if f.textColumn == "" {
		return use
	}
	return func(object []byte, place Place) error {
		var fields map[string]jsontext.Value
		if err := json.Unmarshal(object, &fields); err != nil {
			return fault.FromJSON(err)
		}
		names := slices.DeleteFunc(slices.Collect(maps.Keys(fields)), func(name string) bool { return !f.isTextColumn(name) })
		if len(names) == 0 {
			return fault.Invalid(f.textColumn, "is missing")
		} else if len(names) > 1 {
			return fault.Invalid(f.textColumn, "names two fields")
		}
		text := fields[names[0]]
		maps.DeleteFunc(fields, func(name string, _ jsontext.Value) bool { return strings.EqualFold(name, "text") })
		fields["text"] = text
		object, _ = json.Marshal(fields) // they were JSON a moment ago
		return use(object, place)
	}
}

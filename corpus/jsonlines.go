package corpus

import (
	"errors"
	"math"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/evoke-nlp/evoke/internal/fault"
)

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

// ReadJSONLines calls use for each object of a file. Fields that T lacks are ignored.
// Any error says where it arose.
func ReadJSONLines[T any](r Reader, path string, use func(T, Place) error) error {
	return r.withFile(path, func(f file) error { return eachObject(f, use) })
}

func eachObject[T any](f file, use func(T, Place) error) error {
	return f.eachLine(func(line []byte, place Place) error {
		if line[0] != '{' {
			return errors.New("expected JSON Lines: one JSON object a line")
		}
		var value T
		if err := json.Unmarshal(line, &value, lenient); err != nil {
			return fault.FromJSON(err)
		}
		return use(value, place)
	})
}

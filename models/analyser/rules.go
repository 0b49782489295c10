package analyser

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke/syntax/lemma"
	"github.com/evoke-nlp/evoke/syntax/split"
)

// Rules are the parts of the analyser that need no network.
type Rules struct {
	Splitter   *split.Model `json:"splitter"`
	Lemmatiser *lemma.Model `json:"lemmatiser"`
}

// Save writes the content of weights/rules.json.gz.
func (r Rules) Save(w io.Writer) error {
	packed := gzip.NewWriter(w)
	return errors.Join(json.MarshalWrite(packed, r, json.Deterministic(true)), packed.Close())
}

// ShippedRules reads those that the program carries.
func ShippedRules() (r Rules, err error) {
	unpacked, err := gzip.NewReader(bytes.NewReader(rulesFile))
	if err != nil {
		return r, err
	}
	err = json.UnmarshalRead(unpacked, &r)
	return r, err
}

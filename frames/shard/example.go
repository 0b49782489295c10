// Package shard stores embedded targets: all of a corpus, or one share of it.
//
// A corpus is embedded in numbered blocks that depend on its text alone. A shard is a SQLite file with
// every Nth block, so any division into shards gives the same examples in the same order.
package shard

import (
	"encoding/binary"
	"math"
	"sync"

	"github.com/x448/float16"

	"github.com/evoke-nlp/evoke/corpus"
)

// Passage is a sentence of a document, or the whole text of some marked targets.
type Passage struct {
	Source string `json:"source"`          // the document's id, or the targets' file
	Offset int    `json:"offset,omitzero"` // of Text in the document
	Text   string `json:"text"`
}

// Verb is what is known of a target, besides its text and its vectors.
type Verb struct {
	ID    corpus.ID `json:"id,omitzero"` // only if it was marked
	Start int       `json:"start"`
	End   int       `json:"end"`
	Lemma string    `json:"lemma"`
	Label string    `json:"label,omitzero"` // a gold frame

	Subject      string   `json:"subject,omitzero"`
	Object       string   `json:"object,omitzero"`
	Prepositions []string `json:"prepositions,omitzero"`
}

// Example is an embedded target. It has the vectors that its Recipe names.
type Example struct {
	Passage
	Verb
	Frame, Word, Mask Vector
}

// Target returns the example as a marked verb. One that was found in a document gets the id DOCUMENT:OFFSET.
func (e Example) Target() corpus.Target {
	id := e.ID
	if id == (corpus.ID{}) {
		id = corpus.NewID(e.Source).At(e.Offset + e.Start)
	}
	return corpus.Target{ID: id, Text: e.Text, Start: e.Start, End: e.End, Lemma: e.Lemma}
}

// Vector is little-endian float16, whose rounding is far below that of the models.
type Vector []byte

// Pack rounds a vector.
func Pack(values []float32) Vector {
	v := make(Vector, 2*len(values))
	for i, value := range values {
		binary.LittleEndian.PutUint16(v[2*i:], float16.Fromfloat32(value).Bits())
	}
	return v
}

// Floats returns the values, or nil if there are none.
func (v Vector) Floats() []float32 {
	if len(v) == 0 {
		return nil
	}
	values, widened := make([]float32, len(v)/2), widened()
	for i := range values {
		values[i] = widened[binary.LittleEndian.Uint16(v[2*i:])]
	}
	return values
}

var widened = sync.OnceValue(func() *[math.MaxUint16 + 1]float32 {
	var table [math.MaxUint16 + 1]float32
	for bits := range table {
		table[bits] = float16.Frombits(uint16(bits)).Float32()
	}
	return &table
})

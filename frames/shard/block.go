package shard

import (
	"hash/crc32"
	"unicode/utf8"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke/internal/database"
)

// block is a run of examples as it is stored. Each kind of vector is one matrix, with a row for each example.
type block struct {
	passages          []byte // JSON of []storedPassage
	frame, word, mask []byte
	checksum          uint32 // SQLite has none of its own
}

type storedPassage struct {
	Passage
	Verbs []Verb `json:"verbs"`
}

func encode(examples []Example) (b block, err error) {
	var passages []storedPassage
	for i, e := range examples {
		if i == 0 || e.Passage != examples[i-1].Passage {
			passages = append(passages, storedPassage{Passage: e.Passage})
		}
		last := &passages[len(passages)-1]
		last.Verbs = append(last.Verbs, e.Verb)
		b.frame, b.word, b.mask = append(b.frame, e.Frame...), append(b.word, e.Word...), append(b.mask, e.Mask...)
	}
	b.passages, err = json.Marshal(passages)
	b.checksum = b.sum()
	return b, err
}

func (b block) sum() (sum uint32) {
	for _, part := range [][]byte{b.passages, b.frame, b.word, b.mask} {
		sum = crc32.Update(sum, crc32.IEEETable, part)
	}
	return sum
}

func (b block) decode() (examples []Example, err error) {
	var passages []storedPassage
	if b.sum() != b.checksum || json.Unmarshal(b.passages, &passages) != nil {
		return nil, database.ErrDamaged
	}
	for _, p := range passages {
		length := utf8.RuneCountInString(p.Text)
		for _, verb := range p.Verbs {
			if verb.Start < 0 || verb.Start >= verb.End || verb.End > length {
				return nil, database.ErrDamaged
			}
			examples = append(examples, Example{Passage: p.Passage, Verb: verb})
		}
	}
	for _, matrix := range [][]byte{b.frame, b.word, b.mask} {
		if len(matrix) > 0 && (len(examples) == 0 || len(matrix)%(2*len(examples)) != 0) {
			return nil, database.ErrDamaged
		}
	}
	row := func(matrix []byte, i int) Vector {
		size := len(matrix) / len(examples)
		return matrix[i*size : (i+1)*size : (i+1)*size]
	}
	for i := range examples {
		examples[i].Frame, examples[i].Word, examples[i].Mask = row(b.frame, i), row(b.word, i), row(b.mask, i)
	}
	return examples, nil
}

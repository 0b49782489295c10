package main

import (
	"hash/crc32"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evoke-nlp/evoke/clauses"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/syntax"
)

// data is the folder of corpora. Its methods return only what shipped weights may learn from.
type data string

var reader corpus.Reader

func (d data) path(folder, name string) string { return filepath.Join(string(d), folder, name+".gz") }

// commercialGenres are those of GUM whose texts allow commercial use.
var commercialGenres = []string{"academic", "bio", "conversation", "court", "interview", "news", "speech", "textbook", "vlog", "voyage"}

// commercial takes the id of a GUM document or sentence, such as GUM_news_iodine-3.
func commercial(id string) bool {
	parts := strings.Split(id, "_")
	return len(parts) > 1 && slices.Contains(commercialGenres, parts[1])
}

func (d data) treebank() ([]syntax.Document, error) {
	ewt, err := reader.ReadTreebank(d.path("ud", "en_ewt-ud-train.conllu"))
	if err != nil {
		return nil, err
	}
	gum, err := reader.ReadTreebank(d.path("ud", "en_gum-ud-train.conllu"))
	return append(ewt, slices.DeleteFunc(gum, func(d syntax.Document) bool { return !commercial(d.ID) })...), err
}

type frameRow struct {
	corpus.Row
	Split string `json:"split,omitzero"`
}

// frames returns FrameNet's examples of verbs outside its test set. One verb in eight is held out of
// training, so that induction can be tuned on verbs that the adapter has not seen.
func (d data) frames() (training, heldOut []frameRow, err error) {
	for _, name := range []string{"extra", "dev", "rest"} {
		err := corpus.ReadJSONLines(reader, d.path("framenet", name+".jsonl"), func(row frameRow, _ corpus.Place) error {
			verb, _, _ := strings.Cut(row.Lemma, " ") // "take off" goes with "take"
			switch {
			case name == "rest" && row.Split != "dev":
			case crc32.ChecksumIEEE([]byte(verb))%8 == 0:
				heldOut = append(heldOut, row)
			default:
				training = append(training, row)
			}
			_, err := row.Target()
			return err
		})
		if err != nil {
			return nil, nil, err
		}
	}
	return training, heldOut, nil
}

type clauseRow struct {
	clauses.Row
	Source string `json:"source"`
}

func (d data) clauses() (rows []clauseRow, err error) {
	for _, name := range []string{"train", "other-train"} {
		err := corpus.ReadJSONLines(reader, d.path("clauses", name+".jsonl"), func(row clauseRow, _ corpus.Place) error {
			if row.Source == "ewt" || row.Source == "gum" && commercial(row.ID) {
				rows = append(rows, row)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return rows, nil
}

package load

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"strings"
	"sync/atomic"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/syntax"
)

// fieldOf says where each route takes its inputs. Any other route is called with GET.
var fieldOf = map[string]string{
	"embeddings": "input", "analyze": "texts", "match": "texts", "induce": "texts",
	"vectors": "targets", "assign": "targets", "senses": "clauses",
}

// Source says what to send.
type Source struct {
	Reader corpus.Reader
	Files  []string
	Split  func(document string) []syntax.Sentence

	MinWords, MaxWords int            // of a text: shorter sentences are joined, and longer ones passed over; 0 for no bound
	Batch              int            // inputs in a request
	Fields             map[string]any // for every request, besides its inputs
	Seed               uint64         // for the order
}

// Requests makes bodies in which no input comes twice, so that no cache can answer. It is safe for concurrent use.
type Requests struct {
	Source
	field  string
	inputs []any
	used   atomic.Int64
}

// ErrExhausted says that every input has been sent.
var ErrExhausted = errors.New("every input has been sent, and none is sent twice: give more text")

// maxInputs is enough for minutes at a GPU's rate, and keeps a huge corpus from being read whole.
const maxInputs = 5_000_000

// For reads the inputs that a route takes.
func (s Source) For(route string) (r *Requests, err error) {
	r = &Requests{Source: s, field: fieldOf[path.Base(route)]}
	switch {
	case r.field == "":
		return r, nil
	case len(s.Files) == 0:
		return nil, fmt.Errorf("%s needs a file of inputs", route)
	case r.field == "clauses":
		for i := 0; i < len(s.Files) && err == nil; i++ {
			err = corpus.ReadJSONLines(s.Reader, s.Files[i], func(row jsontext.Value, _ corpus.Place) error {
				r.inputs = append(r.inputs, row.Clone())
				return nil
			})
		}
	default:
		err = r.readEntries()
	}
	rand.New(rand.NewPCG(s.Seed, 0)).Shuffle(len(r.inputs), func(i, j int) { r.inputs[i], r.inputs[j] = r.inputs[j], r.inputs[i] })
	return r, err
}

func (r *Requests) readEntries() error {
	seen, joined, words := map[string]bool{}, "", 0
	for entry, err := range r.Reader.Entries(r.Files...) {
		if err != nil || len(r.inputs) >= maxInputs {
			return err
		}
		sentences := []string{entry.Text}
		if !entry.Marked && r.field == "targets" {
			return errors.New(`this route needs targets, which have "text", "start" and "end"`)
		} else if !entry.Marked {
			sentences = nil
			for _, words := range r.Split(entry.Text) {
				sentences = append(sentences, words.String())
			}
		}
		for _, sentence := range sentences {
			count := len(strings.Fields(sentence))
			if seen[sentence] || r.MaxWords > 0 && words+count > r.MaxWords {
				continue
			}
			if seen[sentence] = true; r.field == "targets" {
				r.inputs = append(r.inputs, corpus.RowOf(entry.Target, ""))
			} else if joined, words = joined+" "+sentence, words+count; words >= r.MinWords {
				r.inputs, joined, words = append(r.inputs, joined[1:]), "", 0
			}
		}
	}
	return nil
}

// next returns a body, or nil for a GET.
func (r *Requests) next() ([]byte, error) {
	if r.field == "" {
		return nil, nil
	}
	end := int(r.used.Add(int64(r.Batch)))
	if end > len(r.inputs) {
		return nil, fmt.Errorf("%w (there were %d)", ErrExhausted, len(r.inputs))
	}
	body := map[string]any{r.field: r.inputs[end-r.Batch : end]}
	maps.Copy(body, r.Fields)
	return json.Marshal(body, json.Deterministic(true))
}

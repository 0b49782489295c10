package analyser

import (
	"context"
	"errors"
	"fmt"
	"sort"

	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/internal/parallel"
	"github.com/evoke-nlp/evoke/models"
	"github.com/evoke-nlp/evoke/models/bert"
	"github.com/evoke-nlp/evoke/syntax"
)

// Analyser is safe for concurrent use. Text goes through Split, Prepare, Run and Finish.
type Analyser struct {
	*Network
	rules Rules
	base  *models.Checkpoint
}

// Load builds the analyser on base, which must be the default encoder. It takes base over, even if it fails.
func Load(base *models.Checkpoint, device gpu.Device, precision bert.Precision) (*Analyser, error) {
	a := &Analyser{base: base}
	if err := a.load(device, precision); err != nil {
		return nil, errors.Join(fmt.Errorf("loading the analyser: %w", err), base.Close())
	}
	return a, nil
}

func (a *Analyser) load(device gpu.Device, precision bert.Precision) (err error) {
	if a.rules, err = ShippedRules(); err != nil {
		return err
	}
	var sample []*bert.Sequence
	for _, text := range models.SampleTexts {
		sentence, err := a.Prepare(a.Split(text)[0], false)
		if err != nil {
			return err
		}
		sample = append(sample, sentence.Windows[0].Sequence())
	}
	return a.base.UseWeights(func(base *bert.Weights) (err error) {
		a.Network, err = NewNetwork(base, bert.Options{Device: device, Precision: precision, Sample: sample})
		return err
	})
}

// Close frees the analyser. No Run may be under way.
func (a *Analyser) Close() error { return errors.Join(a.Network.Close(), a.base.Close()) }

// Split returns the sentences of a text, with only their words' forms and offsets.
func (a *Analyser) Split(text string) []syntax.Sentence { return a.rules.Splitter.Split(text) }

// LemmaInPlaceOf returns the lemma that a form would have with the tags of an analysed word.
func (a *Analyser) LemmaInPlaceOf(word syntax.Word, form string) string {
	word.Form = form
	return a.rules.Lemmatiser.Lemma(syntax.Sentence{word}, 0)
}

// Sentence is a sentence on its way through the analyser.
type Sentence struct {
	Words   syntax.Sentence
	Windows []*Window
	// Frames has a unit vector for each verb, by its index in Words, once its window has run.
	// It is nil if none are wanted.
	Frames [][]float32

	marked map[int]bool
	senses [][senseScores]float32
}

// Window is the part of a sentence that the network reads at once: nearly always all of it.
type Window struct {
	Input
	sentence *Sentence
	from     int // the index of its first word
}

// Prepare tokenises a sentence from Split, whose words the later steps fill in.
func (a *Analyser) Prepare(words syntax.Sentence, wantFrames bool) (*Sentence, error) {
	inputs, err := Encode(a.base.Tokenizer, words)
	s, from := &Sentence{Words: words, senses: make([][senseScores]float32, len(words))}, 0
	if wantFrames {
		s.Frames = make([][]float32, len(words))
	}
	for _, in := range inputs {
		s.Windows, from = append(s.Windows, &Window{in, s, from}), from+in.Words()
	}
	return s, err
}

// Mark says, before Run, that a word is a verb. It returns the one window that the word needs.
func (s *Sentence) Mark(word int) *Window {
	if s.marked == nil {
		s.marked = map[int]bool{}
	}
	s.marked[word] = true
	return s.window(word)
}

func (s *Sentence) window(word int) *Window {
	return s.Windows[sort.Search(len(s.Windows), func(i int) bool { return s.Windows[i].from > word })-1]
}

// Run gives the words of each window their tags, lemmas and heads, and the verbs their frame vectors.
// Windows of one sentence may run in different batches, at the same time.
func (a *Analyser) Run(batch []*Window) error {
	inputs := make([]Input, len(batch))
	for i, w := range batch {
		inputs[i] = w.Input
	}
	scores, err := a.Forward(inputs)
	if err != nil {
		return err
	}
	return parallel.Try(context.Background(), len(batch), func(i int) error { return a.decode(batch[i], scores[i]) })
}

// Finish makes one tree of a sentence whose windows have all run: later windows hang from the first one's root.
func (s *Sentence) Finish() {
	first := 0
	for i := range s.Words {
		switch word := &s.Words[i]; {
		case word.Head != 0:
		case first == 0:
			first = i + 1
		default:
			word.Head, word.Label = first, "parataxis"
		}
	}
}

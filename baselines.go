package evoke

import (
	"context"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/internal/fault"
	"github.com/evoke-nlp/evoke/models"
	"github.com/evoke-nlp/evoke/models/bert"
)

// The evidence that only the baselines need.

// lemmatised returns each target's WORD in its lemmatised sentence, and its substitutes.
func (in *inducer) lemmatised(ctx context.Context, targets []Target) (vectors [][]float32, substitutes [][]string, err error) {
	predictor, err := in.predictor.get(ctx)
	if errors.Is(err, models.ErrNoPredictionHead) {
		return nil, nil, fault.Invalid("method", "cannot be used, since %v", err)
	} else if err != nil {
		return nil, nil, err
	}
	vectors, err = inChunks(in, "finding substitutes", targets, func(chunk []Target) ([][]float32, error) {
		verbs, err := in.analyzeTargets(ctx, chunk, sequel)
		if err != nil {
			return nil, err
		}
		found, err := in.substitutes(ctx, predictor, chunk, verbs)
		if err != nil {
			return nil, err
		}
		substitutes = append(substitutes, found...)
		inLemmas := make([]Target, len(verbs))
		for i, v := range verbs {
			inLemmas[i] = v.inLemmas()
		}
		word, _, err := in.wordAndMask(ctx, inLemmas, Word, encoding{layer: in.plan.WordLayer}, sequel)
		return word, err
	})
	return vectors, substitutes, err
}

func (v markedVerb) inLemmas() (t Target) {
	var lemmas []string
	for i, word := range v.sentence.Words {
		if i == v.word {
			t.Start = utf8.RuneCountInString(strings.Join(append(lemmas, ""), " "))
			t.End = t.Start + utf8.RuneCountInString(word.Lemma)
		}
		if word.Lemma != "" { // it is, in the windows of a long sentence that hold no target
			lemmas = append(lemmas, word.Lemma)
		}
	}
	t.Text = strings.Join(lemmas, " ")
	return t
}

// substitutes returns the lemmas of the likeliest words for the blank in "… VERB and then [MASK] …".
func (in *inducer) substitutes(ctx context.Context, predictor *models.Predictor, targets []Target, verbs []markedVerb) ([][]string, error) {
	const joint, blank, wanted = " and then ", "x", 40
	extended := make([]Target, len(targets))
	for i, t := range targets {
		text := []rune(t.Text)
		start := t.End + len(joint)
		extended[i] = Target{Text: string(text[:t.End]) + joint + blank + " " + strings.TrimLeft(string(text[t.End:]), " "), Start: start, End: start + len(blank)}
	}
	marks, err := in.mark(ctx, extended)
	if err != nil {
		return nil, err
	}
	blanks := make([]*models.Blank, len(marks))
	for i, m := range marks {
		ids, row := in.model.Tokenizer.Masked(m.pieces, m.span, in.model.MaxTokens)
		blanks[i] = &models.Blank{Sequence: &bert.Sequence{IDs: ids, Rows: []int32{row}}, Wanted: wanted}
	}
	a, err := in.analyser.get(ctx)
	if err == nil {
		err = submit(ctx, in.Engine, sequel, predicting{predictor}, blanks)
	}
	if err != nil {
		return nil, err
	}

	substitutes := make([][]string, len(blanks))
	for i, b := range blanks {
		for _, piece := range b.Likeliest {
			if form := in.model.Tokenizer.Spell(int32(piece)); form != "" && !strings.ContainsFunc(form, func(r rune) bool { return !unicode.IsLetter(r) }) {
				substitutes[i] = append(substitutes[i], strings.ToLower(a.LemmaInPlaceOf(verbs[i].sentence.Words[verbs[i].word], form)))
			}
		}
	}
	return substitutes, nil
}

var wordsOf = regexp.MustCompile(`[\pL\pM\pN]+`).FindAllString

// staticVectors uses the user's word vectors, or else the encoder's input embeddings.
func (in *inducer) staticVectors(ctx context.Context, targets []Target) ([][]float32, error) {
	verbs, sentences, wanted := make([]string, len(targets)), make([][]string, len(targets)), map[string]bool{}
	for i, t := range targets {
		verbs[i], sentences[i] = strings.ToLower(string([]rune(t.Text)[t.Start:t.End])), wordsOf(strings.ToLower(t.Text), -1)
		for _, word := range append(sentences[i], verbs[i]) {
			wanted[word] = true
		}
	}
	read := in.WordVectors
	if read == nil {
		read = func(wanted map[string]bool) (map[string][]float32, error) {
			model, err := in.reopen(ctx)
			if err != nil {
				return nil, err
			}
			table, err := model.WordVectors(slices.Collect(maps.Keys(wanted)))
			return table, errors.Join(err, model.Close())
		}
	}
	table, err := read(wanted)
	if err != nil {
		return nil, err
	}
	return frames.StaticVectors(verbs, sentences, table), nil
}

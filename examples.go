package evoke

import (
	"context"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/fault"
	"github.com/evoke-nlp/evoke/models/analyser"
	"github.com/evoke-nlp/evoke/syntax"
)

// examples embeds the targets of one block.
func (e *Engine) examples(ctx context.Context, b corpusBlock, recipe shard.Recipe, work job) (examples []shard.Example, err error) {
	if b.entries[0].Marked {
		examples, err = e.markedExamples(ctx, b.entries, recipe.Analyser != "", work)
	} else {
		examples, err = e.foundExamples(ctx, b, recipe.Analyser != "", work)
	}
	if err != nil || recipe.Encoder == "" {
		return examples, err
	}

	targets := make([]Target, len(examples))
	for i, example := range examples {
		targets[i] = example.Target()
	}
	word, _, err := e.wordAndMask(ctx, targets, Word, encoding{layer: recipe.WordLayer}, work)
	for i := range word {
		examples[i].Word = shard.Pack(word[i])
	}
	if err != nil || recipe.MaskLayer == 0 {
		return examples, err
	}
	_, mask, err := e.wordAndMask(ctx, targets, Mask, encoding{layer: recipe.MaskLayer}, job{Bulk: work.Bulk, Sequel: true})
	for i := range mask {
		examples[i].Mask = shard.Pack(mask[i])
	}
	return examples, err
}

// foundExamples makes one of every verb in a block of documents.
func (e *Engine) foundExamples(ctx context.Context, b corpusBlock, wantFrames bool, work job) (examples []shard.Example, err error) {
	a, err := e.analyser.get(ctx)
	if err != nil {
		return nil, err
	}
	split := b.sentences(a)
	sentences := make([]*analyser.Sentence, len(split))
	for i := range split {
		if sentences[i], err = a.Prepare(split[i].words, wantFrames); err != nil {
			return nil, err
		}
	}
	if err := submit(ctx, e, work, analysing{a}, windowsOf(sentences)); err != nil {
		return nil, err
	}

	for i, s := range sentences {
		for _, v := range s.Words.Verbs() {
			word, offset := s.Words[v.Word], split[i].Offset
			example := shard.Example{Passage: split[i].Passage}
			example.Start, example.End, example.Lemma = word.Start-offset, word.End-offset, corpus.FoldLemma(v.Lemma)
			if setArguments(&example, s.Words.Arguments(v.Word)); wantFrames {
				example.Frame = shard.Pack(s.Frames[v.Word])
			}
			examples = append(examples, example)
		}
	}
	return examples, nil
}

// markedExamples runs the analyser only for the targets that need a frame vector or lack a lemma.
func (e *Engine) markedExamples(ctx context.Context, entries []corpus.Entry, wantFrames bool, work job) ([]shard.Example, error) {
	examples, targets := make([]shard.Example, len(entries)), make([]Target, len(entries))
	var wanted []int
	for i, entry := range entries {
		lemma, err := entry.Verb()
		if err != nil {
			return nil, fault.In("targets", i, err)
		}
		examples[i].Passage = shard.Passage{Source: entry.Place.File, Text: entry.Text}
		examples[i].Verb = shard.Verb{ID: entry.ID, Start: entry.Start, End: entry.End, Lemma: lemma, Label: entry.Label}
		if targets[i] = entry.Target; wantFrames || !entry.HasLemma() {
			wanted = append(wanted, i)
		}
	}
	if len(wanted) == 0 {
		return examples, nil
	}

	verbs, err := e.analyzeTargets(ctx, cluster.Select(targets, wanted), work)
	if err != nil {
		return nil, fault.Renumber(err, wanted)
	}
	for j, v := range verbs {
		example, target := &examples[wanted[j]], targets[wanted[j]]
		// The lemma of a word is not that of a target which marks only part of it.
		if word := v.sentence.Words[v.word]; !target.HasLemma() && word.Start >= target.Start && word.End <= target.End {
			example.Lemma = corpus.FoldLemma(v.sentence.Words.Verb(v.word).Lemma)
		}
		if setArguments(example, v.sentence.Words.Arguments(v.word)); wantFrames {
			example.Frame = shard.Pack(v.sentence.Frames[v.word])
		}
	}
	return examples, nil
}

func setArguments(example *shard.Example, a syntax.Arguments) {
	example.Subject, example.Object, example.Prepositions = a.Subject, a.Object, a.Prepositions
}

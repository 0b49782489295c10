package evoke

import (
	"context"

	"github.com/evoke-nlp/evoke/cluster"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/fault"
	"github.com/evoke-nlp/evoke/models/analyser"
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
	return examples, e.addWordAndMask(ctx, examples, recipe, work)
}

// addWordAndMask runs a pass for each of the two, since their layers may differ.
func (e *Engine) addWordAndMask(ctx context.Context, examples []shard.Example, recipe shard.Recipe, work job) error {
	targets := make([]Target, len(examples))
	for i, example := range examples {
		targets[i] = example.Target()
	}
	marks, err := e.mark(ctx, targets)
	if err != nil {
		return err
	}
	word, _, err := e.readMarks(ctx, marks, Word, encoding{layer: recipe.WordLayer}, work)
	for i := range word {
		examples[i].Word = shard.Pack(word[i])
	}
	if err != nil || recipe.MaskLayer == 0 {
		return err
	}
	_, mask, err := e.readMarks(ctx, marks, Mask, encoding{layer: recipe.MaskLayer}, sequelOf(work))
	for i := range mask {
		examples[i].Mask = shard.Pack(mask[i])
	}
	return err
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
			fromAnalyser(&example, s, v.Word, wantFrames)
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
		return nil, fault.Renumber(err, func(j int) int { return wanted[j] })
	}
	for j, v := range verbs {
		example, target := &examples[wanted[j]], targets[wanted[j]]
		// The lemma of a word is not that of a target which marks only part of it.
		if word := v.sentence.Words[v.word]; !target.HasLemma() && word.Start >= target.Start && word.End <= target.End {
			example.Lemma = corpus.FoldLemma(v.sentence.Words.Verb(v.word).Lemma)
		}
		fromAnalyser(example, v.sentence, v.word, wantFrames)
	}
	return examples, nil
}

// fromAnalyser gives an example the arguments of a word, and perhaps its frame vector.
func fromAnalyser(example *shard.Example, s *analyser.Sentence, word int, wantFrames bool) {
	a := s.Words.Arguments(word)
	example.Subject, example.Object, example.Prepositions = a.Subject, a.Object, a.Prepositions
	if wantFrames {
		example.Frame = shard.Pack(s.Frames[word])
	}
}

package evoke

import (
	"cmp"
	"context"
	"slices"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/internal/fault"
	"github.com/evoke-nlp/evoke/internal/parallel"
	"github.com/evoke-nlp/evoke/models/analyser"
)

// Analyze returns an analysis for each text.
func (e *Engine) Analyze(ctx context.Context, texts []string, include Include) ([]Analysis, error) {
	documents, size, err := asDocuments(texts)
	if err != nil {
		return nil, err
	}
	if size <= e.blockBytes() {
		return e.analyze(ctx, documents, include, job{})
	}
	analyses := make([]Analysis, 0, len(texts))
	for result, err := range e.AnalyzeEach(ctx, corpus.Each(documents), StreamOptions{Include: include}) {
		if err != nil {
			return nil, err
		}
		analyses = append(analyses, result.Analysis)
	}
	return analyses, nil
}

// asDocuments checks texts, gives each its index as an id, and returns their size in bytes.
func asDocuments(texts []string) (documents []Document, size int, err error) {
	documents = make([]Document, len(texts))
	for i, text := range texts {
		if err := corpus.CheckDocument("", text); err != nil {
			return nil, 0, fault.In("texts", i, err)
		}
		documents[i], size = Document{ID: corpus.ID{}.Or(i), Text: text}, size+len(text)
	}
	return documents, size, nil
}

// analyze runs checked documents as one job. One that has GivenTrees keeps them, and gets only sentences and words.
func (e *Engine) analyze(ctx context.Context, documents []Document, include Include, work job) ([]Analysis, error) {
	if include.Frames != nil {
		if err := e.checkSpace(include.Frames.Name, include.Frames.Space); err != nil {
			return nil, err
		}
	}
	sentences, err := e.parse(ctx, documents, include.Vectors || include.framesByAnalyser(), work)
	if err != nil {
		return nil, err
	}
	analyses := make([]Analysis, len(documents))
	err = parallel.Try(ctx, len(documents), func(d int) error {
		for _, words := range documents[d].GivenTrees {
			start, end := words.Span()
			analyses[d].Sentences = append(analyses[d].Sentences, Sentence{Start: start, End: end, Words: words})
		}
		for _, s := range sentences[d] {
			described, err := e.describe(s, include)
			if err != nil {
				return err
			}
			analyses[d].Sentences = append(analyses[d].Sentences, described)
		}
		return nil
	})
	if err == nil && include.Relations && e.senseModel != nil {
		err = e.rechoose(ctx, analyses, sequelOf(work))
	}
	if err == nil && include.Frames != nil && !include.framesByAnalyser() {
		err = e.assignByEncoder(ctx, analyses, documents, include.Frames, sequelOf(work))
	}
	if !include.Words {
		for _, analysis := range analyses {
			analysis.dropWords()
		}
	}
	return analyses, err
}

// parse runs the analyser on each document that has no GivenTrees.
func (e *Engine) parse(ctx context.Context, documents []Document, wantFrames bool, work job) ([][]*analyser.Sentence, error) {
	sentences := make([][]*analyser.Sentence, len(documents))
	if !slices.ContainsFunc(documents, func(d Document) bool { return d.GivenTrees == nil }) {
		return sentences, nil
	}
	a, err := e.analyser.get(ctx)
	if err != nil {
		return nil, err
	}
	err = parallel.Try(ctx, len(documents), func(d int) error {
		if documents[d].GivenTrees != nil {
			return nil
		}
		for _, words := range a.Split(documents[d].Text) {
			s, err := a.Prepare(words, wantFrames)
			if err = cmp.Or(err, context.Cause(ctx)); err != nil {
				return err
			}
			sentences[d] = append(sentences[d], s)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return sentences, submit(ctx, e, work, analysing{a}, windowsOf(slices.Concat(sentences...)))
}

// windowsOf passes over sentences that are nil.
func windowsOf(sentences []*analyser.Sentence) (windows []*analyser.Window) {
	for _, s := range sentences {
		if s != nil {
			windows = append(windows, s.Windows...)
		}
	}
	return windows
}

func (e *Engine) describe(s *analyser.Sentence, include Include) (described Sentence, err error) {
	s.Finish()
	described.Start, described.End = s.Words.Span()
	described.Words = s.Words
	for _, v := range s.Words.Verbs() {
		verb := Verb{Start: s.Words[v.Word].Start, End: s.Words[v.Word].End, Lemma: v.Lemma}
		if v.Particle >= 0 {
			verb.Particle = []int{s.Words[v.Particle].Start, s.Words[v.Particle].End}
		}
		if include.framesByAnalyser() {
			verb.Evoked = include.Frames.Assign(corpus.FoldLemma(v.Lemma), s.Frames[v.Word])
		}
		if include.Vectors {
			verb.Vector = s.Frames[v.Word]
		}
		described.Verbs = append(described.Verbs, verb)
	}
	if include.Relations {
		described.Relations, err = e.findRelations(s)
	}
	return described, err
}

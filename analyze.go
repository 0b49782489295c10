package evoke

import (
	"cmp"
	"context"
	"slices"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/internal/fault"
	"github.com/evoke-nlp/evoke/internal/parallel"
	"github.com/evoke-nlp/evoke/models/analyser"
	"github.com/evoke-nlp/evoke/syntax"
)

// Analysis is what a text says. Its offsets count code points, and ends are exclusive.
type Analysis struct {
	Sentences []Sentence `json:"sentences"`
}

// Sentence is one sentence of an analysis.
type Sentence struct {
	Start int             `json:"start"`
	End   int             `json:"end"`
	Verbs []Verb          `json:"verbs"`
	Words syntax.Sentence `json:"words,omitzero" doc:"The tree in Universal Dependencies, if words were asked for."`
}

// Verb is a lexical verb: any but an auxiliary or the copula.
type Verb struct {
	Start    int       `json:"start"`
	End      int       `json:"end"`
	Lemma    string    `json:"lemma"             doc:"In lower case. A phrasal verb has its particle: take off."`
	Particle []int     `json:"particle,omitzero" doc:"The particle's start and end." minItems:"2" maxItems:"2"`
	Vector   []float32 `json:"vector,omitzero"   doc:"The frame vector, of length 1, if vectors were asked for."`
}

// Include says what an analysis has beyond sentences and verbs.
type Include struct{ Words, Vectors bool }

// ParseInclude reads the names "words" and "vectors".
func ParseInclude(names []string) (include Include, err error) {
	for _, name := range names {
		switch name {
		case "words":
			include.Words = true
		case "vectors":
			include.Vectors = true
		default:
			return include, fault.Invalid("include", "may have only words and vectors")
		}
	}
	return include, nil
}

// Trees returns the words of each sentence, which must have been included.
func (a Analysis) Trees() []syntax.Sentence {
	trees := make([]syntax.Sentence, len(a.Sentences))
	for i, s := range a.Sentences {
		trees[i] = s.Words
	}
	return trees
}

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

// analyze runs checked documents as one job.
func (e *Engine) analyze(ctx context.Context, documents []Document, include Include, work job) ([]Analysis, error) {
	a, err := e.analyser.get(ctx)
	if err != nil {
		return nil, err
	}
	sentences, errs := make([][]*analyser.Sentence, len(documents)), make([]error, len(documents))
	parallel.For(len(documents), func(d int) {
		for _, words := range a.Split(documents[d].Text) {
			s, err := a.Prepare(words, include.Vectors)
			if errs[d] = cmp.Or(err, context.Cause(ctx)); errs[d] != nil {
				return
			}
			sentences[d] = append(sentences[d], s)
		}
	})
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	var windows []*analyser.Window
	for _, s := range slices.Concat(sentences...) {
		windows = append(windows, s.Windows...)
	}
	if err := submit(ctx, e, work, analysing{a}, windows); err != nil {
		return nil, err
	}

	analyses := make([]Analysis, len(documents))
	parallel.For(len(documents), func(d int) {
		for _, s := range sentences[d] {
			analyses[d].Sentences = append(analyses[d].Sentences, describe(s, include))
		}
	})
	return analyses, nil
}

func describe(s *analyser.Sentence, include Include) (described Sentence) {
	s.Finish()
	described.Start, described.End = s.Words.Span()
	if include.Words {
		described.Words = s.Words
	}
	for _, v := range s.Words.Verbs() {
		verb := Verb{Start: s.Words[v.Word].Start, End: s.Words[v.Word].End, Lemma: v.Lemma}
		if v.Particle >= 0 {
			verb.Particle = []int{s.Words[v.Particle].Start, s.Words[v.Particle].End}
		}
		if include.Vectors {
			verb.Vector = s.Frames[v.Word]
		}
		described.Verbs = append(described.Verbs, verb)
	}
	return described
}

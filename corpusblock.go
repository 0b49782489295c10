package evoke

import (
	"crypto/sha256"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/fault"
	"github.com/evoke-nlp/evoke/models/analyser"
	"github.com/evoke-nlp/evoke/syntax"
)

// corpusBlockBytes is the same on every device, so that shards from different ones fit together.
const corpusBlockBytes = 32 << 10

// corpusBlock is the unit in which a corpus is embedded, shared out and resumed: some whole entries,
// or a part of one long document.
type corpusBlock struct {
	entries []corpus.Entry
	first   int    // the index of entries[0] in the corpus
	size    int    // in bytes of text
	digest  string // of all that affects its examples, but for the models and its files

	long        *longDocument
	part, parts int
}

// longDocument is split into sentences once, by whichever of its parts runs first.
type longDocument struct {
	once      sync.Once
	sentences []splitSentence
}

// splitSentence is a sentence that has yet to be analysed.
type splitSentence struct {
	shard.Passage
	words syntax.Sentence
}

func corpusBlocks(entries corpus.Entries) iter.Seq2[corpusBlock, error] {
	return func(yield func(corpusBlock, error) bool) {
		first, room := 0, corpusBlockBytes
		ends := func(block []corpus.Entry, entry corpus.Entry) (before, after bool) {
			// Targets that share a text stay together, since it runs once for all of them.
			if shared := entry.Marked && len(block) > 0 && entry.Text == block[len(block)-1].Text; !shared || room <= -corpusBlockBytes {
				if before = room <= 0 || isLong(entry); before {
					room = corpusBlockBytes
				}
				room -= min(len(entry.Text), corpusBlockBytes)
			}
			room-- // empty documents take room too
			return before, false
		}
		for block, err := range inBlocks(entries, ends) {
			if err != nil {
				yield(corpusBlock{}, err)
				return
			}
			if !(corpusBlock{entries: block, first: first}).yieldParts(yield) {
				return
			}
			first += len(block)
		}
	}
}

// files are no part of the digest, since each machine that makes a shard may have the corpus at another path.
func (b corpusBlock) files() (names []string) {
	for _, e := range b.entries {
		names = append(names, e.Place.File)
	}
	return slices.Compact(names)
}

func isLong(entry corpus.Entry) bool { return !entry.Marked && len(entry.Text) >= 2*corpusBlockBytes }

func (b corpusBlock) yieldParts(yield func(corpusBlock, error) bool) (more bool) {
	hash := sha256.New()
	for _, e := range b.entries {
		b.size += len(e.Text)
		fmt.Fprintf(hash, "%q %q %q %d %d %d %s", e.ID, e.Lemma, e.Label, e.Start, e.End, len(e.Text), e.Text)
	}
	if b.parts = 1; isLong(b.entries[0]) {
		b.long, b.parts = &longDocument{}, b.size/corpusBlockBytes
	}
	for part := range b.parts {
		p := b
		p.part, p.digest, p.size = part, fmt.Sprintf("%x.%d", hash.Sum(nil)[:16], part), (part+1)*b.size/b.parts-part*b.size/b.parts
		if !yield(p, nil) {
			return false
		}
	}
	return true
}

// locate rewrites a fault of one of the block's targets, so that it names a file and line, or else an index in the corpus.
func (b corpusBlock) locate(err error) error {
	if !b.entries[0].Marked { // the user knows no index for a verb that was found
		return fault.In("", 0, err)
	}
	err = corpus.Locate(err, func(i int) corpus.Place { return b.entries[i].Place })
	return fault.Renumber(err, func(i int) int { return b.first + i })
}

// sentences returns those of a block of documents.
func (b corpusBlock) sentences(a *analyser.Analyser) []splitSentence {
	if b.long == nil {
		return splitDocuments(a, b.entries)
	}
	b.long.once.Do(func() { b.long.sentences = splitDocuments(a, b.entries) })
	count := len(b.long.sentences)
	own := b.long.sentences[b.part*count/b.parts : (b.part+1)*count/b.parts]
	defer clear(own) // so that the words of finished parts can be freed
	return slices.Clone(own)
}

func splitDocuments(a *analyser.Analyser, documents []corpus.Entry) (sentences []splitSentence) {
	for _, document := range documents {
		text := []rune(document.Text)
		for _, words := range a.Split(document.Text) {
			start, end := words.Span()
			sentences = append(sentences, splitSentence{shard.Passage{Source: document.ID.String(), Offset: start, Text: string(text[start:end])}, words})
		}
	}
	return sentences
}

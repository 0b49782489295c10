package shard

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/evoke-nlp/evoke/internal/database"
	"github.com/evoke-nlp/evoke/internal/parallel"
)

// Set is all the shards of a corpus.
type Set struct {
	Header // that of the first
	shards []opened
}

type opened struct {
	path string
	db   *sql.DB
}

// Open opens one or more shards, in any order. It refuses them unless they are each share of one corpus, once.
func Open(paths ...string) (*Set, error) {
	s, byIndex := &Set{}, map[int]opened{}
	var err error
	for i := 0; i < len(paths) && err == nil; i++ {
		err = s.add(paths[i], byIndex)
	}
	for i := 0; i < s.Share.Of && err == nil; i++ {
		if _, ok := byIndex[i]; !ok {
			err = fmt.Errorf("shard %s is missing; %d of the %d are here", Share{i, s.Share.Of}, len(byIndex), s.Share.Of)
		}
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	for i := range s.shards {
		s.shards[i] = byIndex[i]
	}
	return s, nil
}

func (s *Set) add(path string, byIndex map[int]opened) error {
	db, err := Format.Open(path)
	if err != nil {
		return err
	}
	s.shards = append(s.shards, opened{path, db})
	header, finished, err := readHeader(db)
	if len(s.shards) == 1 {
		s.Header = header
	}
	first := s.shards[0].path
	switch twin, repeated := byIndex[header.Share.Index]; {
	case err != nil:
		return fmt.Errorf("%s: %w", path, err)
	case !finished:
		return fmt.Errorf("%s: is unfinished; run the same evoke embed again, which goes on from there", path)
	case header.Recipe != s.Recipe:
		return fmt.Errorf("%s and %s do not match: they were made with different models or methods", first, path)
	case header.Corpus != s.Corpus:
		return fmt.Errorf("%s and %s do not match: their input differs, in its text, ids or order", first, path)
	case header.Share.Of != s.Share.Of:
		return fmt.Errorf("%s and %s do not match: they are shards %s and %s", first, path, s.Share, header.Share)
	case repeated:
		return fmt.Errorf("shard %s is repeated: it is both %s and %s", header.Share, twin.path, path)
	}
	byIndex[header.Share.Index] = opened{path, db}
	return nil
}

// EachBlock gives use all the examples in order, a few hundred at a time, with the index of the first.
func (s *Set) EachBlock(ctx context.Context, use func(first int, examples []Example) error) error {
	reads := func(yield func(parallel.Step[[]Example], error) bool) {
		for number := range s.Blocks {
			if !yield(func(context.Context) ([]Example, error) { return s.shards[number%len(s.shards)].read(number) }, context.Cause(ctx)) {
				return
			}
		}
	}
	first := 0
	for examples, err := range parallel.Ordered(ctx, reads, 2*parallel.Cores()) {
		if err == nil {
			err = use(first, examples)
		}
		if err != nil {
			return err
		}
		first += len(examples)
	}
	return nil
}

// Each is EachBlock for one example at a time.
func (s *Set) Each(ctx context.Context, use func(index int, example Example) error) error {
	return s.EachBlock(ctx, func(first int, examples []Example) (err error) {
		for i := 0; i < len(examples) && err == nil; i++ {
			err = use(first+i, examples[i])
		}
		return err
	})
}

func (o opened) read(number int) (examples []Example, err error) {
	var b block
	err = o.db.QueryRow(`SELECT passages, frame, word, mask, checksum FROM blocks WHERE number = ?`, number).
		Scan(&b.passages, &b.frame, &b.word, &b.mask, &b.checksum)
	if err == nil {
		examples, err = b.decode()
	} else if errors.Is(err, sql.ErrNoRows) {
		err = database.ErrDamaged
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", o.path, database.Explain(err))
	}
	return examples, nil
}

// Close closes the files.
func (s *Set) Close() (err error) {
	for _, shard := range s.shards {
		err = errors.Join(err, shard.db.Close())
	}
	return err
}

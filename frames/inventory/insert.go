package inventory

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/frames/shard"
)

// placement is where some new examples go: to a prototype that is there, or else to a new one in the frame
// of that name, which is made if need be.
type placement struct {
	frames.Unit
	prototype int
}

// leftOut stands for the placement of an example that is not to be stored.
const leftOut = -1

func (e *edit) addExamples(ctx context.Context, examples *shard.Set, placements []placement, placementOf []int) error {
	if err := e.makePrototypes(placements); err != nil {
		return err
	}
	each := func(use func(prototype int, example shard.Example, vector shard.Vector) error) error {
		return examples.Each(ctx, func(i int, example shard.Example) error {
			if placementOf[i] == leftOut {
				return nil
			}
			return use(placements[placementOf[i]].prototype, example, e.space.Vector(example))
		})
	}

	changes := tallies{}
	err := each(func(prototype int, _ shard.Example, vector shard.Vector) error {
		changes.add(prototype, vector, 1)
		return nil
	})
	if err != nil {
		return err
	}
	now, err := e.adjust(changes)
	if err != nil {
		return err
	}

	passages, rows, vectors := e.inserter("passages"), e.inserter("examples"), e.inserter("vectors")
	passage, id := e.before.NextPassage-1, e.before.NextExample-1
	var last shard.Passage
	err = each(func(prototype int, x shard.Example, vector shard.Vector) (err error) {
		if id++; x.Passage != last {
			passage, last = passage+1, x.Passage
			err = passages.add(passage, x.Source, x.Offset, x.Text)
		}
		var targetID, prepositions any
		if x.ID != (corpus.ID{}) {
			targetID = toJSON(x.ID)
		}
		if len(x.Prepositions) > 0 {
			prepositions = toJSON(x.Prepositions)
		}
		return errors.Join(err, vectors.add(id, []byte(vector)),
			rows.add(id, prototype, now.typicality(prototype, vector), passage, x.Start, x.End, targetID, orNull(x.Subject), orNull(x.Object), prepositions))
	})
	return errors.Join(err, passages.flush(), rows.flush(), vectors.flush())
}

func orNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}

// makePrototypes gives one to each placement that has none.
func (e *edit) makePrototypes(placements []placement) (err error) {
	var units []frames.Unit
	for _, p := range placements {
		if p.prototype == 0 {
			units = append(units, p.Unit)
		}
	}
	ids := map[string]int{}
	for _, wanted := range frames.Gather(units) {
		var frame frameRow
		if err = e.QueryRow(`SELECT id FROM frames WHERE name = ?`, wanted.Name).Scan(&frame.ID); errors.Is(err, sql.ErrNoRows) {
			frame, err = e.addFrame(wanted.Name)
		}
		if ids[wanted.Name] = frame.ID; err != nil {
			return err
		}
	}
	for i := 0; i < len(placements) && err == nil; i++ {
		if p := &placements[i]; p.prototype == 0 {
			p.prototype, err = e.addPrototype(ids[p.Frame], p.Lemma, false)
		}
	}
	return err
}

// inserter adds rows to a table many at a time, since a statement costs more than a row.
type inserter struct {
	*view
	table  string
	rows   int
	values []any
}

func (v *view) inserter(table string) *inserter { return &inserter{view: v, table: table} }

func (in *inserter) add(row ...any) error {
	const rowsAtOnce = 64
	if in.rows, in.values = in.rows+1, append(in.values, row...); in.rows < rowsAtOnce {
		return nil
	}
	return in.flush()
}

func (in *inserter) flush() error {
	if in.rows == 0 {
		return nil
	}
	row := "(?" + strings.Repeat(",?", len(in.values)/in.rows-1) + ")"
	err := in.exec(`INSERT INTO `+in.table+` VALUES `+strings.Join(slices.Repeat([]string{row}, in.rows), ","), in.values...)
	in.rows, in.values = 0, in.values[:0]
	return err
}

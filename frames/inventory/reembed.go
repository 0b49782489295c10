package inventory

import (
	"context"
	"errors"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/database"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// Targets returns every example as a marked verb, in order, and the size of their texts. Those of deleted frames are among them.
func (inv *Inventory) Targets() (entries corpus.Entries, bytes int64, err error) {
	err = inv.read(func(v *view) error {
		var whole bool
		err := v.QueryRow(`SELECT count(*) = (SELECT coalesce(sum(count), 0) FROM prototypes), coalesce(sum(octet_length(text)), 0)
			FROM examples JOIN passages p ON p.id = passage`).Scan(&whole, &bytes)
		if err == nil && !whole {
			return inv.fault(fault.Conflicting, "was stripped of its examples, so its vectors cannot be made again; reembed the original")
		}
		return err
	})
	return func(yield func(corpus.Entry, error) bool) {
		for after := 0; ; {
			var page []Example
			err := inv.read(func(v *view) (err error) {
				page, err = v.examples(`e.id > ? ORDER BY e.id LIMIT 1000`, after)
				return err
			})
			if err != nil {
				yield(corpus.Entry{}, err)
			}
			if len(page) == 0 || err != nil {
				return
			}
			for _, e := range page {
				target := corpus.Target{ID: corpus.ID{}.Or(e.ID), Text: e.Text, Start: e.Start, End: e.End, Lemma: e.Lemma}
				if after = e.ID; !yield(corpus.Entry{Target: target, Marked: true}, nil) {
					return
				}
			}
		}
	}, bytes, err
}

// Reembed replaces every vector by that of Targets in another space. Frames and history stay as they are.
func (inv *Inventory) Reembed(ctx context.Context, targets *shard.Set, space Space) error {
	return inv.write(func(v *view) error {
		v.space = space
		prototypes, err := database.Column[int](v, `SELECT prototype FROM examples ORDER BY id`)
		if err != nil {
			return err
		}
		changed := inv.fault(fault.Conflicting, "gained or lost examples meanwhile; reembed it again")
		changes, count := tallies{}, 0
		err = targets.Each(ctx, func(i int, e shard.Example) error {
			var same bool // examples are numbered from 1, with no gaps
			err := v.QueryRow(`SELECT count(*) FROM examples e JOIN passages p ON p.id = passage WHERE e.id = ? AND start = ? AND text = ?`, i+1, e.Start, e.Text).Scan(&same)
			if count++; err != nil || !same {
				return errors.Join(err, changed)
			}
			changes.add(prototypes[i], space.Vector(e), 1)
			return nil
		})
		if err == nil && count != len(prototypes) {
			err = changed
		}
		if err == nil {
			err = v.exec(`UPDATE inventory SET space = ?; UPDATE prototypes SET count = 0, sum = x'', framenet = ''; DELETE FROM vectors`, toJSON(space))
		}
		if err != nil {
			return err
		}

		now, err := v.adjust(changes)
		if err != nil {
			return err
		}
		vectors := v.inserter("vectors")
		err = targets.Each(ctx, func(i int, e shard.Example) error {
			vector := space.Vector(e)
			return errors.Join(vectors.add(i+1, []byte(vector)), v.exec(`UPDATE examples SET typicality = ? WHERE id = ?`, now.typicality(prototypes[i], vector), i+1))
		})
		return errors.Join(err, vectors.flush())
	})
}

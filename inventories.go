package evoke

import (
	"cmp"
	"context"

	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/frames/shard"
)

// The jobs on inventories that need a model, besides Induce.

// BuildInventory makes one from labelled targets. Each lexical unit is the mean of its targets' vectors.
func (e *Engine) BuildInventory(ctx context.Context, input Corpus, progress Progress, output Output) error {
	if err := inventory.CheckFree(output.Path, output.Replace); err != nil {
		return err
	}
	space := e.defaultSpace()
	return e.withExamples(ctx, input.withLabels(true), space.Recipe(), output.Path, progress, func(examples *shard.Set) error {
		verbs, gold, err := labelled(ctx, examples)
		if err != nil {
			return err
		}
		c := frames.FromLabels(verbs, gold)
		units := c.Units(verbs, frames.Names{})
		for i, u := range c.UnitOf {
			units[u].Frame = gold[i]
		}
		progress.report("writing", 0, 0)
		return inventory.Create(ctx, output.Path, output.Replace, inventory.Contents{Examples: examples, Space: space, Units: units, UnitOf: c.UnitOf})
	})
}

// CheckAddition finds out, before a background job, whether AddToInventory could change an inventory.
func (e *Engine) CheckAddition(inv *inventory.Inventory) (inventory.Summary, error) {
	summary, err := inv.Summary()
	return summary, cmp.Or(err, inv.CheckWritable(), e.checkSpace(inv.Name, summary.Space))
}

// AddToInventory stores the targets of a corpus in an inventory, as inventory.Add says.
func (e *Engine) AddToInventory(ctx context.Context, inv *inventory.Inventory, input Corpus, progress Progress) (change inventory.Change, err error) {
	summary, err := e.CheckAddition(inv)
	if err != nil {
		return change, err
	}
	settings, recipe := summary.Settings, summary.Space.Recipe()
	if summary.Space.IsMix() {
		settings = frames.Settings{Method: "masked", WordLayer: recipe.WordLayer, MaskLayer: recipe.MaskLayer}
	} else if settings.Method != "analyser" {
		settings = frames.Settings{Method: "analyser"}
	}
	in, err := e.newInducer(Corpus{}, InduceOptions{Settings: settings, Progress: progress})
	if err != nil {
		return change, err
	}
	err = e.withExamples(ctx, input.withLabels(false), recipe, inv.Path(), progress, func(examples *shard.Set) (err error) {
		change, err = inv.Add(ctx, examples, summary.Space, func(indices []int, taken frames.Names) ([]frames.Unit, []int, error) {
			return in.group(ctx, examples, indices, taken)
		})
		return err
	})
	return change, err
}

// Reembed makes an inventory's vectors again, as this engine would for a new one. Its frames and corrections stay.
func (e *Engine) Reembed(ctx context.Context, inv *inventory.Inventory, progress Progress) error {
	if err := inv.CheckWritable(); err != nil {
		return err
	}
	entries, bytes, err := inv.Targets()
	if err != nil {
		return err
	}
	space := e.defaultSpace()
	return e.withExamples(ctx, Corpus{Entries: entries, Bytes: bytes}, space.Recipe(), inv.Path(), progress, func(examples *shard.Set) error {
		progress.report("writing", 0, 0)
		return inv.Reembed(ctx, examples, space)
	})
}

// defaultSpace is the analyser's, unless the user has chosen another encoder, perhaps for another language.
func (e *Engine) defaultSpace() inventory.Space {
	if e.model.IsDefault() {
		return inventory.Space{Model: e.info.Analyser}
	}
	return inventory.SpaceOf(shard.Recipe{Encoder: e.model.Identity, WordLayer: e.info.DefaultLayer, MaskLayer: e.info.DefaultLayer})
}

package server

import (
	"context"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// The routes that read an inventory.

type windowParams struct {
	Offset int  `query:"offset" minimum:"0"`
	Limit  *int `query:"limit"  minimum:"0" doc:"The default is all."`
}

func window[T any](all []T, p windowParams) []T {
	return inventory.Window(all, p.Offset, or(p.Limit, len(all)))
}

type framesParams struct {
	InventoryParam
	Search string `query:"search" doc:"Part of a name, a verb or a FrameNet frame."`
	Lemma  string `query:"lemma"  doc:"Only the frames that have this verb."`
	New    bool   `query:"new"    doc:"Only those that FrameNet lacks."`
	Sort   string `query:"sort"   enum:"largest,smallest,name,verbs,newest,match" doc:"The default is largest. With match, frames that have the search as their name or as a verb come first."`
	Near   string `query:"near"   doc:"In place of sort, a frame's id or name: those most like it come first."`
	windowParams
}

type framesReply struct {
	Total  int               `json:"total" doc:"Before offset and limit."`
	Frames []inventory.Frame `json:"frames"`
}

func listFrames(_ context.Context, inv *inventory.Inventory, p framesParams, _ *none) (framesReply, error) {
	all, err := inv.Frames(inventory.Filter{Lemma: p.Lemma, Search: p.Search, New: p.New, Sort: p.Sort, Near: corpus.NewID(p.Near)})
	return framesReply{len(all), window(all, p.windowParams)}, err
}

type examplesParams struct {
	InventoryParam
	Frame  string `path:"frame"   doc:"An id or a name."`
	Lemma  string `query:"lemma"  doc:"Only this verb's examples and arguments."`
	Sort   string `query:"sort"   enum:"typical,atypical,source,left,right" doc:"Of the examples. The default is typical; the last two go by the words beside the verb."`
	Offset int    `query:"offset" minimum:"0" doc:"Into the examples."`
	Limit  *int   `query:"limit"  minimum:"0" maximum:"10000" doc:"The default is 20."`
}

func (p examplesParams) page() (inventory.Page, error) {
	const usual, most = 20, 10_000
	if or(p.Limit, usual) > most {
		return inventory.Page{}, fault.Invalid("limit", "must be at most %d", most)
	}
	return inventory.Page{Lemma: p.Lemma, Sort: p.Sort, Offset: p.Offset, Limit: or(p.Limit, usual)}, nil
}

func listExamples(_ context.Context, inv *inventory.Inventory, p examplesParams, _ *none) (inventory.Concordance, error) {
	page, err := p.page()
	if err != nil {
		return inventory.Concordance{}, err
	}
	return inv.Examples(corpus.NewID(p.Frame), page)
}

type frameParams struct {
	examplesParams
	Sample int `query:"sample" minimum:"0" doc:"Count the arguments in about so many examples at most, which is quicker. The default is all."`
}

func showFrame(_ context.Context, inv *inventory.Inventory, p frameParams, _ *none) (inventory.Detail, error) {
	page, err := p.page()
	if err != nil {
		return inventory.Detail{}, err
	}
	page.Sample = p.Sample
	return inv.Show(corpus.NewID(p.Frame), page)
}

type verbsParams struct {
	InventoryParam
	Search string `query:"search" doc:"Part of a lemma."`
	Sort   string `query:"sort"   enum:"count,frames,lemma" doc:"The default is count. A verb that is the whole search comes first."`
	windowParams
}

type verbsReply struct {
	Total int                   `json:"total" doc:"Before offset and limit."`
	Verbs []inventory.VerbCount `json:"verbs"`
}

func listVerbs(_ context.Context, inv *inventory.Inventory, p verbsParams, _ *none) (verbsReply, error) {
	all, err := inv.Verbs(p.Search, p.Sort)
	return verbsReply{len(all), window(all, p.windowParams)}, err
}

type verbParams struct {
	InventoryParam
	Lemma string `path:"lemma"`
}

func divideVerb(_ context.Context, inv *inventory.Inventory, p verbParams, _ *none) (inventory.Division, error) {
	const examples = 3
	return inv.Divide(p.Lemma, examples)
}

type mapReply struct {
	Frames []inventory.Mapped `json:"frames" doc:"Those that have a verb, the largest first."`
}

func (s *Server) mapFrames(ctx context.Context, p InventoryParam, _ *none) (mapReply, error) {
	mapped, err := s.Inventories.Map(ctx, p.Inventory)
	return mapReply{mapped}, err
}

package server

import (
	"context"
	"errors"

	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/internal/fault"
)

const inventoryPath = "/v1/inventories/{inventory}"

func (s *Server) addInventoryRoutes() {
	get(s, "/v1/inventories", "List the inventories", s.listInventories)
	post(s, "/v1/inventories", "Start building an inventory", s.buildInventory)
	handle(s, "GET "+inventoryPath, "Describe an inventory", onInventory(s, summarise))
	handle(s, "DELETE "+inventoryPath, "Remove an inventory, for good", s.removeInventory)
	handle(s, "GET "+inventoryPath+"/frames", "List, search and sort the frames", onInventory(s, listFrames))
	handle(s, "GET "+inventoryPath+"/frames/{frame}", "A frame with its arguments and examples", onInventory(s, showFrame))
	handle(s, "GET "+inventoryPath+"/frames/{frame}/examples", "A concordance of a frame", onInventory(s, listExamples))
	handle(s, "GET "+inventoryPath+"/verbs", "List, search and sort the verbs", onInventory(s, listVerbs))
	handle(s, "GET "+inventoryPath+"/verbs/{lemma}", "How a verb divides among frames", onInventory(s, divideVerb))
	handle(s, "GET "+inventoryPath+"/map", "The frames on a t-SNE map", s.mapFrames)
	handle(s, "GET "+inventoryPath+"/export", "Export the frames, with t-SNE coordinates", onInventory(s, s.export))
	handle(s, "GET "+inventoryPath+"/history", "List the corrections", onInventory(s, history))

	handle(s, "POST "+inventoryPath+"/rename", "Rename a frame", onInventory(s, correct[inventory.Rename]))
	handle(s, "POST "+inventoryPath+"/define", "Set a frame's definition", onInventory(s, correct[inventory.Define]))
	handle(s, "POST "+inventoryPath+"/merge", "Merge frames", onInventory(s, correct[inventory.Merge]))
	handle(s, "POST "+inventoryPath+"/split", "Split a frame", onInventory(s, correct[inventory.Split]))
	handle(s, "POST "+inventoryPath+"/delete", "Delete frames", onInventory(s, correct[inventory.Delete]))
	handle(s, "POST "+inventoryPath+"/move", "Move a lexical unit or an example", onInventory(s, correct[inventory.Move]))
	handle(s, "POST "+inventoryPath+"/undo", "Take back the last correction", onInventory(s, undo))
	handle(s, "POST "+inventoryPath+"/add", "Start adding documents or targets", s.addToInventory)
	handle(s, "POST "+inventoryPath+"/reembed", "Start making the vectors again, with this server's model", s.reembed)

	get(s, "/v1/jobs", "List the background jobs", s.listJobs)
	handle(s, "GET /v1/jobs/{job}", "A job's state and progress", s.showJob)
	handle(s, "DELETE /v1/jobs/{job}", "Cancel a job", s.cancelJob)
}

// InventoryParam is that of every route on one inventory.
type InventoryParam struct {
	Inventory string `path:"inventory"`
}

func (p InventoryParam) inventoryName() string { return p.Inventory }

// onInventory opens the inventory for one call of a handler.
func onInventory[Params interface{ inventoryName() string }, Request, Reply any](
	s *Server, handler func(context.Context, *inventory.Inventory, Params, *Request) (Reply, error),
) func(context.Context, Params, *Request) (Reply, error) {
	return func(ctx context.Context, params Params, request *Request) (reply Reply, err error) {
		err = s.Inventories.Use(params.inventoryName(), func(inv *inventory.Inventory) (err error) {
			reply, err = handler(ctx, inv, params, request)
			return err
		})
		return reply, err
	}
}

type inventoriesReply struct {
	Inventories []inventory.Summary `json:"inventories"`
	Unreadable  []string            `json:"unreadable,omitzero" doc:"Why some files of the folder are not among them."`
	WhyReadOnly string              `json:"why_read_only,omitzero"`
	ReadOnly    bool                `json:"read_only"           doc:"None can be built."`
}

func (s *Server) listInventories(context.Context) (*inventoriesReply, error) {
	reply := &inventoriesReply{}
	if err := s.Inventories.CheckWritable(); err != nil {
		reply.ReadOnly, reply.WhyReadOnly = true, err.Error()
	}
	names, err := s.Inventories.Names()
	for i := 0; i < len(names) && err == nil; i++ {
		err = s.Inventories.Use(names[i], func(inv *inventory.Inventory) error {
			summary, err := inv.Summary()
			if err == nil {
				reply.Inventories = append(reply.Inventories, summary)
			}
			return err
		})
		if bad, ok := errors.AsType[*fault.Error](err); ok {
			reply.Unreadable, err = append(reply.Unreadable, bad.Reason), nil
		}
	}
	return reply, err
}

func summarise(_ context.Context, inv *inventory.Inventory, _ InventoryParam, _ *none) (inventory.Summary, error) {
	return inv.Summary()
}

type removedReply struct {
	Removed string `json:"removed"`
}

func (s *Server) removeInventory(_ context.Context, p InventoryParam, _ *none) (removedReply, error) {
	if err := s.jobs.checkIdle(p.Inventory); err != nil {
		return removedReply{}, err
	}
	return removedReply{p.Inventory}, s.Inventories.Remove(p.Inventory)
}

type historyReply struct {
	Corrections []inventory.Change `json:"corrections" doc:"The first first."`
}

func history(_ context.Context, inv *inventory.Inventory, _ InventoryParam, _ *none) (historyReply, error) {
	changes, err := inv.History()
	return historyReply{changes}, err
}

func correct[C inventory.Correction](_ context.Context, inv *inventory.Inventory, _ InventoryParam, correction *C) (inventory.Change, error) {
	return inv.Correct(*correction)
}

func undo(_ context.Context, inv *inventory.Inventory, _ InventoryParam, _ *none) (inventory.Change, error) {
	return inv.Undo()
}

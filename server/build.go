package server

import (
	"cmp"
	"context"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/internal/fault"
)

// The routes that start a job. Each refuses at once whatever it can know to be wrong.

type buildRequest struct {
	Name string `json:"name" doc:"Up to 50 letters, digits, spaces and any of _.-"`
	JobInput
	Labelled bool `json:"labelled,omitzero" doc:"Take each target's frame as it is given, in place of inducing frames."`
	frames.Settings
}

func (s *Server) buildInventory(_ context.Context, request *buildRequest) (started, error) {
	path, err := s.Inventories.NewPath(request.Name)
	if err != nil {
		return started{}, err
	}
	if request.Labelled && (len(request.Targets)+len(request.Files) == 0 || request.Settings != frames.Settings{}) {
		return started{}, fault.Invalid("labelled", "needs targets, and no setting of induction")
	}
	input, err := request.read()
	if err == nil && request.Labelled {
		err = input.CheckLabels(true)
	} else if err == nil {
		err = s.engine.CheckInduction(input, request.Settings)
	}
	if err != nil {
		return started{}, err
	}
	settings, labelled, output := request.Settings, request.Labelled, evoke.Output{Path: path}
	return s.jobs.start("build", request.Name, func(ctx context.Context, progress evoke.Progress) (string, error) {
		if labelled {
			return "", s.engine.BuildInventory(ctx, input, progress, output)
		}
		_, err := s.engine.Induce(ctx, input, evoke.InduceOptions{Settings: settings, Progress: progress}, output)
		return "", err
	})
}

func (s *Server) addToInventory(_ context.Context, p InventoryParam, request *JobInput) (started, error) {
	input, err := request.read()
	if err != nil {
		return started{}, err
	}
	err = s.Inventories.Use(p.Inventory, func(inv *inventory.Inventory) error {
		_, err := s.engine.CheckAddition(inv)
		return cmp.Or(err, input.CheckLabels(false))
	})
	if err != nil {
		return started{}, err
	}
	return s.jobs.start("add", p.Inventory, func(ctx context.Context, progress evoke.Progress) (string, error) {
		var change inventory.Change
		err := s.Inventories.Use(p.Inventory, func(inv *inventory.Inventory) (err error) {
			change, err = s.engine.AddToInventory(ctx, inv, input, progress)
			return err
		})
		return change.Description, err
	})
}

func (s *Server) reembed(_ context.Context, p InventoryParam, _ *none) (started, error) {
	if err := s.Inventories.Use(p.Inventory, (*inventory.Inventory).CheckWritable); err != nil {
		return started{}, err
	}
	return s.jobs.start("reembed", p.Inventory, func(ctx context.Context, progress evoke.Progress) (string, error) {
		return "", s.Inventories.Use(p.Inventory, func(inv *inventory.Inventory) error { return s.engine.Reembed(ctx, inv, progress) })
	})
}

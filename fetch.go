package evoke

import (
	"context"

	"github.com/evoke-nlp/evoke/models"
	"github.com/evoke-nlp/evoke/models/hub"
)

// Fetch puts the encoder and the analyser's base in the cache and checks them, so that Open needs no
// network. Unlike Open, it follows a branch that has moved.
func Fetch(ctx context.Context, options Options) (fetched []models.Source, err error) {
	for _, name := range []string{options.Model, models.DefaultID} {
		model, err := options.open(ctx, name, true)
		if err != nil {
			return nil, err
		}
		fetched = append(fetched, model.Source)
		if err := model.Close(); err != nil || model.IsDefault() {
			return fetched, err
		}
	}
	return fetched, nil
}

func (o Options) open(ctx context.Context, model string, refresh bool) (*models.Checkpoint, error) {
	client := hub.FromEnvironment()
	client.Progress = o.OnDownload
	source, err := models.Locate(ctx, model, client, refresh)
	if err != nil {
		return nil, err
	}
	return models.Open(source)
}

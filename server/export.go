package server

import (
	"context"
	"errors"
	"io"
	"mime"
	"os"
	"path"

	"github.com/gofiber/fiber/v2"

	"github.com/evoke-nlp/evoke/frames/inventory"
)

type exportParams struct {
	InventoryParam
	Format   string `query:"format"   enum:"json,csv,units-csv"`
	Examples *int   `query:"examples" minimum:"0" doc:"The most for each frame. The default is all."`
}

// download is a reply that waits in a nameless file, so that a failure gets its status and a slow client costs no memory.
type download struct {
	file *os.File
	name string
}

// exportsAtOnce bounds their memory and time, which the request does not tell.
const exportsAtOnce = 2

func (s *Server) export(ctx context.Context, inv *inventory.Inventory, p exportParams, _ *none) (download, error) {
	if err := s.exports.Acquire(ctx, 1); err != nil {
		return download{}, err
	}
	defer s.exports.Release(1)
	file, err := os.CreateTemp("", "evoke-export-")
	if err != nil {
		return download{}, err
	}
	if err = os.Remove(file.Name()); err == nil {
		err = inv.Export(ctx, file, inventory.ExportOptions{Format: p.Format, Examples: p.Examples})
	}
	if err != nil {
		return download{}, errors.Join(err, file.Close())
	}
	suffix := map[string]string{"": ".json", "json": ".json", "csv": ".csv", "units-csv": "-units.csv"}[p.Format]
	return download{file, inv.Name + suffix}, nil
}

func (d download) send(c *fiber.Ctx) error {
	size, err := d.file.Seek(0, io.SeekCurrent)
	if err == nil {
		_, err = d.file.Seek(0, io.SeekStart)
	}
	if err != nil {
		return errors.Join(err, d.file.Close())
	}
	c.Type(path.Ext(d.name), "utf-8").Set(fiber.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": d.name}))
	return c.SendStream(d.file, int(size)) // which closes it
}

package server

import (
	"embed"
	"io/fs"
	"path"

	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/middleware/etag"
)

//go:embed page
var pageFiles embed.FS

// pagePolicy lets the page load its own files and call its own server. It cannot be framed, or turn a string into markup.
const pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// addPage comes before the key is required: the page holds no data, and is where a user types the key.
func (s *Server) addPage() {
	s.app.Get("/", etag.New(), func(c *fiber.Ctx) error { return sendPageFile(c, "page/index.html") })
	s.app.Get("/page/*", etag.New(), func(c *fiber.Ctx) error { return sendPageFile(c, "page/"+c.Params("*")) })
}

func sendPageFile(c *fiber.Ctx, name string) error {
	content, err := fs.ReadFile(pageFiles, name)
	if err != nil {
		return fiber.ErrNotFound
	}
	c.Set(fiber.HeaderContentSecurityPolicy, pagePolicy)
	c.Set(fiber.HeaderCacheControl, "no-cache") // so that an upgrade never mixes old modules with new
	return c.Type(path.Ext(name), "utf-8").Send(content)
}

package server

import (
	_ "embed"

	"github.com/gofiber/fiber/v2"
)

//go:embed page/index.html
var indexPage []byte

// addPage comes before the key is required: the page holds no data, and is where a user types the key.
func (s *Server) addPage() {
	s.app.Get("/", func(c *fiber.Ctx) error { return c.Type("html").Send(indexPage) })
}

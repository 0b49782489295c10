package server

import (
	"path"
	"reflect"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gofiber/fiber/v2"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/syntax/pattern"
)

// huma only writes the document, from the types that the routes use. Its request handling would
// decode each body twice, and lets invalid UTF-8 through.
func newOpenAPI() *huma.OpenAPI {
	schemas := huma.NewMapRegistry("#/components/schemas/", huma.DefaultSchemaNamer)
	schemas.RegisterTypeAlias(reflect.TypeFor[corpus.ID](), reflect.TypeFor[idSchema]())
	return &huma.OpenAPI{
		OpenAPI:    "3.1.0",
		Info:       &huma.Info{Title: "evoke", Version: evoke.Version()},
		Components: &huma.Components{Schemas: schemas},
	}
}

func init() { huma.DefaultArrayNullable = false }

// document adds a route. request is nil if the route takes no body.
func document(api *huma.OpenAPI, method, route, summary string, request, reply reflect.Type) {
	content := func(t reflect.Type) map[string]*huma.MediaType {
		return map[string]*huma.MediaType{fiber.MIMEApplicationJSON: {Schema: api.Components.Schemas.Schema(t, true, "")}}
	}
	operation := &huma.Operation{
		Method: method, Path: route, OperationID: path.Base(route), Summary: summary,
		Responses: map[string]*huma.Response{
			"200":     {Description: "The result", Content: content(reply)},
			"default": {Description: "An error", Content: content(reflect.TypeFor[errorReply]())},
		},
	}
	if request != nil {
		operation.RequestBody = &huma.RequestBody{Required: true, Content: content(request)}
		operation.Parameters = []*huma.Param{{
			Name: timeoutHeader, In: "header", Description: "Seconds after which to give up the work.",
			Schema: &huma.Schema{Type: huma.TypeNumber, ExclusiveMinimum: new(0.0)},
		}}
	}
	api.AddOperation(operation)
}

// The types with their own JSON need their own schemas.

type idSchema struct{}

func (idSchema) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{{Type: huma.TypeString}, {Type: huma.TypeNumber}}}
}

func (ignored) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Description: "Part of a labelled row. Ignored."}
}

func (texts) Schema(huma.Registry) *huma.Schema {
	text := &huma.Schema{Type: huma.TypeString, MinLength: new(1)}
	return &huma.Schema{OneOf: []*huma.Schema{text, {Type: huma.TypeArray, Items: text, MinItems: new(1)}}}
}

func (patterns) Schema(registry huma.Registry) *huma.Schema {
	return registry.Schema(reflect.TypeFor[[][]pattern.Node](), true, "")
}

func (vector) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{
		{Type: huma.TypeArray, Items: &huma.Schema{Type: huma.TypeNumber}},
		{Type: huma.TypeString, ContentEncoding: "base64", Description: "Little-endian float32 or float16."},
	}}
}

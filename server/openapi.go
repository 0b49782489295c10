package server

import (
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gofiber/fiber/v2"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/syntax/pattern"
)

// huma only writes the document, from the types that the routes use. Its request handling would
// decode each body twice, and lets invalid UTF-8 through.
func newOpenAPI() *huma.OpenAPI {
	schemas := huma.NewMapRegistry("#/components/schemas/", nameSchema)
	schemas.RegisterTypeAlias(reflect.TypeFor[corpus.ID](), reflect.TypeFor[idSchema]())
	return &huma.OpenAPI{
		OpenAPI:    "3.1.0",
		Info:       &huma.Info{Title: "evoke", Version: evoke.Version()},
		Components: &huma.Components{Schemas: schemas},
	}
}

func init() { huma.DefaultArrayNullable = false }

// document adds a route. Its params and its request may be none.
func document(api *huma.OpenAPI, method, route, summary string, params, request, reply reflect.Type) {
	schemas := api.Components.Schemas
	content := func(t reflect.Type) map[string]*huma.MediaType {
		return map[string]*huma.MediaType{fiber.MIMEApplicationJSON: {Schema: schemas.Schema(t, true, "")}}
	}
	operation := &huma.Operation{
		Method: method, Path: route, OperationID: huma.GenerateOperationID(method, strings.TrimPrefix(route, "/v1"), none{}), Summary: summary,
		Responses: map[string]*huma.Response{"default": {Description: "An error", Content: content(reflect.TypeFor[errorReply]())}},
	}
	switch reply {
	case reflect.TypeFor[started]():
		operation.Responses["202"] = &huma.Response{Description: "The job", Content: content(reflect.TypeFor[jobStatus]())}
	case reflect.TypeFor[download]():
		operation.Responses["200"] = &huma.Response{Description: "A file", Content: map[string]*huma.MediaType{fiber.MIMEApplicationJSON: {}, "text/csv": {}}}
	default:
		operation.Responses["200"] = &huma.Response{Description: "The result", Content: content(reply)}
	}

	for _, p := range paramsOf(params) {
		schema := huma.SchemaFromField(schemas, p.StructField, "")
		schema.Nullable = false
		operation.Parameters = append(operation.Parameters, &huma.Param{Name: p.name, In: p.in, Required: p.in == "path", Schema: schema})
	}
	if request != reflect.TypeFor[none]() {
		operation.RequestBody = &huma.RequestBody{Required: true, Content: content(request)}
		operation.Parameters = append(operation.Parameters, &huma.Param{
			Name: timeoutHeader, In: "header", Description: "Seconds after which to give up the work.",
			Schema: &huma.Schema{Type: huma.TypeNumber, ExclusiveMinimum: new(0.0)},
		})
	}
	api.AddOperation(operation)
}

// nameSchema keeps an inventory's frame apart from an induction's.
func nameSchema(t reflect.Type, hint string) string {
	if t == reflect.TypeFor[inventory.Frame]() {
		return "InventoryFrame"
	}
	return huma.DefaultSchemaNamer(t, hint)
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

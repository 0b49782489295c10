package server

import (
	"net/url"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gofiber/fiber/v2"

	"github.com/evoke-nlp/evoke/internal/fault"
)

// param is a field of a route's parameters: a string, a bool, or an int or *int from 0 up, tagged `path` or `query`.
type param struct {
	reflect.StructField
	name, in string
}

func paramsOf(t reflect.Type) (params []param) {
	for _, field := range reflect.VisibleFields(t) {
		for _, in := range []string{"path", "query"} {
			if name := field.Tag.Get(in); name != "" {
				params = append(params, param{field, name, in})
			}
		}
	}
	return params
}

// readParams copies, so nothing in into points into Fiber's buffers. Like a body, a query may have no unknown field.
func readParams(c *fiber.Ctx, into any) error {
	if _, isNone := into.(*none); isNone {
		return nil // OpenAI's clients may add an api-version
	}
	query, err := url.ParseQuery(string(c.Request().URI().QueryString()))
	if err != nil {
		return fault.Invalid("", "the query is malformed")
	}
	value := reflect.ValueOf(into).Elem()
	for _, p := range paramsOf(value.Type()) {
		text, given := query.Get(p.name), query.Has(p.name)
		if p.in == "query" {
			query.Del(p.name)
		} else if text, err = url.PathUnescape(strings.Clone(c.Params(p.name))); err != nil {
			return fault.Invalid(p.name, "is not escaped properly")
		}
		if given || p.in == "path" {
			if err := p.set(value.FieldByIndex(p.Index), text); err != nil {
				return err
			}
		}
	}
	for name := range query {
		return fault.Invalid("", "%.100q is not a known parameter", name)
	}
	return nil
}

func (p param) set(field reflect.Value, text string) error {
	if field.Kind() == reflect.Pointer {
		field.Set(reflect.New(field.Type().Elem()))
		field = field.Elem()
	}
	switch field.Kind() {
	case reflect.Bool:
		if text != "true" && text != "false" {
			return fault.Invalid(p.name, "must be true or false")
		}
		field.SetBool(text == "true")
	case reflect.Int:
		n, err := strconv.ParseUint(text, 10, 31)
		if err != nil {
			return fault.Invalid(p.name, "must be an integer from 0 up")
		}
		field.SetInt(int64(n))
	default:
		if !utf8.ValidString(text) {
			return fault.Invalid(p.name, "is not valid UTF-8")
		}
		field.SetString(text)
	}
	return nil
}

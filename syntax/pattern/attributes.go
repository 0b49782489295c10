package pattern

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxRegexBytes bounds the cost of testing a word.
const maxRegexBytes = 1000

type test func(t *Tree, word int) bool

var texts = map[string]func(t *Tree, word int) string{
	"ORTH":  func(t *Tree, i int) string { return t.Sentence[i].Form },
	"TEXT":  func(t *Tree, i int) string { return t.Sentence[i].Form },
	"LOWER": func(t *Tree, i int) string { return t.lower[i] },
	"LEMMA": func(t *Tree, i int) string { return t.Sentence[i].Lemma },
	"POS":   func(t *Tree, i int) string { return t.Sentence[i].UPOS },
	"TAG":   func(t *Tree, i int) string { return t.Sentence[i].XPOS },
	"MORPH": func(t *Tree, i int) string { return t.Sentence[i].Features },
	"DEP":   func(t *Tree, i int) string { return t.Sentence[i].Label },
}

var flags = map[string]test{
	"IS_ALPHA":      spelled(`^\pL+$`),
	"IS_DIGIT":      spelled(`^\p{Nd}+$`),
	"IS_PUNCT":      spelled(`^\pP+$`),
	"IS_LOWER":      spelled(`^[^\p{Lu}]*\p{Ll}[^\p{Lu}]*$`),
	"IS_UPPER":      spelled(`^[^\p{Ll}]*\p{Lu}[^\p{Ll}]*$`),
	"IS_TITLE":      spelled(`^[^\p{Lu}\p{Ll}]*(\p{Lu}\p{Ll}*([^\p{Lu}\p{Ll}]+|$))+$`),
	"IS_SENT_START": func(_ *Tree, i int) bool { return i == 0 },
}

func spelled(expression string) test {
	compiled := regexp.MustCompile(expression)
	return func(t *Tree, i int) bool { return compiled.MatchString(t.Sentence[i].Form) }
}

func compileAttributes(attributes map[string]any) (tests []test, err error) {
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		more, err := compileAttribute(strings.ToUpper(name), attributes[name])
		if err != nil {
			return nil, fmt.Errorf("%.40s: %w", name, err)
		}
		tests = append(tests, more...)
	}
	return tests, nil
}

func compileAttribute(name string, value any) (tests []test, err error) {
	if flag, ok := flags[name]; ok {
		want, ok := value.(bool)
		if !ok {
			return nil, errors.New("must be true or false")
		}
		return []test{func(t *Tree, i int) bool { return flag(t, i) == want }}, nil
	}
	if name != "LENGTH" && texts[name] == nil {
		known := slices.Concat(slices.Sorted(maps.Keys(texts)), slices.Sorted(maps.Keys(flags)))
		return nil, fmt.Errorf("is not one of %s, LENGTH", strings.Join(known, ", "))
	}
	conditions, ok := value.(map[string]any)
	if !ok {
		conditions = map[string]any{"IN": []any{value}}
	}
	for _, key := range slices.Sorted(maps.Keys(conditions)) {
		compile := compileText
		if name == "LENGTH" {
			compile = compileLength
		}
		test, err := compile(name, strings.ToUpper(key), conditions[key])
		if err != nil {
			return nil, err
		}
		tests = append(tests, test)
	}
	return tests, nil
}

func compileText(name, condition string, argument any) (test, error) {
	read := texts[name]
	if condition == "REGEX" {
		source, ok := argument.(string)
		if !ok || len(source) > maxRegexBytes {
			return nil, fmt.Errorf("REGEX must be a string of at most %d bytes", maxRegexBytes)
		}
		expression, err := regexp.Compile(source)
		return func(t *Tree, i int) bool { return expression.MatchString(read(t, i)) }, err
	}

	values, ok := listOf[string](argument)
	if !ok {
		return nil, errors.New("must be a string, or have IN, NOT_IN, IS_SUBSET, IS_SUPERSET or INTERSECTS with a list of strings, or REGEX")
	}
	set := map[string]bool{}
	for _, value := range values {
		set[canonical(name, value)] = true
	}
	// How many of a word's values are in the set, and how many it has. Only MORPH has other than one.
	shared := func(t *Tree, i int) (in, total int) {
		parts := []string{read(t, i)}
		if name == "MORPH" {
			parts = strings.FieldsFunc(parts[0], func(r rune) bool { return r == '|' })
		}
		for _, part := range parts {
			if set[part] {
				in++
			}
		}
		return in, len(parts)
	}
	switch condition {
	case "IN", "NOT_IN":
		want := condition == "IN"
		return func(t *Tree, i int) bool { return set[read(t, i)] == want }, nil
	case "IS_SUBSET":
		return func(t *Tree, i int) bool { in, total := shared(t, i); return in == total }, nil
	case "IS_SUPERSET":
		return func(t *Tree, i int) bool { in, _ := shared(t, i); return in == len(set) }, nil
	case "INTERSECTS":
		return func(t *Tree, i int) bool { in, _ := shared(t, i); return in > 0 }, nil
	}
	return nil, fmt.Errorf("%.40q is not a condition", condition)
}

// canonical spells a value as Universal Dependencies does.
func canonical(name, value string) string {
	switch {
	case name == "DEP" && value == "ROOT":
		return "root"
	case name == "MORPH":
		features := strings.Split(value, "|")
		slices.SortFunc(features, func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })
		return strings.Join(features, "|")
	}
	return value
}

var comparisons = map[string]func(a, b float64) bool{
	"==": func(a, b float64) bool { return a == b }, "!=": func(a, b float64) bool { return a != b },
	">=": func(a, b float64) bool { return a >= b }, "<=": func(a, b float64) bool { return a <= b },
	">": func(a, b float64) bool { return a > b }, "<": func(a, b float64) bool { return a < b },
}

func compileLength(_, condition string, argument any) (test, error) {
	length := func(t *Tree, i int) float64 { return float64(utf8.RuneCountInString(t.Sentence[i].Form)) }
	if bound, ok := argument.(float64); ok && comparisons[condition] != nil {
		return func(t *Tree, i int) bool { return comparisons[condition](length(t, i), bound) }, nil
	}
	if lengths, ok := listOf[float64](argument); ok && (condition == "IN" || condition == "NOT_IN") {
		slices.Sort(lengths)
		return func(t *Tree, i int) bool {
			_, found := slices.BinarySearch(lengths, length(t, i))
			return found == (condition == "IN")
		}, nil
	}
	return nil, errors.New("must be a number, or have a comparison such as >= with a number, or IN or NOT_IN with a list of numbers")
}

func listOf[T any](value any) (list []T, ok bool) {
	items, ok := value.([]any)
	list = make([]T, len(items))
	for i := 0; ok && i < len(items); i++ {
		list[i], ok = items[i].(T)
	}
	return list, ok
}

package pattern

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	lineHead      = regexp.MustCompile(`^\s*(?:(\w+)\s+([?!]?)([<>.;$]\S*)\s+)?(\w+)(\s.*|)$`)
	lineAttribute = regexp.MustCompile(`^(\w+)(=|!=|~)(\S+)$`)
)

// ParseLine reads a node in a notation for people: "V1", or "V1 > V2 dep=advcl|csubj pos!=NOUN tag~^V".
// A ? or ! before the operator is the node's quantifier.
func ParseLine(line string) (Node, error) {
	parts := lineHead.FindStringSubmatch(line)
	if parts == nil {
		return Node{}, fmt.Errorf("expected a node such as V1 > V2 dep=advcl, not %q", line)
	}
	n := Node{Left: parts[1], Quantifier: parts[2], Operator: parts[3], Name: parts[4], Attributes: map[string]any{}}
	for field := range strings.FieldsSeq(parts[5]) {
		parts := lineAttribute.FindStringSubmatch(field)
		if parts == nil || n.Attributes[parts[1]] != nil {
			return Node{}, fmt.Errorf("expected each attribute once, as in dep=advcl|csubj, dep!=obj or tag~^V, not %q", field)
		}
		var values []any
		for value := range strings.SplitSeq(parts[3], "|") {
			values = append(values, value)
		}
		n.Attributes[parts[1]] = map[string]map[string]any{"=": {"IN": values}, "!=": {"NOT_IN": values}, "~": {"REGEX": parts[3]}}[parts[2]]
	}
	return n, nil
}

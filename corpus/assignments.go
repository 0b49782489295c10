package corpus

import (
	"fmt"

	"github.com/evoke-nlp/evoke/internal/fault"
)

// ReadAssignments reads JSON Lines of {"id", "frame"}, in any order, and returns the frame of each target.
// Targets that share an id take its lines in turn.
func (r Reader) ReadAssignments(path string, input *Targets) ([]string, error) {
	unassigned := map[string][]int{}
	for i, target := range input.Targets {
		unassigned[target.ID.text] = append(unassigned[target.ID.text], i)
	}
	type assignment struct {
		ID    ID `json:"id"`
		Frame ID `json:"frame"` // other programs number their clusters
	}
	frames := make([]string, len(input.Targets))
	r.TextColumn = "" // these have no text
	err := ReadJSONLines(r, path, func(a assignment, _ Place) error {
		targets := unassigned[a.ID.text]
		if len(targets) == 0 {
			return fault.Invalid("id", "%q is no target's, or has come before", a.ID.text)
		}
		if a.Frame.text == "" {
			return fault.Invalid("frame", "is missing")
		}
		frames[targets[0]], unassigned[a.ID.text] = a.Frame.text, targets[1:]
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i, frame := range frames {
		if frame == "" {
			return nil, fmt.Errorf("%s: %s has no frame for this target", input.Places[i], path)
		}
	}
	return frames, nil
}

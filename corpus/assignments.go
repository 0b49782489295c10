package corpus

import (
	"fmt"

	"github.com/evoke-nlp/evoke/internal/fault"
)

// ReadAssignments reads JSON Lines of {"id", "frame"}, in any order, and returns the frame of each target.
// Targets that share an id take its lines in turn.
func (r Reader) ReadAssignments(path string, targets []Entry) ([]string, error) {
	unassigned := map[string][]int{}
	for i, target := range targets {
		unassigned[target.ID.text] = append(unassigned[target.ID.text], i)
	}
	type assignment struct {
		ID    ID `json:"id"`
		Frame ID `json:"frame"` // other programs number their clusters
	}
	frames := make([]string, len(targets))
	r.TextColumn = "" // these have no text
	err := ReadJSONLines(r, path, func(a assignment, _ Place) error {
		waiting := unassigned[a.ID.text]
		if len(waiting) == 0 {
			return fault.Invalid("id", "%q is no target's, or has come before", a.ID.text)
		}
		if a.Frame.text == "" {
			return fault.Invalid("frame", "is missing")
		}
		frames[waiting[0]], unassigned[a.ID.text] = a.Frame.text, waiting[1:]
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i, frame := range frames {
		if frame == "" {
			return nil, fmt.Errorf("%s: %s has no frame for this target", targets[i].Place, path)
		}
	}
	return frames, nil
}

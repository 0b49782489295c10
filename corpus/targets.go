package corpus

import (
	"fmt"
	"strings"
)

// Targets is the content of some files of targets. Its slices are in step.
type Targets struct {
	Targets []Target // each with an ID
	Gold    []string // frames; empty where a row has none
	Places  []Place
}

// ReadTargets reads JSON Lines of targets, and checks each.
func (r Reader) ReadTargets(paths ...string) (*Targets, error) {
	all := &Targets{}
	for _, path := range paths {
		if err := ReadJSONLines(r, path, all.add); err != nil {
			return nil, err
		}
	}
	if len(all.Targets) == 0 {
		return nil, fmt.Errorf("no targets in %s", strings.Join(paths, ", "))
	}
	return all, nil
}

func (t *Targets) add(row Row, place Place) error {
	target, err := row.Target()
	if err != nil {
		return err
	}
	if _, err := target.Verb(); err != nil {
		return err
	}
	target.ID = target.ID.Or(len(t.Targets))
	t.Targets, t.Gold, t.Places = append(t.Targets, target), append(t.Gold, row.Frame), append(t.Places, place)
	return nil
}

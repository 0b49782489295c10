package corpus

import "errors"

// Targets is the content of some files of targets. Its slices are in step.
type Targets struct {
	Targets []Target // each with an ID
	Gold    []string // frames; empty where a row has none
	Places  []Place
}

// ReadTargets reads files of targets, and checks each.
func (r Reader) ReadTargets(paths ...string) (*Targets, error) {
	all := &Targets{}
	refuse := func(Document) error { return errors.New(`expected targets, which have "text", "start" and "end"`) }
	if err := eachEntry(r, paths, refuse, all.add); err != nil {
		return nil, err
	}
	if len(all.Targets) == 0 {
		return nil, errNone("targets", paths)
	}
	return all, nil
}

func (t *Targets) add(row Row, place Place) error {
	target, err := row.checked()
	if err != nil {
		return err
	}
	target.ID = target.ID.Or(len(t.Targets))
	t.Targets, t.Gold, t.Places = append(t.Targets, target), append(t.Gold, row.Frame), append(t.Places, place)
	return nil
}

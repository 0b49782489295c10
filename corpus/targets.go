package corpus

import "errors"

// ReadTargets reads files of targets, and checks each. Every entry has an id.
func (r Reader) ReadTargets(paths ...string) (all []Entry, err error) {
	refuse := func(Document) error { return errors.New(`expected targets, which have "text", "start" and "end"`) }
	err = eachEntry(r, paths, refuse, func(row Row, place Place) error {
		entry, err := row.entry(place)
		entry.ID = entry.ID.Or(len(all))
		all = append(all, entry)
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, errNone("targets", paths)
	}
	return all, nil
}

// Labels returns each entry's gold frame, or nothing where it has none.
func Labels(entries []Entry) []string {
	labels := make([]string, len(entries))
	for i, e := range entries {
		labels[i] = e.Label
	}
	return labels
}

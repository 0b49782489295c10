package corpus

import "errors"

// ReadJSONLines calls use for each object of a file or a folder. Fields that T lacks are ignored.
// Any error says where it arose.
func ReadJSONLines[T any](r Reader, path string, use func(T, Place) error) error {
	return r.eachFile([]string{path}, func(f file) error { return eachRow(f, jsonLines, use) })
}

func (f file) eachJSONLine(use func([]byte, Place) error) error {
	use = f.renamingText(use)
	return f.eachLine(func(line []byte, place Place) error {
		if line[0] != '{' {
			return errors.New("expected JSON Lines: one JSON object a line")
		}
		return use(line, place)
	})
}

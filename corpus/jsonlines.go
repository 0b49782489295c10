package corpus

import "errors"

// ReadJSONLines calls use for each object of a file or a folder, which may also have them in a JSON list.
// Fields that T lacks are ignored. Any error says where it arose.
func ReadJSONLines[T any](r Reader, path string, use func(T, Place) error) error {
	return r.eachFile([]string{path}, func(f file) error {
		format, err := f.format()
		if err != nil {
			return err
		}
		if format != jsonValues {
			format = jsonLines
		}
		return eachRow(f, format, use)
	})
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

package corpus

import (
	"fmt"

	"github.com/evoke-nlp/evoke/syntax"
)

// ReadTreebank reads CoNLL-U files.
func (r Reader) ReadTreebank(paths ...string) (documents []syntax.Document, err error) {
	add := func(d syntax.Document) error {
		documents = append(documents, d)
		return checkTreebankDocument(d)
	}
	if err := r.eachFile(paths, func(f file) error { return f.eachTreebankDocument(add) }); err != nil {
		return nil, err
	}
	if len(documents) == 0 {
		return nil, errNone("sentences", paths)
	}
	return documents, nil
}

func (f file) eachTreebankDocument(use func(syntax.Document) error) error {
	parser := syntax.CoNLLUParser{Emit: use}
	if err := f.eachLine(func(line []byte, _ Place) error { return parser.Line(string(line)) }); err != nil {
		return err
	}
	if err := parser.Close(); err != nil {
		return fmt.Errorf("%s: %w", f.name, err)
	}
	return nil
}

func checkTreebankDocument(d syntax.Document) error {
	return CheckDocument("the document that ends here", d.Text)
}

package corpus

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
)

// frameNetUnit is a lexical unit, which the root of a file in lu/ names, and each annotation in fulltext/.
type frameNetUnit struct {
	ID    string `xml:"luID,attr"`
	Name  string `xml:"luName,attr"` // such as "hand in.v"
	Frame string `xml:"frameName,attr"`
}

type frameNetSentence struct {
	Text        string `xml:"text"`
	Annotations []struct {
		frameNetUnit
		Number string `xml:"ID,attr"`
		Layers []struct {
			Name   string          `xml:"name,attr"`
			Labels []frameNetLabel `xml:"label"`
		} `xml:"layer"`
	} `xml:"annotationSet"`
}

// frameNetLabel may have no span. Its end is inclusive.
type frameNetLabel struct {
	Start *int `xml:"start,attr"`
	End   int  `xml:"end,attr"`
}

// eachFrameNetTarget gives each annotated verb of a file of FrameNet's release as a JSON object.
func (f file) eachFrameNetTarget(use func([]byte, Place) error) error {
	decoder := xml.NewDecoder(io.LimitReader(f, 8*maxLineBytes))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var unit *frameNetUnit
	for {
		token, err := decoder.Token()
		line, _ := decoder.InputPos()
		place := Place{f.name, line}
		switch element, _ := token.(xml.StartElement); {
		case errors.Is(err, io.EOF) && unit != nil:
			return nil
		case errors.Is(err, io.EOF):
			err = errNotFrameNet
		case err != nil || element.Name.Local == "":
		case unit == nil:
			unit, err = unitOfRoot(element)
		case element.Name.Local == "sentence":
			err = unit.readSentence(decoder, element, func(object []byte) error { return use(object, place) })
		}
		if err != nil {
			return place.wrap(err)
		}
	}
}

var errNotFrameNet = errors.New("the only XML that is read is that of FrameNet's folders lu and fulltext")

func unitOfRoot(root xml.StartElement) (*frameNetUnit, error) {
	if root.Name.Local != "lexUnit" && root.Name.Local != "fullTextAnnotation" {
		return nil, errNotFrameNet
	}
	attributes := map[string]string{}
	for _, a := range root.Attr {
		attributes[a.Name.Local] = a.Value
	}
	return &frameNetUnit{attributes["ID"], attributes["name"], attributes["frame"]}, nil
}

func (u frameNetUnit) readSentence(decoder *xml.Decoder, element xml.StartElement, use func(object []byte) error) error {
	var s frameNetSentence
	if err := decoder.DecodeElement(&s, &element); err != nil {
		return err
	}
	for _, row := range s.verbs(u) {
		object, err := json.Marshal(row)
		if err == nil {
			err = use(object)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// verbs marks the first word of each target, as Yamada et al. do.
func (s frameNetSentence) verbs(ofFile frameNetUnit) (rows []Row) {
	text := []rune(s.Text)
	for _, a := range s.Annotations {
		unit := cmp.Or(a.frameNetUnit, ofFile)
		lemma, isVerb := strings.CutSuffix(unit.Name, ".v")
		var spans []frameNetLabel
		for _, layer := range a.Layers {
			if layer.Name == "Target" {
				spans = append(spans, slices.DeleteFunc(layer.Labels, func(l frameNetLabel) bool { return l.Start == nil })...)
			}
		}
		if !isVerb || len(spans) == 0 {
			continue
		}
		first := slices.MinFunc(spans, func(a, b frameNetLabel) int { return cmp.Compare(*a.Start, *b.Start) })
		start, end := *first.Start, first.End+1
		if 0 <= start && start < end && end <= len(text) { // any other is refused later, as in every format
			if space := slices.Index(text[start:end], ' '); space > 0 {
				end = start + space
			}
		}
		rows = append(rows, Row{NewID(fmt.Sprintf("lu%s-%s", unit.ID, a.Number)), &s.Text, &start, &end, lemma, unit.Frame})
	}
	return rows
}

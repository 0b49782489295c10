package corpus

import (
	"slices"
	"strings"
	"testing"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

const lexicalUnit = `<?xml version="1.0" encoding="UTF-8"?>
<lexUnit name="take off.v" ID="7" frame="Undressing" xmlns="http://framenet.icsi.berkeley.edu"><subCorpus>
<sentence><text>Zoë &amp; I took off our hats</text>
  <annotationSet ID="1"><layer name="PENN"><label start="0" end="2"/></layer></annotationSet>
  <annotationSet ID="2"><layer name="Target"><label/><label start="8" end="15"/></layer></annotationSet>
</sentence>
<sentence><text>Take it off</text>
  <annotationSet ID="3"><layer name="Target"><label start="8" end="10"/><label start="0" end="3"/></layer></annotationSet>
  <annotationSet ID="4" luID="9" luName="it.n" frameName="Entity"><layer name="Target"><label start="5" end="6"/></layer></annotationSet>
  <annotationSet ID="5" luID="8" luName="take.v" frameName="Removing"><layer name="Target"><label start="0" end="3"/></layer></annotationSet>
</sentence></subCorpus></lexUnit>`

func TestFrameNetsXMLGivesTheFirstWordOfEachVerb(t *testing.T) {
	got, err := read(lexicalUnit, "")
	testkit.Must(t, err)
	want := []Target{
		{NewID("lu7-2"), "Zoë & I took off our hats", 8, 12, "take off"},
		{NewID("lu7-3"), "Take it off", 0, 4, "take off"},
		{NewID("lu8-5"), "Take it off", 0, 4, "take"},
	}
	if !slices.Equal(targetsOf(got), want) || !slices.Equal(Labels(got), []string{"Undressing", "Undressing", "Removing"}) {
		t.Errorf("got %+v", got)
	}
	_, err = read(strings.Replace(lexicalUnit, `end="15"`, `end="99"`, 1), "")
	testkit.MustFail(t, err, ":3: end: is 100")
	_, err = read(lexicalUnit[:400], "")
	testkit.MustFail(t, err, "unexpected EOF")
}

package main

import (
	"strings"
	"testing"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

func TestOnlyRoundingIsForgiven(t *testing.T) {
	const right = `{"verbs":[{"frame":"Giving","score":0.5,"span":[100,104],"vector":[0.01,0.02,0.03]}],"sense":null}`
	for _, c := range []struct{ old, changed, want string }{
		{"0.5", "0.501", ""},
		{"0.03", "0.0301", ""},
		{"0.5", "0.6", ".verbs[0].score"},
		{"0.03", "0.035", ".verbs[0].vector"},
		{"0.03", "null", ".verbs[0].vector"},
		{",0.03", "", ".verbs[0].vector"},
		{"104", "105", ".verbs[0].span[1]"},
		{"Giving", "Getting", ".verbs[0].frame"},
		{"null", `"TIME"`, ".sense"},
		{`,"sense":null`, "", "not"},
		{"null}", "nu", "EOF"},
	} {
		if err := compareJSON([]byte(strings.Replace(right, c.old, c.changed, 1)), []byte(right)); c.want == "" {
			testkit.Must(t, err)
		} else {
			testkit.MustFail(t, err, c.want)
		}
	}
}

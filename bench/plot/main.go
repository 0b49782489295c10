// Command plot draws a JSON list of the reports of evoke bench as one SVG, from standard input to standard output.
package main

import (
	"log"
	"os"

	"github.com/go-json-experiment/json"

	"github.com/evoke-nlp/evoke/bench/load"
)

func main() {
	var reports []load.Report
	err := json.UnmarshalRead(os.Stdin, &reports)
	if err == nil {
		_, err = os.Stdout.Write(load.Plot(reports...))
	}
	if err != nil {
		log.Fatal(err)
	}
}

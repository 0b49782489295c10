// Package command runs the small programs of bench and train.
package command

import (
	"flag"
	"fmt"
	"os"
	"strings"
)

// Run parses the flags, and exits with 1 if run fails. The program takes an argument for each of the
// names, such as "DATA WORK", and any number more if they end in "...". note explains them.
func Run(names, note string, run func(args []string) error) {
	flag.Parse()
	if wanted := len(strings.Fields(names)); flag.NArg() < wanted || flag.NArg() > wanted && !strings.HasSuffix(names, "...") {
		fmt.Fprintf(os.Stderr, "usage: %s [flags] %s\n%s\n", os.Args[0], names, note)
		os.Exit(2)
	}
	if err := run(flag.Args()); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", os.Args[0], err)
		os.Exit(1)
	}
}

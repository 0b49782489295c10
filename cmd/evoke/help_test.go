package main

import (
	"cmp"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

var (
	// An invocation starts a line, a stage of a pipe or a substitution, and ends where the shell takes over.
	invocation = regexp.MustCompile(`(?m)(?:^|\||\$\() *(?:\w+=\S+ +)*(?:bin/)?evoke +((?:"[^"\n]*"|'[^'\n]*'|\\\n|[^\n|<>#&;$()])*)`)
	shellWord  = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|[^\s\\])+`)
	shellBlock = regexp.MustCompile("(?s)```sh\n.*?```")
)

// parseAll checks the flags and the arguments of each invocation in a script, and returns the commands that they name.
func parseAll(t *testing.T, where, script string) (paths []string) {
	t.Helper()
	for _, match := range invocation.FindAllStringSubmatch(script, -1) {
		words := shellWord.FindAllString(match[1], -1)
		for i, word := range words {
			words[i] = strings.Trim(word, `"'`)
		}
		cmd, rest, err := newCommand().Find(words)
		if err == nil {
			cmd.InitDefaultHelpFlag()
			err = cmp.Or(cmd.ParseFlags(rest), cmd.ValidateFlagGroups(), cmd.ValidateArgs(cmd.Flags().Args()))
		}
		if err != nil {
			t.Errorf("%s: evoke %s: %v", where, match[1], err)
		}
		paths = append(paths, cmd.CommandPath())
	}
	return paths
}

func TestEveryCommandHasAnExampleThatParses(t *testing.T) {
	var check func(parent *cobra.Command)
	check = func(parent *cobra.Command) {
		for _, cmd := range parent.Commands() {
			name, shown := cmd.CommandPath(), false
			for _, path := range parseAll(t, name, cmd.Example) {
				shown = shown || strings.HasPrefix(path+" ", name+" ")
			}
			if !shown {
				t.Errorf("%s has no example of itself", name)
			}
			check(cmd)
		}
	}
	root := newCommand()
	parseAll(t, root.Name(), root.Example)
	check(root)
}

func TestTheManualsCommandsParse(t *testing.T) {
	count := 0
	for _, page := range testkit.Manual(t) {
		content, err := os.ReadFile(page)
		testkit.Must(t, err)
		for _, block := range shellBlock.FindAllString(string(content), -1) {
			count += len(parseAll(t, page, block))
		}
	}
	if count == 0 {
		t.Error("no command was found")
	}
}

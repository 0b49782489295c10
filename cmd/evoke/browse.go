package main

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/frames"
	"github.com/evoke-nlp/evoke/frames/inventory"
	"github.com/evoke-nlp/evoke/internal/jsonl"
)

func addJSONFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("json", false, "print JSON Lines, with every field")
}

func listCommand() *cobra.Command {
	var filter inventory.Filter
	cmd := &cobra.Command{
		Use:     "list INVENTORY",
		Short:   "List the frames, the largest first",
		Example: "  evoke frames list novels.evoke | head\n  evoke frames list framenet --lemma take",
		Args:    cobra.ExactArgs(1),
	}
	cmd.Flags().StringVar(&filter.Search, "search", "", "only frames with this in their name, a verb or their FrameNet frame")
	cmd.Flags().StringVar(&filter.Lemma, "lemma", "", "only frames that have this verb")
	cmd.Flags().BoolVar(&filter.New, "new", false, "only frames that FrameNet lacks")
	cmd.Flags().StringVar(&filter.Sort, "sort", "", "largest (the default), smallest, name, verbs, newest, or match with --search")
	near := cmd.Flags().String("near", "", "a frame: those most like it come first")
	asJSON := addJSONFlag(cmd)
	return onInventory(cmd, func(inv *inventory.Inventory, _ []string) error {
		filter.Near = corpus.NewID(*near)
		found, err := inv.Frames(filter)
		if err != nil || *asJSON {
			return errors.Join(err, jsonl.WriteAll(cmd.OutOrStdout(), found))
		}
		out := newTable(cmd.OutOrStdout())
		out.row("ID", "SIZE", "NAME", "FRAMENET", "VERBS")
		for _, f := range found {
			out.row(f.ID, f.Size, f.Name, f.NearestOrNew(), listUnits(f.LexicalUnits, 6))
		}
		return out.Flush()
	})
}

func listUnits(units []frames.LexicalUnit, most int) string {
	var items []string
	for _, unit := range units[:min(most, len(units))] {
		items = append(items, fmt.Sprint(unit.Lemma, " ", unit.Count))
	}
	if len(units) > most {
		items = append(items, fmt.Sprintf("and %d more", len(units)-most))
	}
	return strings.Join(items, ", ")
}

func showCommand() *cobra.Command {
	var page inventory.Page
	cmd := &cobra.Command{
		Use:     "show INVENTORY FRAME",
		Short:   "Show a frame's verbs, subjects, objects, prepositions and most typical examples",
		Example: "  evoke frames show novels.evoke 3\n  evoke frames show novels.evoke Speaking --lemma cry --examples 50",
		Args:    cobra.ExactArgs(2),
	}
	cmd.Flags().StringVar(&page.Lemma, "lemma", "", "only this verb's arguments and examples")
	cmd.Flags().IntVar(&page.Limit, "examples", 10, "how many to show")
	cmd.Flags().StringVar(&page.Sort, "sort", "", "typical (the default), atypical, source, or the words to the left or right of the verb")
	asJSON := addJSONFlag(cmd)
	return onInventory(cmd, func(inv *inventory.Inventory, args []string) error {
		d, err := inv.Show(corpus.NewID(args[0]), page)
		if err != nil {
			return err
		}
		if *asJSON {
			return jsonl.Write(cmd.OutOrStdout(), d)
		}
		return writeDetail(newTable(cmd.OutOrStdout()), d)
	})
}

func writeDetail(out table, d inventory.Detail) error {
	for _, field := range [][2]string{
		{"frame", fmt.Sprintf("%s (id %d, size %d)", d.Name, d.ID, d.Size)},
		{"definition", d.Definition},
		{"FrameNet", d.NearestOrNew()},
		{"verbs", listUnits(d.LexicalUnits, len(d.LexicalUnits))},
		{"subjects", inventory.Words(d.Subjects)},
		{"objects", inventory.Words(d.Objects)},
		{"prepositions", inventory.Words(d.Prepositions)},
	} {
		if field[1] != "" {
			out.row(field[0], field[1])
		}
	}
	if len(d.Examples) > 0 {
		out.row()
		out.row("EXAMPLE", "TARGET", "TEXT")
	}
	for _, e := range d.Examples {
		out.row(e.ID, e.TargetID, concordanceLine(e))
	}
	return out.Flush()
}

// concordanceLine puts the verb in brackets, at the same column in every line.
func concordanceLine(e inventory.Example) string {
	const context = 45
	text := []rune(e.Text)
	before, verb, after := singleSpaced(text[:e.Start]), singleSpaced(text[e.Start:e.End]), singleSpaced(text[e.End:])
	return fmt.Sprintf("%*s[%s]%.*s", context, string(before[max(len(before)-context, 0):]), string(verb), context, string(after))
}

var spaces = regexp.MustCompile(`\s+`)

// singleSpaced undoes the line ends and indents of hard-wrapped text.
func singleSpaced(text []rune) []rune {
	return []rune(spaces.ReplaceAllString(string(text), " "))
}

func historyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "history INVENTORY",
		Short:   "List the corrections, which undo takes back from the last",
		Example: "  evoke frames history novels.evoke",
		Args:    cobra.ExactArgs(1),
	}
	asJSON := addJSONFlag(cmd)
	return onInventory(cmd, func(inv *inventory.Inventory, _ []string) error {
		changes, err := inv.History()
		if err != nil || *asJSON {
			return errors.Join(err, jsonl.WriteAll(cmd.OutOrStdout(), changes))
		}
		out := newTable(cmd.OutOrStdout())
		for _, c := range changes {
			out.row(c.Number, c.Time, c.Description)
		}
		return out.Flush()
	})
}

package lemma

import (
	"regexp"
	"strings"
)

var endings = map[string]string{"VBD": "ed", "VBN": "ed", "VBG": "ing", "VBZ": "s"}

// Endings of what is left of a verb without its "ed" or "ing".
var (
	// One short syllable would have doubled its consonant, and no word ends in the others: hope, sparkle, heave.
	lostItsE = regexp.MustCompile(`^([^aeiou]*|s?qu)[aeiouy][^aeiouwxy]$|[^aeiouylrw]l$|[^aeiouyr]r$|[dlr]g$|[^v]v$|u$`)
	// Most that end so had one: organise, decorate, examine, lunge.
	mostlyLostItsE = regexp.MustCompile(`(c|[^s]s|[^tz]z|[aeiouy]g|(r|h)ang|[eu]ng|[aeiou]th|[^aeo]at|^.ast|y[mp]|[^aeioum]ur|` +
		`(qu|[^aeiou])([aiou][bdfk]|[aiu]m|in|[ai]r|[iou]l|[ou]t|ap))$`)
	// These double a letter of their own: spell, add, dismiss.
	endsInTwo = regexp.MustCompile(`^[^aeiou]*[aeiou]+ll$|^...$|ss$|ff$|zz$`)
)

// regularVerbs returns the verbs that English spelling allows for a form, the likeliest first. It is empty
// unless the form has the usual ending of its tag.
func regularVerbs(tag, folded string) []string {
	ending := endings[tag]
	stem, ok := strings.CutSuffix(folded, ending)
	if ending == "" || !ok || len(stem) < 2 || !strings.ContainsAny(stem, "aeiouy") {
		return nil
	}
	if ending == "s" {
		return withoutS(stem)
	}
	shorter, last := stem[:len(stem)-1], stem[len(stem)-1:]
	switch {
	case ending == "ed" && last == "i" && len(stem) > 2: // tried, skied, untied
		return []string{shorter + "y", stem, stem + "e"}
	case ending == "ing" && last == "y" && len(stem) == 2: // vying, eying
		return []string{shorter + "ie", stem + "e"}
	case ending == "ed" && (last == "i" || last == "e"), lostItsE.MatchString(stem):
		return []string{stem + "e"}
	case strings.HasSuffix(shorter, last) && !strings.ContainsAny(last, "aeiou"):
		if endsInTwo.MatchString(stem) {
			return []string{stem}
		}
		return []string{shorter, stem}
	case strings.HasSuffix(stem, "ick") && strings.ContainsAny(stem[:len(stem)-3], "aeio"): // panicked, handpicked
		return []string{shorter, stem}
	case mostlyLostItsE.MatchString(stem):
		return []string{stem + "e", stem}
	}
	return []string{stem, stem + "e"}
}

var takesES = regexp.MustCompile(`(ss|x|zz|tz|[cs]h|o)e$`)

func withoutS(stem string) []string {
	shorter := stem[:len(stem)-1]
	switch {
	case strings.HasSuffix(stem, "ie") && len(stem) > 3:
		return []string{stem[:len(stem)-2] + "y", stem}
	case takesES.MatchString(stem):
		return []string{shorter, stem}
	case strings.HasSuffix(stem, "se"): // muses, focuses
		return []string{stem, shorter}
	}
	return []string{stem}
}

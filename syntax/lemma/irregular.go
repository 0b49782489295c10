package lemma

import "strings"

// irregularVerb returns the verb of a past form that no rule gives, such as "sat" or "oversold". A treebank
// has few of these under both of their tags, and slips in some.
func irregularVerb(tag, folded string) (verb string, ok bool) {
	if tag != "VBD" && tag != "VBN" {
		return "", false
	}
	if verb, ok = irregular[folded]; ok {
		return verb, true
	}
	for _, prefix := range prefixes {
		if rest, prefixed := strings.CutPrefix(folded, prefix); prefixed {
			if verb, ok = irregular[rest]; ok {
				return prefix + verb, true
			}
		}
	}
	return "", false
}

var prefixes = strings.Fields("be co- for fore mis misunder out over par pre pre- re re- un under up with")

var irregular = func() map[string]string {
	verbs := map[string]string{}
	for entry := range strings.SplitSeq(`
		arise arose arisen, awake awoke awoken, bear bore born borne, beat beaten, begin began begun, bend bent, beseech besought,
		bid bade bidden, bind bound, bite bit bitten, bleed bled, blow blew blown, break broke broken, breed bred, bring brought,
		build built, burn burnt, buy bought, catch caught, choose chose chosen, cleave clove cloven cleft, cling clung, come came,
		creep crept, deal dealt, dig dug, dive dove, do did done, draw drew drawn, dream dreamt, drink drank drunk,
		drive drove driven, dwell dwelt, eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found,
		flee fled, fling flung, fly flew flown, forsake forsook forsaken, freeze froze frozen, get got gotten, give gave given,
		go went gone, grind ground, grow grew grown, hang hung, hear heard, hew hewn, hide hid hidden, hold held, keep kept,
		kneel knelt, know knew known, lay laid, lead led, lean leant, leap leapt, learn learnt, leave left, lend lent,
		lie lain lay, light lit, lose lost, make made, mean meant, meet met, mow mown, pay paid, prove proven, rend rent,
		ride rode ridden, ring rang rung, rise rose risen, run ran, saw sawn, say said, see saw seen, seek sought, sell sold,
		send sent, sew sewn, shake shook shaken, shear shorn, shine shone, shoe shod, shoot shot, show shown,
		shrink shrank shrunk, sing sang sung, sink sank sunk, sit sat, slay slew slain, sleep slept, slide slid, sling slung,
		slink slunk, smell smelt, smite smote smitten, sneak snuck, sow sown, speak spoke spoken, speed sped, spell spelt,
		spend spent, spill spilt, spin spun, spit spat, spoil spoilt, spring sprang sprung, stand stood, steal stole stolen,
		stick stuck, sting stung, stink stank stunk, strew strewn, stride strode stridden, strike struck stricken, string strung,
		strive strove striven, swear swore sworn, sweep swept, swell swollen, swim swam swum, swing swung, take took taken,
		teach taught, tear tore torn, tell told, think thought, thrive throve, throw threw thrown, tread trod trodden,
		wake woke woken, wear wore worn, weave wove woven, weep wept, win won, wind wound, wring wrung, write wrote written`, ",") {
		forms := strings.Fields(entry)
		for _, form := range forms[1:] {
			verbs[form] = forms[0]
		}
	}
	return verbs
}()

package lemma

import "strings"

// irregular maps past forms that no rule gives to their verbs. A treebank has only the frequent ones.
var irregular = func() map[string]string {
	verbs := map[string]string{}
	for entry := range strings.SplitSeq(`
		arise arose arisen, awake awoke awoken, bear bore borne, beat beaten, befall befell befallen, beget begot begotten,
		behold beheld, bend bent, beseech besought, bid bade bidden, bind bound, bite bit bitten, bleed bled, blow blew blown,
		breed bred, burn burnt, cleave clove cloven cleft, cling clung, creep crept, deal dealt, dig dug, dive dove,
		dream dreamt, drink drank drunk, dwell dwelt, feed fed, flee fled, fling flung, fly flew flown,
		forbear forbore forborne, forbid forbade forbidden, foresee foresaw foreseen, foretell foretold,
		forgive forgave forgiven, forsake forsook forsaken, freeze froze frozen, grind ground, hang hung, hew hewn,
		hide hid hidden, kneel knelt, lean leant, leap leapt, learn learnt, lend lent, lie lain, light lit, mislay mislaid,
		mislead misled, mistake mistook mistaken, misunderstand misunderstood, mow mown, outdo outdid outdone,
		outgrow outgrew outgrown, outrun outran, overcome overcame, overhear overheard, override overrode overridden,
		overrun overran, oversee oversaw overseen, overtake overtook overtaken, overthrow overthrew overthrown,
		partake partook partaken, rebuild rebuilt, repay repaid, rewrite rewrote rewritten, ride rode ridden, ring rang rung,
		saw sawn, seek sought, sew sewn, shake shook shaken, shear shorn, shine shone, shrink shrank shrunk, sing sang sung,
		sink sank sunk, slay slew slain, sleep slept, slide slid, sling slung, slink slunk, smell smelt, smite smote smitten,
		sneak snuck, sow sown, speed sped, spell spelt, spill spilt, spin spun, spit spat, spoil spoilt,
		spring sprang sprung, steal stole stolen, sting stung, stink stank stunk, strew strewn, stride strode stridden,
		strike struck stricken, string strung, strive strove striven, swear swore sworn, sweep swept, swell swollen,
		swim swam swum, swing swung, tear tore torn, thrive throve, tread trod trodden, undergo underwent undergone,
		undertake undertook undertaken, undo undid undone, unwind unwound, uphold upheld, wake woke woken, weave wove woven,
		weep wept, wind wound, withdraw withdrew withdrawn, withhold withheld, withstand withstood, wring wrung`, ",") {
		forms := strings.Fields(entry)
		for _, form := range forms[1:] {
			verbs[form] = forms[0]
		}
	}
	return verbs
}()

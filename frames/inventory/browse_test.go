package inventory

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/evoke-nlp/evoke/frames/shard"
	"github.com/evoke-nlp/evoke/internal/testkit"
)

func TestFramesSort(t *testing.T) {
	inv := create(t, filepath.Join(t.TempDir(), "a"), slices.Concat(sample(), uses("forget", "get", 2, 1), uses("target", "aiming", 3, 5)))
	defer inv.Close()
	for filter, want := range map[Filter]string{
		{}:                             "Getting aiming Arriving Singing get",
		{Sort: "smallest"}:             "get Singing Arriving aiming Getting",
		{Sort: "name"}:                 "aiming Arriving get Getting Singing",
		{Sort: "newest"}:               "get Singing Arriving aiming Getting",
		{Sort: "verbs"}:                "Getting aiming",
		{Sort: "match", Search: "GET"}: "get Getting Arriving aiming",
		{Near: ref("Singing")}:         "Singing get",
	} {
		found, err := inv.Frames(filter)
		var names []string
		for _, f := range found {
			names = append(names, f.Name)
		}
		if got := strings.Join(names, " "); err != nil || !strings.HasPrefix(got, want) {
			t.Errorf("%+v: got %s, %v", filter, got, err)
		}
	}
	_, err := inv.Frames(Filter{Sort: "size"})
	testkit.MustFail(t, err, "sort: must be")
}

func TestAConcordanceSortsByContextAndByTypicality(t *testing.T) {
	var examples []shard.Example
	for i, sides := range [][2]string{{"😀 a Zoë ", " b"}, {"z, Ann ", ", “C” a"}, {"", " a z"}, {strings.Repeat("long ", 20) + "b Ann ", ""}} {
		example, start := uses("ran", "Going", 0, 4)[i], len([]rune(sides[0]))
		example.Text, example.Start, example.End = sides[0]+"ran"+sides[1], start, start+3
		examples = append(examples, example)
	}
	examples[2].Frame = shard.Pack(along(5, 0))
	inv := create(t, filepath.Join(t.TempDir(), "a"), examples)
	defer inv.Close()
	for page, want := range map[Page][]int{
		{Sort: "left", Limit: 9}:              {4, 2, 1, 3},
		{Sort: "right", Limit: 9}:             {3, 1, 2, 4},
		{Sort: "right", Offset: 1, Limit: 2}:  {1, 2},
		{Sort: "right", Offset: 7, Limit: 2}:  nil,
		{Sort: "source", Offset: 1, Limit: 2}: {2, 3},
		{Sort: "atypical", Limit: 1}:          {3},
		{Offset: 3, Limit: 1}:                 {3},
	} {
		c, err := inv.Examples(ref("Going"), page)
		var ids []int
		for _, e := range c.Examples {
			ids = append(ids, e.ID)
		}
		if err != nil || c.Total != 4 || !slices.Equal(ids, want) {
			t.Errorf("%+v: got %v of %d, %v", page, ids, c.Total, err)
		}
	}
}

func TestArgumentsCanBeCountedInASample(t *testing.T) {
	inv := createSample(t)
	for page, want := range map[Page][2]int{{Sample: 3}: {3, 3}, {Sample: 3, Lemma: "get"}: {2, 3}, {Sample: 9}: {0, 9}} {
		if d, err := inv.Show(ref("Getting"), page); err != nil || [2]int{d.OneIn, d.Subjects[0].Count} != want || d.Prepositions[0].Count != want[1] {
			t.Errorf("%+v: got %+v, %v", page, d, err)
		}
	}
}

func TestVerbsDivideAmongTheFramesThatStand(t *testing.T) {
	inv := createSample(t)
	check := func(search, sort, want string) {
		t.Helper()
		if verbs, err := inv.Verbs(search, sort); err != nil || fmt.Sprint(verbs) != want {
			t.Errorf("%q by %q: got %v, %v", search, sort, verbs, err)
		}
	}
	check("", "", "[{get 10 2} {acquire 3 1} {sing 2 1}]")
	check("", "lemma", "[{acquire 3 1} {get 10 2} {sing 2 1}]")
	check(" G", "frames", "[{get 10 2} {sing 2 1}]")
	d, err := inv.Divide("GET", 5)
	if err != nil || d.Count != 10 || len(d.Shares) != 2 || d.Shares[0].Frame.Size != 9 || d.Shares[0].Count != 6 || len(d.Shares[0].Examples) != 5 || len(d.Shares[1].Examples) != 4 {
		t.Errorf("got %+v, %v", d, err)
	}

	_, err = inv.Correct(Delete{refs("Getting")})
	testkit.Must(t, err)
	check("", "", "[{get 4 1} {sing 2 1}]")
	_, err = inv.Divide("acquire", 1)
	testkit.MustFail(t, err, "no frame has the verb")
}

func TestTheMapOutlastsCorrectionsButNotAnotherInventory(t *testing.T) {
	folder, err := OpenFolder(filepath.Join(t.TempDir(), "not", "yet"))
	testkit.Must(t, err)
	if names, err := folder.Names(); err != nil || len(names) != 1 {
		t.Fatalf("got %v, %v", names, err)
	}
	path, err := folder.NewPath("a")
	testkit.Must(t, err)
	build := func(shift int) *Inventory {
		examples := uses("also", "f0", shift, 1)
		for i := range 8 {
			examples = append(examples, uses("verb", fmt.Sprint("f", i), (i+shift)%8, 10-i)...)
		}
		return create(t, path, examples)
	}
	draw := func() []Mapped {
		mapped, err := folder.Map(t.Context(), "a")
		testkit.Must(t, err)
		return mapped
	}
	inv := build(0)
	before := draw()
	_, err = inv.Correct(Split{Frame: ref("f0"), Lemmas: []string{"also"}})
	testkit.Must(t, err)
	after := draw()
	made, parent := after[8], after[0]
	if apart := math.Hypot(made.X-parent.X, made.Y-parent.Y); !slices.Equal(before[1:], after[1:8]) || parent.Point != before[0].Point || apart < 0.1 || apart > 1 {
		t.Errorf("the map was %v, and is %v", before, after)
	}

	testkit.Must(t, errors.Join(inv.Close(), os.Remove(path)))
	inv = build(3)
	defer inv.Close()
	if fresh, _, err := inv.Map(t.Context(), nil); err != nil || !slices.Equal(draw(), fresh) {
		t.Errorf("another inventory of the name has the old map: %v", err)
	}
}

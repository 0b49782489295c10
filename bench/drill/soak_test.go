package main

import (
	"slices"
	"testing"
)

func TestBarsOfASoak(t *testing.T) {
	for name, c := range map[string]struct {
		judge  func(*drill)
		missed int
	}{
		"steady":  {func(d *drill) { d.judgeGoodput(slices.Repeat([]float64{95}, 6), 105, 95) }, 0},
		"slow":    {func(d *drill) { d.judgeGoodput(slices.Repeat([]float64{88}, 6), 105, 95) }, 1},
		"a stall": {func(d *drill) { d.judgeGoodput([]float64{99, 99, 99, 99, 99, 80}, 100, 100) }, 1},
		"warm-up": {func(d *drill) { d.judgeMemory([]float64{300, 400, 500, 505, 505, 500}) }, 0},
		"a leak":  {func(d *drill) { d.judgeMemory([]float64{500, 510, 520, 530, 540, 550}) }, 1},
	} {
		var d drill
		if c.judge(&d); d.missed != c.missed {
			t.Errorf("%s: %d bars were missed", name, d.missed)
		}
	}
}

package main

import (
	"slices"
	"testing"
)

func TestBarsOfASoak(t *testing.T) {
	level := func(value float64, n int) []float64 { return slices.Repeat([]float64{value}, n) }
	for name, c := range map[string]struct {
		judge  func(*drill)
		missed int
	}{
		"steady":  {func(d *drill) { d.judgeGoodput(level(95, turns), level(100, turns+1)) }, 0},
		"slow":    {func(d *drill) { d.judgeGoodput(level(88, turns), level(100, turns+1)) }, 2},
		"a stall": {func(d *drill) { d.judgeGoodput(append(level(99, turns-1), 50), level(100, turns+1)) }, 1},
		"warm-up": {func(d *drill) { d.judgeMemory([]float64{300, 400, 500, 505, 505, 500}) }, 0},
		"a leak":  {func(d *drill) { d.judgeMemory([]float64{500, 510, 520, 530, 540, 550}) }, 1},
	} {
		var d drill
		if c.judge(&d); d.missed != c.missed {
			t.Errorf("%s: %d bars were missed", name, d.missed)
		}
	}
}

package load

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"math"
	"slices"
)

// The plot's size, and the edges of its axes.
const (
	width, height            = 720, 420
	left, right, top, bottom = 64, 700, 24, 370
)

var colours = []string{"#0072b2", "#d55e00", "#009e73", "#cc79a7"} // apart for colour-blind eyes too

// Plot draws p50 and p99, on a logarithmic axis, against throughput, as SVG. Of a report with both kinds of loop, it draws the open one.
func Plot(reports ...Report) []byte {
	series := make([][]Measurement, len(reports))
	fastest, least, most := 1e-9, math.Inf(1), 0.0
	for i, r := range reports {
		open := slices.ContainsFunc(r.Measurements, func(m Measurement) bool { return m.Rate > 0 })
		series[i] = slices.DeleteFunc(slices.Clone(r.Measurements), func(m Measurement) bool { return m.P50 == 0 || open && m.Rate == 0 })
		slices.SortFunc(series[i], func(a, b Measurement) int { return cmp.Or(cmp.Compare(a.Rate, b.Rate), a.Clients-b.Clients) })
		for _, m := range series[i] {
			fastest, least, most = max(fastest, m.RequestsASecond), min(least, m.P50), max(most, m.P99, r.Limit)
		}
	}
	low, high := math.Floor(math.Log10(min(least, 10))), math.Ceil(math.Log10(max(most, 11)))
	step := roundStep(fastest / 8)
	end := step * math.Ceil(fastest/step)
	x := func(rate float64) float64 { return left + (right-left)*rate/end }
	y := func(ms float64) float64 { return bottom - (bottom-top)*(math.Log10(ms)-low)/(high-low) }

	var svg bytes.Buffer
	add := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	add(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="sans-serif" font-size="13">`, width, height)
	add(`<title>Latency against throughput</title><rect width="100%%" height="100%%" fill="white"/>`)
	for rate := 0.0; rate < end+step/2; rate += step {
		add(`<path d="M%.1f %dV%d" stroke="#e4e4e4"/>`, x(rate), top, bottom)
		add(`<text x="%.1f" y="%d" text-anchor="middle">%.6g</text>`, x(rate), bottom+18, rate)
	}
	for power := low; power <= high; power++ {
		ms := math.Pow(10, power)
		add(`<path d="M%d %.1fH%d" stroke="#e4e4e4"/>`, left, y(ms), right)
		add(`<text x="%d" y="%.1f" dy="4" text-anchor="end">%.6g</text>`, left-8, y(ms), ms)
	}
	add(`<text x="%d" y="%d" text-anchor="middle">requests a second</text>`, (left+right)/2, height-10)
	add(`<text transform="translate(16 %d) rotate(-90)" text-anchor="middle">milliseconds: p99 solid, p50 dashed</text>`, (top+bottom)/2)

	for i, r := range reports {
		if r.Limit > 0 {
			add(`<path d="M%d %.1fH%d" stroke="#777" stroke-dasharray="2 3"/>`, left, y(r.Limit), right)
		}
		if len(series[i]) == 0 {
			continue
		}
		colour, p50, p99 := colours[i%len(colours)], "", ""
		for _, m := range series[i] {
			at := x(m.RequestsASecond)
			p50, p99 = p50+fmt.Sprintf(" %.1f,%.1f", at, y(m.P50)), p99+fmt.Sprintf(" %.1f,%.1f", at, y(m.P99))
			add(`<g fill=%q><circle cx="%.1f" cy="%.1f" r="3.5"/><circle cx="%.1f" cy="%.1f" r="2"/></g>`, colour, at, y(m.P99), at, y(m.P50))
		}
		add(`<g fill="none" stroke=%q stroke-width="2"><polyline points=%q/><polyline points=%q stroke-dasharray="5 4"/></g>`, colour, p99, p50)
		first := series[i][0]
		add(`<text x="%.1f" y="%.1f" dy="18" fill=%q font-weight="bold">%s</text>`, min(x(first.RequestsASecond), right-160), y(first.P50), colour, html.EscapeString(r.Name))
	}
	add(`</svg>`)
	return svg.Bytes()
}

// roundStep returns the first of 1, 2, 5, 10 ..., or of their tenths and so on, that is at least x.
func roundStep(x float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(x)))
	for _, step := range []float64{1, 2, 5} {
		if step*power >= x {
			return step * power
		}
	}
	return 10 * power
}

package avx512

import "github.com/evoke-nlp/evoke/internal/parallel"

const (
	// Panel is how many outputs are computed together. A Linear's inputs and outputs are multiples of it.
	Panel = 64

	tileRows = 6 // with four registers a row, as many as fit
	group    = 4 // the inputs that one VNNI instruction sums

	// blockBytes bounds the quantised rows that meet each panel in turn, so that they stay in the core's cache.
	blockBytes = 512 << 10
)

// Rounding says how a row of inputs becomes bytes: it is multiplied by Gains, and then scaled so that
// 0 is the byte Zero and its largest magnitude, or LeastPeak if that is more, is 255.
type Rounding struct {
	Gains     []float32
	Zero      uint8
	LeastPeak float32
}

// Linear multiplies rows by one or more matrices of int8, with one scale for each row and each output.
type Linear struct {
	rounding Rounding
	panels   []panel
	inputs   int

	// Bias and Activation, if set, apply to every result in that order.
	Bias       []float32
	Activation *Activation
}

// A panel is the weights of Panel outputs. multiplyTile knows its layout.
type panel struct {
	weights []int8 // [inputs/group, Panel, group]
	offsets [Panel]int32
	scales  [Panel]float32
}

// NewLinear lays out weights, [outputs, inputs], whose rows stand for themselves times scales.
func NewLinear(weights []int8, scales []float32, rounding Rounding) *Linear {
	inputs := len(rounding.Gains)
	l := &Linear{rounding: rounding, inputs: inputs, panels: make([]panel, len(scales)/Panel), Bias: make([]float32, len(scales))}
	packed := make([]int8, len(weights))
	parallel.For(len(l.panels), func(n int) {
		p := &l.panels[n]
		p.weights, p.scales = packed[n*Panel*inputs:][:Panel*inputs], [Panel]float32(scales[n*Panel:])
		for output := range Panel {
			row, sum := weights[(n*Panel+output)*inputs:][:inputs], int32(0)
			for i := 0; i < inputs; i += group {
				four := [group]int8(row[i:])
				*(*[group]int8)(p.weights[i*Panel+output*group:]) = four
				sum += int32(four[0]) + int32(four[1]) + int32(four[2]) + int32(four[3])
			}
			p.offsets[output] = -sum * int32(rounding.Zero) // takes Zero out of every input
		}
	})
	return l
}

// Outputs returns the width of a result.
func (l *Linear) Outputs() int { return len(l.panels) * Panel }

var (
	byteScratch  scratch[uint8]
	floatScratch scratch[float32]
)

// Apply sets y, [rows, outputs], from x, [rows, inputs].
func (l *Linear) Apply(y, x []float32) {
	rows := len(x) / l.inputs
	if rows == 0 {
		return
	}
	blocks := steps(len(x), blockBytes)
	block := steps(steps(rows, blocks), tileRows) * tileRows
	bytes, units := byteScratch.get(block*l.inputs), floatScratch.get(block)
	defer byteScratch.put(bytes)
	defer floatScratch.put(units)

	for first := 0; first < rows; first += block {
		count := min(block, rows-first)
		for i := range count {
			(*units)[i] = l.rounding.apply((*bytes)[i*l.inputs:], x[(first+i)*l.inputs:][:l.inputs])
		}
		l.multiply(y[first*l.Outputs():][:count*l.Outputs()], *bytes, (*units)[:count])
	}
}

// apply fills bytes from x, and returns what a step of one stands for.
func (r Rounding) apply(bytes []uint8, x []float32) float32 {
	unit := max(peak(&x[0], 0, 1, r.Gains), r.LeastPeak) / float32(255-r.Zero)
	round(bytes, x, r.Gains, 1/unit, int32(r.Zero))
	return unit
}

// multiply reads whole tiles of bytes, but writes only the rows that have units.
func (l *Linear) multiply(y []float32, bytes []uint8, units []float32) {
	const cacheLine = 64
	outputs, tiles := l.Outputs(), steps(len(units), tileRows)
	// While the tiles meet one panel, each fetches its share of the next from memory.
	pace := min(steps(Panel*group, tiles), cacheLine)
	for n := range l.panels {
		p, next := &l.panels[n], l.panels[min(n+1, len(l.panels)-1)].weights
		for tile := range tiles {
			first := tile * tileRows
			out, rows := y[first*outputs+n*Panel:], units[first:min(first+tileRows, len(units))]
			ahead := &next[min(tile*pace*l.inputs/group, len(next)-1)]
			multiplyTile(&out[0], outputs, bytes[first*l.inputs:][:l.inputs], rows, p, &l.Bias[n*Panel], ahead, pace)
			if l.Activation != nil {
				activate(&out[0], outputs, len(rows), l.Activation)
			}
		}
	}
}

package bert

import (
	"math"
	"slices"

	"github.com/evoke-nlp/evoke/internal/parallel"
)

// In int8 there is one scale for each token and one for each output channel. A scale for the whole
// batch would be faster, but would make a result depend on its batch-mates.

const (
	// middle is the byte that stands for 0 where values are as often negative as positive.
	middle = uint8(128)
	// smallestPeak keeps a row of zeros from being divided by zero.
	smallestPeak = 1e-12
)

// levels returns the least value that byte 255 may stand for in a row of inputs, and the byte that stands for 0.
// Nothing is ever clipped.
func (from origin) levels() (leastPeak float32, zero uint8) {
	if from == fromActivation {
		// No activation function goes below −dip, so most of the 256 levels can go to positive values.
		const dip, zero = 0.171, 32
		return dip * (255 - zero) / zero, zero
	}
	return smallestPeak, middle
}

// A few channels of a norm's output are far larger than the rest and would use up a token's 8 bits.
// So each is divided by a factor that its weights are multiplied by, which leaves the product as it
// was (SmoothQuant: Xiao et al., 2023). The other inputs gain nothing from that.
type smoother struct {
	ranges [][]float32 // from measureRanges; each multiplication of a norm's output takes the next
}

// factors shares each input channel's range evenly between activations and weights.
func (s *smoother) factors(from origin, matrices []Matrix) []float32 {
	factors := slices.Repeat([]float32{1}, matrices[0].Cols)
	if from != fromNorm {
		return factors
	}
	ranges, largest := s.ranges[0], make([]float32, len(factors))
	s.ranges = s.ranges[1:]
	for _, m := range matrices {
		for i := range m.Rows {
			for j, w := range m.Row(i) {
				largest[j] = largerMagnitude(largest[j], w)
			}
		}
	}
	// A channel that was quiet in the sample may not be on other text, so none counts as below the mean.
	floor, weightFloor := mean(ranges)+smallestPeak, mean(largest)/16+smallestPeak
	for j := range factors {
		factors[j] = float32(math.Sqrt(float64(max(ranges[j], floor) / max(largest[j], weightFloor))))
	}
	return factors
}

// quantise returns the rows of matrices of one size, times factors, and each row's scale.
func quantise(factors []float32, matrices ...Matrix) (data []int8, scales []float32) {
	const weightLevels = 127
	rows, cols := matrices[0].Rows, len(factors)
	data, scales = make([]int8, len(matrices)*rows*cols), make([]float32, len(matrices)*rows)
	parallel.For(len(scales), func(i int) {
		row, rounded, peak := matrices[i/rows].Row(i % rows)[:cols], data[i*cols:][:cols], float32(smallestPeak)
		for j, w := range row {
			peak = largerMagnitude(peak, w*factors[j])
		}
		scales[i] = peak / weightLevels
		gain := weightLevels / peak
		for j, w := range row {
			rounded[j] = int8(int32(math.RoundToEven(float64(w * factors[j] * gain))))
		}
	})
	return data, scales
}

// largerMagnitude returns the larger of peak and |x|. Floats without a sign order as their bits do,
// and comparing those is several times faster than max.
func largerMagnitude(peak, x float32) float32 {
	return math.Float32frombits(max(math.Float32bits(peak), math.Float32bits(x)&^(1<<31)))
}

func mean(v []float32) float32 {
	var sum float32
	for _, x := range v {
		sum += x
	}
	return sum / float32(len(v))
}

func reciprocals(v []float32) []float32 {
	inverse := make([]float32, len(v))
	for i, x := range v {
		inverse[i] = 1 / x
	}
	return inverse
}

package bert

import (
	"math"

	"github.com/evoke-nlp/evoke/internal/parallel"
)

// smoothingFactors shares each input channel's range evenly between activations and weights.
func smoothingFactors(ranges []float32, matrices []Matrix) []float32 {
	largest := make([]float32, len(ranges))
	for _, m := range matrices {
		for i := range m.Rows {
			for j, w := range m.Row(i) {
				largest[j] = largerMagnitude(largest[j], w)
			}
		}
	}
	// A channel that was quiet in the sample may not be on other text, so none counts as below the mean.
	floor, weightFloor := mean(ranges)+smallestPeak, mean(largest)/16+smallestPeak
	factors := make([]float32, len(ranges))
	for j := range factors {
		factors[j] = float32(math.Sqrt(float64(max(ranges[j], floor) / max(largest[j], weightFloor))))
	}
	return factors
}

// quantise returns m, times factors, as bytes in the order [inputs, outputs], and each output's scale.
func quantise(m Matrix, factors []float32, unsigned bool) (data []uint8, scales []float32) {
	const weightLevels = 127
	const block = 64 // outputs; a cache line of the result
	offset := uint8(0)
	if unsigned {
		offset = middle
	}
	data, scales = make([]uint8, len(m.Data)), make([]float32, m.Rows)
	parallel.For((m.Rows+block-1)/block, func(b int) {
		for i := b * block; i < min((b+1)*block, m.Rows); i++ {
			peak := float32(smallestPeak)
			for j, w := range m.Row(i) {
				peak = largerMagnitude(peak, w*factors[j])
			}
			scales[i] = peak / weightLevels
			gain := weightLevels / peak
			for j, w := range m.Row(i) {
				data[j*m.Rows+i] = uint8(int32(math.RoundToEven(float64(w*factors[j]*gain)))) + offset
			}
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

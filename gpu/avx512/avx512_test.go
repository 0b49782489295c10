package avx512

import (
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
	"pgregory.net/rapid"

	"github.com/evoke-nlp/evoke/internal/testkit"
)

func needProcessor(t *testing.T) {
	if !Available() {
		t.Skip("this processor lacks AVX-512 VNNI")
	}
}

// fenced returns n floats that end where a page begins which cannot be touched, since assembly checks no bounds.
func fenced(t *rapid.T, n int) []float32 {
	page := os.Getpagesize()
	room := steps(4*n, page) * page
	memory, err := unix.Mmap(-1, 0, room+page, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, unix.Munmap(memory)) })
	testkit.Must(t, unix.Mprotect(memory[room:], unix.PROT_NONE))
	return unsafe.Slice((*float32)(unsafe.Pointer(&memory[room-4*n])), n)
}

func normal(t *rapid.T, n int, spread float64) []float32 {
	rng, values := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), fenced(t, n)
	for i := range values {
		values[i] = float32(spread * rng.NormFloat64())
	}
	return values
}

func TestLinearMatchesIntegerArithmetic(t *testing.T) {
	needProcessor(t)
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.SampledFrom([]int{0, 1, 2, 5, 6, 7, 13, 40}).Draw(t, "rows")
		inputs, outputs := Panel*rapid.IntRange(1, 3).Draw(t, "inputs"), Panel*rapid.IntRange(1, 3).Draw(t, "outputs")
		weights := make([]int8, inputs*outputs)
		for i, w := range normal(t, len(weights), 100) {
			weights[i] = int8(min(max(w, -127), 127))
		}
		scales, x := normal(t, outputs, 1), normal(t, rows*inputs, 3)
		r := Rounding{Gains: normal(t, inputs, 1), Zero: rapid.SampledFrom([]uint8{32, 128}).Draw(t, "zero"), LeastPeak: rapid.Float32Range(1, 30).Draw(t, "least")}
		l := NewLinear(weights, scales, r)
		l.Bias = normal(t, outputs, 100)
		got := fenced(t, rows*outputs)
		l.Apply(got, x)

		for i := range rows {
			row, peak := x[i*inputs:][:inputs], r.LeastPeak
			for j, v := range row {
				peak = max(peak, v*r.Gains[j], -v*r.Gains[j])
			}
			unit, want := peak/float32(255-r.Zero), make([]float32, outputs)
			for o := range want {
				var sum float64
				for j, v := range row {
					sum += max(math.RoundToEven(float64(v*(1/unit)*r.Gains[j])), -float64(r.Zero)) * float64(weights[o*inputs+j])
				}
				want[o] = float32(sum)*unit*scales[o] + l.Bias[o]
			}
			if err := testkit.RelativeError(got[i*outputs:][:outputs], want); err > 1e-6 {
				t.Fatalf("row %d is off by %g", i, err)
			}
		}
	})
}

func TestLinearGivesARowTheSameBitsInAnyBlock(t *testing.T) {
	needProcessor(t)
	const inputs, rows = 4096, 2*blockBytes/4096 + 5
	rng := rand.New(rand.NewPCG(1, 1))
	weights, x := make([]int8, Panel*inputs), make([]float32, rows*inputs)
	for i := range x {
		weights[i%len(weights)], x[i] = int8(rng.Int()), rng.Float32()
	}
	l := NewLinear(weights, x[:Panel], Rounding{Gains: x[:inputs], Zero: 128, LeastPeak: 1e-6})
	all, alone := make([]float32, rows*Panel), make([]float32, Panel)
	l.Apply(all, x)
	for i := range rows {
		if l.Apply(alone, x[i*inputs:][:inputs]); !slices.Equal(alone, all[i*Panel:][:Panel]) {
			t.Fatalf("row %d differs", i)
		}
	}
}

func TestActivationFollowsItsGate(t *testing.T) {
	needProcessor(t)
	for name, gate := range map[string]func(float64) float64{
		"GELU": func(x float64) float64 { return (1 + math.Erf(x/math.Sqrt2)) / 2 },
		"ReLU": func(x float64) float64 { return (1 + math.Copysign(1, x)) / 2 },
	} {
		x := make([]float32, 100*Panel)
		for i := range x {
			x[i] = float32(i-len(x)/2) / 384
		}
		x[0], x[1] = -1e30, 1e30
		got := slices.Clone(x)
		activate(&got[0], Panel, len(got)/Panel, NewActivation(gate))
		for i, v := range x {
			if want := float64(v) * gate(float64(v)); !(math.Abs(float64(got[i])-want) <= 1e-5) {
				t.Fatalf("%s(%g) is %g, want %g", name, v, got[i], want)
			}
		}
	}
}

func TestAttendMatchesTheFormula(t *testing.T) {
	needProcessor(t)
	rapid.Check(t, func(t *rapid.T) {
		heads, size := rapid.IntRange(1, 3).Draw(t, "heads"), Strip*rapid.IntRange(1, 3).Draw(t, "size")
		width, bounds := heads*size, []int32{0}
		for _, n := range rapid.SliceOfN(rapid.Int32Range(1, 70), 1, 3).Draw(t, "lengths") {
			bounds = append(bounds, bounds[len(bounds)-1]+n)
		}
		tokens := int(bounds[len(bounds)-1])
		qkv, got := normal(t, 3*tokens*width, rapid.Float64Range(0.01, 3).Draw(t, "spread")), fenced(t, tokens*width)
		Attend(got, qkv, bounds, heads)
		for i, end := range bounds[1:] {
			from, to := int(bounds[i])*width, int(end)*width
			if err := testkit.RelativeError(got[from:to], naiveAttention(qkv[3*from:3*to], width, size)); err > 3e-3 {
				t.Fatalf("sequence %d is off by %g", i, err)
			}
		}
	})
}

func TestAttendDoesNotOverflow(t *testing.T) {
	needProcessor(t)
	const size, length = 64, 512
	for _, sign := range []float32{1, -1} { // every number is at its peak, and the first key is the odd one
		qkv, got := slices.Repeat([]float32{2}, 3*size*length), make([]float32, size*length)
		copy(qkv[size:], slices.Repeat([]float32{2 * sign}, 2*size))
		Attend(got, qkv, []int32{0, length}, 1)
		if err := testkit.RelativeError(got, naiveAttention(qkv, size, size)); err > 3e-3 {
			t.Errorf("sign %v: off by %g", sign, err)
		}
	}
}

func naiveAttention(qkv []float32, width, size int) []float32 {
	length := len(qkv) / (3 * width)
	out, weights := make([]float32, length*width), make([]float64, length)
	for at := 0; at < len(out); at += size {
		query, column, total := qkv[at/width*3*width+at%width:][:size], at%width, 0.0
		for token := range weights {
			var score float64
			for j, q := range query {
				score += float64(q * qkv[(3*token+1)*width+column+j])
			}
			weights[token] = math.Exp(score / math.Sqrt(float64(size)))
			total += weights[token]
		}
		for token, weight := range weights {
			for j := range size {
				out[at+j] += float32(weight/total) * qkv[(3*token+2)*width+column+j]
			}
		}
	}
	return out
}

package bert

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/evoke-nlp/evoke/gpu"
	"github.com/evoke-nlp/evoke/internal/testkit"
)

// BenchmarkInt8 is for profiles: BERT-base on one core.
func BenchmarkInt8(b *testing.B) {
	testkit.Must(b, gpu.Load(testkit.RuntimeDir()))
	rng := rand.New(rand.NewPCG(1, 1))
	sequence := func(length int) *Sequence { return RandomSequence(length, BaseShape.Vocabulary, rng) }
	e, err := NewEncoder(RandomWeights(BaseShape, rng), Options{Device: gpu.CPU, Precision: Int8, Sample: []*Sequence{sequence(64)}})
	testkit.Must(b, err)
	defer e.Close()
	for _, shape := range []struct{ texts, length int }{{1, 12}, {20, 12}, {9, 28}, {1, 500}} {
		b.Run(fmt.Sprintf("%d texts of %d", shape.texts, shape.length), func(b *testing.B) {
			batch := make([]*Sequence, shape.texts)
			for i := range batch {
				batch[i] = sequence(shape.length)
			}
			for b.Loop() {
				testkit.Must(b, e.Run(Pass{Layer: BaseShape.Layers, Mean: true}, batch))
			}
			b.ReportMetric(float64(b.N*shape.texts*shape.length)/b.Elapsed().Seconds(), "tokens/s")
		})
	}
}

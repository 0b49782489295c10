//go:build replay

package gpu

import (
	"slices"
	"sync"

	"github.com/evoke-nlp/evoke/gpu/onnx"
)

// Under this tag, which only bench/feed has, a graph runs once for each batch of tokens and then costs nothing.
// Its real outputs are played back, since the time to decode a tree depends on the scores.
func init() {
	type batch struct {
		session *Session
		ids     string
	}
	var recorded sync.Map
	run = func(s *Session, inputs map[string]onnx.Tensor, outputs []onnx.Tensor) error {
		key := batch{s, string(inputs["ids"].Data)}
		if earlier, ok := recorded.Load(key); ok {
			for i, data := range earlier.([][]byte) {
				copy(outputs[i].Data, data)
			}
			return nil
		}
		err := s.run(inputs, outputs)
		var all [][]byte
		for _, output := range outputs {
			all = append(all, slices.Clone(output.Data))
		}
		recorded.Store(key, all)
		return err
	}
}

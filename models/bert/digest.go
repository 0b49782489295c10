package bert

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
)

// Digest tells one set of weights from another. It reads only the first row of each matrix, since
// training changes all rows, and so takes no time at start-up.
func (w *Weights) Digest() string {
	rows := [][]float32{w.Words.Row(0), w.Words.Row(w.Words.Rows / 2), w.Positions.Row(0), w.Norm.Scale, w.Norm.Shift}
	for _, l := range w.Layers {
		for _, linear := range []Linear{l.Query, l.Key, l.Value, l.Project, l.Up, l.Down} {
			rows = append(rows, linear.Weight.Row(0), linear.Bias)
		}
		rows = append(rows, l.AttentionNorm.Scale, l.AttentionNorm.Shift, l.OutputNorm.Scale, l.OutputNorm.Shift)
	}
	hash := sha256.New()
	for _, row := range rows {
		_ = binary.Write(hash, binary.LittleEndian, row) // a hash takes any bytes
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:4])
}

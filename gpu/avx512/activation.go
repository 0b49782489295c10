package avx512

// The gate is known on pieces that lie evenly about 0. The first and last stand for all beyond them too.
const (
	pieces        = 32 // as many as one instruction can look up
	piecesPerUnit = 3
)

// Activation is a function x·gate(x), where the gate goes from 0 to 1, as in GELU and ReLU.
// It holds a cubic for each piece of the gate, which for GELU is right to within 0.00001.
type Activation struct {
	cubics [4][pieces]float32 // the coefficients of each power of t, which goes from 0 to 1 across a piece
}

// NewActivation tabulates gate, which must be 0 below −5 and 1 above 5, and smooth but perhaps at 0.
func NewActivation(gate func(x float64) float64) *Activation {
	a := &Activation{}
	a.cubics[0][pieces-1] = 1
	nodes := [4]float64{0.038, 0.309, 0.691, 0.962} // Chebyshev's, which spread the error evenly
	for piece := 1; piece < pieces-1; piece++ {
		var cubic [4]float64
		for i, node := range nodes { // Lagrange's interpolation
			term := [4]float64{gate((float64(piece-pieces/2) + node) / piecesPerUnit)}
			for j, other := range nodes {
				if j != i {
					term = timesRoot(term, other, 1/(node-other))
				}
			}
			for power := range cubic {
				cubic[power] += term[power]
			}
		}
		for power, coefficient := range cubic {
			a.cubics[power][piece] = float32(coefficient)
		}
	}
	return a
}

// timesRoot returns p(t)·(t − root)·scale, for p of degree two or less.
func timesRoot(p [4]float64, root, scale float64) [4]float64 {
	return [4]float64{-root * p[0] * scale, (p[0] - root*p[1]) * scale, (p[1] - root*p[2]) * scale, p[2] * scale}
}

package avx512

// Strides count elements. Nothing here checks a bound, and every count must be above 0.

// peak returns the largest magnitude of row[i]·gains[i] in so many rows.
//
//go:noescape
func peak(x *float32, stride, rows int, gains []float32) float32

// round sets bytes[i] to the whole number nearest to x[i]·gains[i]·scale, plus zero, within 0 to 255.
//
//go:noescape
func round(bytes []uint8, x, gains []float32, scale float32, zero int32)

// multiplyTile multiplies tileRows rows of bytes, of which row is the first, by p. For each of units it writes
// a row of Panel results, times that unit and p's scales, plus bias. For each group of inputs it
// prefetches from ahead, and moves that on by pace.
//
//go:noescape
func multiplyTile(y *float32, stride int, row []uint8, units []float32, p *panel, bias *float32, ahead *int8, pace int)

// activate applies a to Panel values in each of so many rows.
//
//go:noescape
func activate(y *float32, stride, rows int, a *Activation)

// pairUp fills to, [rows, columns], with each value of x and the one that lies apart from it, times scale.
//
//go:noescape
func pairUp(to *pair, x *float32, apart, stride, rows, columns int, scale float32)

// multiplyStrip sets c, [stripRows, Strip], to unit times a, [stripRows, depth], times b, [depth, Strip].
//
//go:noescape
func multiplyStrip(c *float32, cRow int, a *pair, aRow, aColumn int, b *pair, bRow, depth int, unit float32)

// softmax makes each column of scores, which is a Strip wide, proportional to 2^(scale·score), with a sum of 1.
//
//go:noescape
func softmax(scores []float32, scale float32)

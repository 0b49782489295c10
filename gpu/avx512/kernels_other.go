//go:build !amd64

package avx512

const unavailable = "avx512: not Available"

func peak(*float32, int, int, []float32) float32 { panic(unavailable) }

func round([]uint8, []float32, []float32, float32, int32) { panic(unavailable) }

func multiplyTile(*float32, int, []uint8, []float32, *panel, *float32, *int8, int) {
	panic(unavailable)
}

func activate(*float32, int, int, *Activation) { panic(unavailable) }

func pairUp(*pair, *float32, int, int, int, int, float32)                    { panic(unavailable) }
func multiplyStrip(*float32, int, *pair, int, int, *pair, int, int, float32) { panic(unavailable) }

func softmax([]float32, float32) { panic(unavailable) }

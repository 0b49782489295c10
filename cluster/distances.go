package cluster

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"
)

// triangle holds a value for each pair of distinct points.
type triangle []float32

func (t triangle) at(i, j int) *float32 {
	if i < j {
		i, j = j, i
	}
	return &t[i*(i-1)/2+j]
}

// squaredDistances uses |a − b|² = |a|² + |b|² − 2a·b, which makes most of the work a matrix product.
func squaredDistances(points [][]float32) triangle {
	n, d := len(points), len(points[0])
	// Moving the points to the origin keeps their norms small, and so the cancellation.
	centre, centred, norms := Mean(points), make([]float32, n*d), make([]float32, n)
	for i, p := range points {
		row := centred[i*d : (i+1)*d]
		for j := range row {
			row[j] = p[j] - centre[j]
		}
		norms[i] = blas32.Dot(dense(row), dense(row))
	}
	rows := func(from, to int) blas32.General {
		return blas32.General{Rows: to - from, Cols: d, Stride: d, Data: centred[from*d : to*d]}
	}

	const band = 256 // rows of the product at a time
	t, products := make(triangle, n*(n-1)/2), make([]float32, min(band, n)*n)
	for from := 0; from < n; from += band {
		to := min(from+band, n)
		blas32.Gemm(blas.NoTrans, blas.Trans, 1, rows(from, to), rows(0, to), 0,
			blas32.General{Rows: to - from, Cols: to, Stride: to, Data: products})
		for i := from; i < to; i++ {
			for j := range i {
				*t.at(i, j) = max(0, norms[i]+norms[j]-2*products[(i-from)*to+j])
			}
		}
	}
	return t
}

package cluster

import "math/rand/v2"

// Divide splits points in two by 2-means, and each half again, for as long as apart holds of the halves.
// Unlike a BIC, a test of their distance does not find more clusters merely because there are more points.
func Divide(points [][]float32, apart func(a, b [][]float32) bool, rng *rand.Rand) []int {
	parts, count := make([]int, len(points)), 0
	var divide func(members []int)
	divide = func(members []int) {
		var halves [2][]int
		if len(members) > 1 {
			for i, half := range Bisect(Select(points, members), rng) {
				halves[half] = append(halves[half], members[i])
			}
		}
		if len(halves[1]) > 0 && apart(Select(points, halves[0]), Select(points, halves[1])) {
			divide(halves[0])
			divide(halves[1])
			return
		}
		for _, i := range members {
			parts[i] = count
		}
		count++
	}
	divide(Indices(len(points)))
	labels, _ := Label(parts)
	return labels
}

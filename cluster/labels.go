// Package cluster is mathematics on vectors: X-means, bisection, linkage, Chinese Whispers, t-SNE, and the scores of a clustering.
//
// A clustering is a label for each point. Labels count from 0, in the order of first appearance.
// Distances are Euclidean where no Metric is given. All points of a call must have the same length, and are not changed.
package cluster

// Label numbers the distinct keys, and returns how many there are.
func Label[K comparable](keys []K) (labels []int, count int) {
	labels = make([]int, len(keys))
	numbers := map[K]int{}
	for i, key := range keys {
		number, ok := numbers[key]
		if !ok {
			number = len(numbers)
			numbers[key] = number
		}
		labels[i] = number
	}
	return labels, len(numbers)
}

// Members lists the indices that have each label.
func Members(labels []int) [][]int {
	var members [][]int
	for i, label := range labels {
		for label >= len(members) {
			members = append(members, nil)
		}
		members[label] = append(members[label], i)
	}
	return members
}

// Select returns the points at the given indices.
func Select[Point any](points []Point, indices []int) []Point {
	selected := make([]Point, len(indices))
	for i, index := range indices {
		selected[i] = points[index]
	}
	return selected
}

// Groups lists the indices that have each distinct key, in the order of first appearance.
func Groups[K comparable](keys []K) [][]int {
	labels, _ := Label(keys)
	return Members(labels)
}

// Indices returns 0, 1, …, count − 1.
func Indices(count int) []int {
	indices := make([]int, count)
	for i := range indices {
		indices[i] = i
	}
	return indices
}

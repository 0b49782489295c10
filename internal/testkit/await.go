package testkit

import "time"

// Eventually reports whether something comes to hold. Its patience only runs out when a test fails.
func Eventually(holds func() bool) bool {
	const patience, longestPause = 2 * time.Minute, 200 * time.Millisecond
	for start := time.Now(); !holds(); time.Sleep(min(time.Millisecond+time.Since(start)/10, longestPause)) {
		if time.Since(start) > patience {
			return false
		}
	}
	return true
}

// Await ends the test unless something comes to hold.
func Await(t T, what string, holds func() bool) {
	t.Helper()
	if !Eventually(holds) {
		t.Fatalf("waited in vain: %s", what)
	}
}

package load

import (
	"cmp"
	"slices"
	"time"

	"github.com/HdrHistogram/hdrhistogram-go"
)

// Measurement is what one load gave. Latencies are in milliseconds, and of the requests that succeeded.
type Measurement struct {
	Load
	Seconds float64 `json:"seconds"`
	Stable  bool    `json:"stable"`

	Succeeded  int    `json:"succeeded"`
	Refused    int    `json:"refused"` // with 429
	Failed     int    `json:"failed"`
	FirstError string `json:"first_error,omitzero"`

	RequestsASecond float64 `json:"requests_a_second"`
	InputsASecond   float64 `json:"inputs_a_second"`

	P50    float64            `json:"p50"`
	P90    float64            `json:"p90"`
	P99    float64            `json:"p99"`
	P999   float64            `json:"p99.9"`
	Max    float64            `json:"max"`
	Stages map[string]float64 `json:"stages,omitempty"` // the means of Server-Timing
}

// measure counts the requests that were due in a period however late their replies, and for the throughput the replies that came in it.
func measure(samples []sample, from, to time.Time, batch int) Measurement {
	m := Measurement{Seconds: to.Sub(from).Seconds(), Stages: map[string]float64{}}
	microseconds := hdrhistogram.New(1, time.Hour.Microseconds(), 3)
	for _, s := range samples {
		if s.succeeded() && s.answered.After(from) && !s.answered.After(to) {
			m.RequestsASecond += 1 / m.Seconds
		}
		switch {
		case s.due.Before(from):
		case s.refused:
			m.Refused++
		case s.failure != nil:
			if m.Failed++; m.Failed == 1 {
				m.FirstError = s.failure.Error()
			}
		default:
			m.Succeeded++
			_ = microseconds.RecordValue(min(s.latency(), time.Hour).Microseconds()) // which is in range
			for stage, took := range s.stages {
				m.Stages[stage] += took
			}
		}
	}
	for stage := range m.Stages {
		m.Stages[stage] /= float64(m.Succeeded)
	}
	at := func(percent float64) float64 { return float64(microseconds.ValueAtPercentile(percent)) / 1000 }
	m.InputsASecond, m.P50, m.P90, m.P99, m.P999, m.Max = m.RequestsASecond*float64(batch), at(50), at(90), at(99), at(99.9), at(100)
	return m
}

// Meets reports whether every request succeeded, and 99 in a hundred within limit.
func (m Measurement) Meets(limit time.Duration) bool {
	return m.Succeeded > 0 && m.Refused+m.Failed == 0 && m.P99 <= limit.Seconds()*1000
}

// Quantile returns the value that a share of all lie below, or zero if there are none.
func Quantile[T cmp.Ordered](values []T, share float64) (quantile T) {
	if len(values) == 0 {
		return quantile
	}
	return slices.Sorted(slices.Values(values))[min(int(share*float64(len(values))), len(values)-1)]
}

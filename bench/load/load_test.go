package load

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/evoke-nlp/evoke/corpus"
	"github.com/evoke-nlp/evoke/internal/testkit"
	"github.com/evoke-nlp/evoke/syntax"
)

// server answers in a test's own time, with the status that it returns.
type server func() int

func (s server) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: s(), Header: http.Header{"Server-Timing": {`queue;dur=1, model;desc="a";dur=2.5`}}, Body: http.NoBody}, nil
}

func clientOf(s server) *Client {
	return &Client{URL: "http://server/", Requests: &Requests{Source: Source{Batch: 2}}, http: &http.Client{Transport: s}}
}

// oneAtATime takes 10 ms for each request, and so at most 100 a second.
func oneAtATime() server {
	turn := make(chan struct{}, 1)
	return func() int {
		turn <- struct{}{}
		time.Sleep(10 * time.Millisecond)
		<-turn
		return http.StatusOK
	}
}

func near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance*want }

var schedule = Schedule{Window: 10 * time.Second, MaxWindows: 6}

func TestAClosedLoopFollowsLittlesLaw(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, err := clientOf(oneAtATime()).Run(t.Context(), Load{Clients: 4}, schedule)
		if err != nil || !m.Stable || m.Seconds != 30 || !near(m.InputsASecond, 200, 0.01) || !near(m.P50, 40, 0.01) || m.Stages["model"] != 2.5 {
			t.Errorf("got %+v, %v", m, err)
		}
	})
}

func TestAnOpenLoopCountsAStallAgainstEveryRequestThatWasDue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stall := time.Now().Add(15 * time.Second)
		m, err := clientOf(func() int {
			if since := time.Since(stall); since > 0 {
				time.Sleep(time.Second - since) // one second of the thirty
			}
			time.Sleep(time.Millisecond)
			return http.StatusOK
		}).Run(t.Context(), Load{Rate: 200}, schedule)
		if err != nil || !near(m.RequestsASecond, 200, 0.05) || !near(m.P90, 1, 0.01) || !near(m.P99, 700, 0.15) {
			t.Errorf("got %+v, %v", m, err)
		}
	})
}

func TestRefusalsAndErrorsAreCountedApart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var n atomic.Int64
		m, err := clientOf(func() int {
			time.Sleep(100 * time.Millisecond)
			return []int{200, 200, 200, 429, 429, 500}[n.Add(1)%6]
		}).Run(t.Context(), Load{Clients: 1}, schedule)
		if err != nil || !near(float64(m.Succeeded), 150, 0.02) || !near(float64(m.Refused), 100, 0.02) || !near(float64(m.Failed), 50, 0.03) ||
			!strings.HasPrefix(m.FirstError, "status 500") || m.Meets(time.Hour) {
			t.Errorf("got %+v, %v", m, err)
		}
	})
}

func TestAnOverloadedServerIsNotStableAndBoundsTheSearch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := clientOf(oneAtATime())
		if m, err := c.Run(t.Context(), Load{Rate: 120}, schedule); err != nil || m.Stable || !near(m.RequestsASecond, 100, 0.01) {
			t.Errorf("got %+v, %v", m, err)
		}
		// In an M/D/1 queue at 77% of its capacity, one request in a hundred takes over ten times the service.
		report := Report{Name: "<one>", Limit: 100}
		highest, err := c.Search(t.Context(), 100*time.Millisecond, schedule, func(m Measurement) { report.Measurements = append(report.Measurements, m) })
		if err != nil || !near(highest, 77, 0.1) {
			t.Errorf("got %v, %v", highest, err)
		}

		var plot struct {
			Texts []string   `xml:"text"`
			Dots  []struct{} `xml:"g>circle"`
		}
		if err := xml.Unmarshal(Plot(report), &plot); err != nil || len(plot.Dots) != 10 || !slices.Contains(plot.Texts, "<one>") ||
			bytes.Contains(Plot(report), []byte("%!")) {
			t.Errorf("the plot has %v, %v", plot, err)
		}
	})
}

func TestNoInputIsSentTwice(t *testing.T) {
	text := "a b|c|a b|d e f g|h|i j"
	requests, err := Source{
		Reader: corpus.Reader{Stdin: strings.NewReader(text)}, Files: []string{"-"}, MinWords: 2, MaxWords: 3, Batch: 1, Fields: map[string]any{"model": "m"},
		Split: func(document string) (sentences []syntax.Sentence) {
			for sentence := range strings.SplitSeq(document, "|") {
				sentences = append(sentences, syntax.Sentence{{Form: sentence}})
			}
			return sentences
		},
	}.For("/v1/embeddings")
	testkit.Must(t, err)
	var got []string
	for err == nil {
		var body []byte
		body, err = requests.next()
		got = append(got, string(body))
	}
	slices.Sort(got)
	if want := `[ {"input":["a b"],"model":"m"} {"input":["c h"],"model":"m"} {"input":["i j"],"model":"m"}]`; fmt.Sprint(got) != want || !errors.Is(err, ErrExhausted) {
		t.Errorf("got %v, %v", got, err)
	}
}

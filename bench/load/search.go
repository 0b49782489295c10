package load

import (
	"context"
	"time"
)

// Search finds the highest rate of an open loop that meets a limit on p99, to within about 3% of the server's
// capacity. It is 0 if none does. Each measurement goes to report as it is made.
func (c *Client) Search(ctx context.Context, limit time.Duration, schedule Schedule, report func(Measurement)) (highest float64, err error) {
	const enoughClients, halvings = 256, 5
	// A closed loop cannot overrun the server, so it finds the capacity: more clients no longer get more done.
	var capacity float64
	quick := Schedule{Window: schedule.Window / 2}
	for clients := 4; ; clients *= 4 {
		m, err := c.Run(ctx, Load{Clients: clients}, quick)
		if err != nil {
			return 0, err
		}
		report(m)
		grew := m.RequestsASecond > 1.1*capacity
		if capacity = max(capacity, m.RequestsASecond); !grew || clients >= enoughClients || !m.Meets(limit) {
			break
		}
	}

	schedule.hopeless = limit
	tooHigh := 1.05 * capacity
	for i := 0; i < halvings && capacity > 0; i++ {
		m, err := c.Run(ctx, Load{Rate: (highest + tooHigh) / 2}, schedule)
		if err != nil {
			return 0, err
		}
		if report(m); m.Meets(limit) {
			highest = m.Rate
		} else {
			tooHigh = m.Rate
		}
	}
	return highest, nil
}

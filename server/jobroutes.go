package server

import (
	"context"
	"net/http"

	"github.com/gofiber/fiber/v2"

	"github.com/evoke-nlp/evoke"
)

// started is the reply of a route that has started a job.
type started struct{ jobStatus }

func (s started) send(c *fiber.Ctx) error {
	c.Location("/v1/jobs/" + s.ID)
	return send(c, http.StatusAccepted, s)
}

type jobParam struct {
	Job string `path:"job"`
}

type jobsReply struct {
	Jobs []jobStatus `json:"jobs" doc:"The oldest first."`
}

func (s *Server) listJobs(context.Context) (jobsReply, error) { return jobsReply{s.jobs.list()}, nil }

func (s *Server) showJob(_ context.Context, p jobParam, _ *none) (jobStatus, error) {
	_, status, err := s.jobs.find(p.Job)
	return status, err
}

// cancelJob answers once the job has ended, which may be by finishing after all.
func (s *Server) cancelJob(ctx context.Context, p jobParam, _ *none) (jobStatus, error) {
	j, _, err := s.jobs.find(p.Job)
	if err != nil {
		return jobStatus{}, err
	}
	j.cancel(evoke.ErrAbandoned)
	select {
	case <-j.finished:
		return s.showJob(ctx, p, nil)
	case <-ctx.Done():
		return jobStatus{}, context.Cause(ctx)
	}
}

package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

// process is a running evoke.
type process struct {
	cmd   *exec.Cmd
	ended chan struct{}
	err   error // once it has ended
}

// start runs evoke with more variables. Its messages go to evoke.log, and its temporary files to tempDir.
func (d *drill) start(variables []string, args ...string) (*process, error) {
	log, err := os.OpenFile(filepath.Join(d.work, "evoke.log"), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	p := &process{cmd: exec.Command(d.evoke, args...), ended: make(chan struct{})}
	p.cmd.Stderr, p.cmd.Env = log, append(append(os.Environ(), "TMPDIR="+d.tempDir()), variables...)
	if err := os.MkdirAll(d.tempDir(), 0o777); err != nil {
		return nil, err
	}
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		p.err = p.cmd.Wait()
		close(p.ended)
	}()
	return p, nil
}

func (d *drill) tempDir() string { return filepath.Join(d.work, "tmp") }

// wait returns an error unless the process exits with 0. If ctx ends first, it is killed.
func (p *process) wait(ctx context.Context) error {
	select {
	case <-ctx.Done():
		p.kill()
	case <-p.ended:
	}
	return p.err
}

// stop sends SIGTERM, and waits.
func (p *process) stop(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return errors.Join(p.cmd.Process.Signal(syscall.SIGTERM), p.wait(ctx))
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // it may have ended
	<-p.ended
}

// wasKilled tells a process that kill ended from one that had exited by then.
func (p *process) wasKilled() bool { return !p.cmd.ProcessState.Exited() }

func (p *process) hasEnded() bool {
	select {
	case <-p.ended:
		return true
	default:
		return false
	}
}

// residentMB counts the C heap too.
func (p *process) residentMB() (float64, error) {
	statm, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", p.cmd.Process.Pid))
	if err != nil {
		return 0, fmt.Errorf("the server has gone: %w", err)
	}
	var size, resident int
	_, err = fmt.Sscan(string(statm), &size, &resident)
	return float64(resident*os.Getpagesize()) / 1e6, err
}

// server is a process that serves.
type server struct {
	*process
	address
}

// serve starts a server at an address, or with "" at a free one, and waits until it is ready.
func (d *drill) serve(ctx context.Context, at address, flags ...string) (s server, err error) {
	if s.address = at; at == "" {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return s, err
		}
		s.address = address(listener.Addr().String())
		listener.Close()
	}
	if s.process, err = d.start(nil, append([]string{"serve", "--listen", string(s.address)}, flags...)...); err != nil {
		return s, err
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Minute) // it may have to fetch its model
	defer cancel()
	err = await(ctx, 20*time.Millisecond, func() bool { return s.hasEnded() || s.probe(ctx, "/readyz") == nil })
	if err != nil || s.hasEnded() {
		s.kill()
		return s, fmt.Errorf("the server did not turn ready: %w", errors.Join(err, s.err))
	}
	return s, nil
}

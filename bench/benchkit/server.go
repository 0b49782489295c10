package benchkit

import (
	"context"
	"fmt"
	"net"
	"net/http"

	"github.com/go-json-experiment/json"
	"github.com/valyala/fasthttp"
	"go.uber.org/zap"

	"github.com/evoke-nlp/evoke"
	"github.com/evoke-nlp/evoke/server"
)

// Server is the URL of one in this process.
type Server string

// Serve answers on loopback until the process ends.
func Serve(engine *evoke.Engine) (Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	s := server.New(engine, server.Options{Log: zap.NewExample(), Metrics: server.NewMetrics()})
	go func() { panic(s.Serve(context.Background(), listener)) }()
	return Server("http://" + listener.Addr().String()), nil
}

// Post decodes the reply, unless that is nil. Its client takes little from the cores that it shares with the server.
func (s Server) Post(path string, body map[string]any, reply any) error {
	request, response := fasthttp.AcquireRequest(), fasthttp.AcquireResponse()
	defer fasthttp.ReleaseRequest(request)
	defer fasthttp.ReleaseResponse(response)
	request.Header.SetMethod(http.MethodPost)
	request.SetRequestURI(string(s) + path)
	if err := json.MarshalWrite(request.BodyWriter(), body); err != nil {
		return err
	}
	switch err := fasthttp.Do(request, response); {
	case err != nil:
		return err
	case response.StatusCode() != http.StatusOK:
		return fmt.Errorf("%s: status %d: %s", path, response.StatusCode(), response.Body())
	case reply == nil:
		return nil
	}
	return json.Unmarshal(response.Body(), reply)
}

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/spf13/cobra"

	"github.com/evoke-nlp/evoke/bench/load"
	"github.com/evoke-nlp/evoke/internal/jsonl"
	"github.com/evoke-nlp/evoke/models/analyser"
)

type benchFlags struct {
	inputFlags
	source   load.Source
	schedule load.Schedule
	rates    []float64
	clients  []int
	limit    time.Duration
	timeout  time.Duration
	headers  []string

	fields, format, plot string
}

func benchCommand() *cobra.Command {
	var b benchFlags
	cmd := &cobra.Command{
		Use:   "bench URL [FILE...]",
		Short: "Measure the latency and throughput of a running server",
		Long: `Measure the latency and throughput of a running server: any route of evoke's, or any OpenAI-compatible /embeddings.

The FILEs give sentences, targets or clauses, as the route needs, and none is sent twice. Each load warms up for one
window, and then runs until the medians of three in a row are within 10% of their mean.`,
		Example: `  evoke bench http://127.0.0.1:8080/v1/analyze novel.txt --clients 1,4,16
  evoke bench http://127.0.0.1:8080/v1/embeddings articles.jsonl --search-p99 250ms --plot latency.svg
  evoke bench http://127.0.0.1:8080/v1/vectors targets.jsonl --rate 50,100 --fields '{"kind": "frame"}'`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return b.run(cmd, args[0], args[1:]) },
	}
	b.add(cmd)
	flags := cmd.Flags()
	flags.Float64SliceVar(&b.rates, "rate", nil, "open loops: requests a second, arriving at random whatever the server does")
	flags.IntSliceVar(&b.clients, "clients", nil, "closed loops: clients that each wait for their last reply (default: 1,4,16 unless another load is given)")
	flags.DurationVar(&b.limit, "search-p99", 0, "search for the highest rate at which p99 is within this, and no request fails")
	flags.DurationVar(&b.schedule.Window, "window", 3*time.Second, "three of these are reported for each load")
	flags.IntVar(&b.schedule.MaxWindows, "max-windows", 10, "after which a load is reported as not stable")
	flags.IntVar(&b.source.Batch, "inputs", 1, "in each request")
	flags.IntVar(&b.source.MinWords, "min-words", 0, "join sentences into texts of at least so many words")
	flags.IntVar(&b.source.MaxWords, "max-words", 0, "pass over sentences that would make a text longer")
	flags.Uint64Var(&b.source.Seed, "seed", 0, "for the order of the inputs and the arrivals")
	flags.StringVar(&b.fields, "fields", "{}", `a JSON object to add to every request, such as {"model": "bert"}`)
	flags.StringArrayVar(&b.headers, "header", nil, `to send, as in "Authorization: Bearer KEY"`)
	flags.DurationVar(&b.timeout, "timeout", time.Minute, "after which a request counts as an error")
	flags.StringVar(&b.format, "format", "table", "table or json")
	flags.StringVar(&b.plot, "plot", "", "a file for an SVG of latency against throughput")
	return cmd
}

func (b *benchFlags) run(cmd *cobra.Command, address string, files []string) error {
	loads, err := b.loads()
	if err == nil && b.plot != "" {
		err = checkOutput(b.plot, b.reader(cmd), files)
	}
	if err != nil {
		return err
	}
	client, err := b.client(cmd, address, files)
	if err != nil {
		return err
	}
	defer client.Close()
	if err := client.Check(cmd.Context()); err != nil {
		return err
	}

	table := cmd.OutOrStdout()
	if b.format == "json" {
		table = cmd.ErrOrStderr()
	}
	report, err := b.measure(cmd.Context(), client, loads, table)
	if b.plot != "" && len(report.Measurements) > 0 { // what was measured before an error still holds
		err = errors.Join(err, os.WriteFile(b.plot, load.Plot(report), 0o666))
	}
	if b.format == "json" {
		err = errors.Join(err, jsonl.Write(cmd.OutOrStdout(), report))
	}
	return err
}

func (b *benchFlags) loads() (loads []load.Load, err error) {
	if len(b.rates)+len(b.clients) == 0 && b.limit == 0 {
		b.clients = []int{1, 4, 16}
	}
	for _, clients := range b.clients {
		loads = append(loads, load.Load{Clients: clients})
	}
	for _, rate := range b.rates {
		loads = append(loads, load.Load{Rate: rate})
	}
	for _, l := range loads {
		err = errors.Join(err, l.Check())
	}
	switch {
	case b.format != "table" && b.format != "json":
		return nil, errors.New("format: must be table or json")
	case b.schedule.Window <= 0 || b.timeout <= 0 || b.source.Batch < 1 || b.limit < 0:
		return nil, errors.New("--window, --timeout, --inputs and --search-p99 must be above 0")
	}
	return loads, err
}

func (b *benchFlags) client(cmd *cobra.Command, address string, files []string) (*load.Client, error) {
	route, err := url.Parse(address)
	if err != nil || route.Host == "" {
		return nil, fmt.Errorf("%s is no URL, as http://127.0.0.1:8080/v1/analyze is", address)
	}
	if err := json.Unmarshal([]byte(b.fields), &b.source.Fields); err != nil {
		return nil, errors.New("fields: must be a JSON object")
	}
	header := http.Header{"Content-Type": {"application/json"}}
	for _, line := range b.headers {
		name, value, ok := strings.Cut(line, ":")
		if !ok {
			return nil, errors.New("header: must be NAME: VALUE")
		}
		header.Set(strings.TrimSpace(name), strings.TrimSpace(value))
	}
	rules, err := analyser.ShippedRules()
	if err != nil {
		return nil, err
	}
	b.source.Reader, b.source.Files, b.source.Split = b.reader(cmd), files, rules.Splitter.Split
	requests, err := b.source.For(route.Path)
	return load.NewClient(address, header, requests, b.timeout), err
}

func (b *benchFlags) measure(ctx context.Context, client *load.Client, loads []load.Load, table io.Writer) (report load.Report, err error) {
	route, _ := url.Parse(client.URL)
	report.Name = route.Host + route.Path // without any password or key
	record := func(m load.Measurement) {
		m.WriteRow(table)
		report.Measurements = append(report.Measurements, m)
	}
	load.WriteHeader(table)
	for _, l := range loads {
		m, err := client.Run(ctx, l, b.schedule)
		if err != nil {
			return report, err
		}
		record(m)
	}
	if b.limit == 0 {
		return report, nil
	}
	highest, err := client.Search(ctx, b.limit, b.schedule, record)
	if err == nil {
		report.Limit, report.Highest = b.limit.Seconds()*1000, &highest
		fmt.Fprintf(table, "highest rate with p99 within %v: %.1f a second\n", b.limit, highest)
	}
	return report, err
}

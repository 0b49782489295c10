# Unit tests of the chart's rules, for promtool. A series has a value every 30 seconds: 0+3x10 is 0, 3, ... 30.
rule_files: [rules.json]
evaluation_interval: 30s
tests:
  - name: the autoscaler gets a number from a busy pod and from an idle one
    interval: 30s
    input_series:
      - series: evoke_workers{namespace="everything", job="evoke-metrics", pod="a"}
        values: 2x20
      - series: evoke_busy_seconds_total{namespace="everything", job="evoke-metrics", pod="a"}
        values: 0+45x20
      - series: evoke_queue_wait_seconds_sum{namespace="everything", job="evoke-metrics", pod="a"}
        values: 0+30x20
      - series: evoke_queue_wait_seconds_count{namespace="everything", job="evoke-metrics", pod="a"}
        values: 0+120x20
      - series: evoke_workers{namespace="everything", job="evoke-metrics", pod="b"}
        values: 2x20
      - series: evoke_busy_seconds_total{namespace="everything", job="evoke-metrics", pod="b"}
        values: 7x20
      - series: evoke_queue_wait_seconds_sum{namespace="everything", job="evoke-metrics", pod="b"}
        values: 7x20
      - series: evoke_queue_wait_seconds_count{namespace="everything", job="evoke-metrics", pod="b"}
        values: 7x20
    promql_expr_test:
      - expr: max by (pod) (pod:evoke_busy_share:mean1m)
        eval_time: 5m
        exp_samples:
          - {labels: '{pod="a"}', value: 0.75}
          - {labels: '{pod="b"}', value: 0}
      - expr: max by (pod) (pod:evoke_queue_wait_seconds:mean1m)
        eval_time: 5m
        exp_samples:
          - {labels: '{pod="a"}', value: 0.25}
          - {labels: '{pod="b"}', value: 0}

  - name: the last pod goes after ten minutes, and another release's is no help
    interval: 30s
    input_series:
      - series: evoke_workers{namespace="everything", job="evoke-metrics", pod="a"}
        values: 2x20 stale
      - series: evoke_workers{namespace="other", job="evoke-metrics", pod="a"}
        values: 2x60
    alert_rule_test:
      - {eval_time: 14m, alertname: EvokeDown}
      - eval_time: 16m
        alertname: EvokeDown
        exp_alerts:
          - exp_labels: {namespace: everything, job: evoke-metrics, severity: critical}
            exp_annotations: {summary: "No pod has a model loaded."}

  - name: callers' faults and unready probes are no failures, but 5xx from minute 15 are
    interval: 30s
    input_series:
      - series: evoke_requests_total{namespace="everything", job="evoke-metrics", pod="a", route="/v1/analyze", status="200"}
        values: 0+60x60
      - series: evoke_requests_total{namespace="everything", job="evoke-metrics", pod="a", route="/v1/analyze", status="400"}
        values: 0+30x60
      - series: evoke_requests_total{namespace="everything", job="evoke-metrics", pod="a", route="/v1/analyze", status="500"}
        values: 0x30 30+30x30
      - series: evoke_requests_total{namespace="everything", job="evoke-metrics", pod="a", route="/readyz", status="503"}
        values: 0+15x60
    alert_rule_test:
      - {eval_time: 15m, alertname: EvokeFailing}
      - eval_time: 25m
        alertname: EvokeFailing
        exp_alerts:
          - exp_labels: {namespace: everything, job: evoke-metrics, severity: critical}
            exp_annotations: {summary: "25% of requests fail or time out."}
      - {eval_time: 25m, alertname: EvokeRefusing}

  - name: a few refusals, and from minute 15 many
    interval: 30s
    input_series:
      - series: evoke_requests_total{namespace="everything", job="evoke-metrics", pod="a", route="/v1/analyze", status="200"}
        values: 0+90x70
      - series: evoke_requests_total{namespace="everything", job="evoke-metrics", pod="a", route="/v1/analyze", status="429"}
        values: 0+3x30 120+30x40
    alert_rule_test:
      - {eval_time: 24m, alertname: EvokeRefusing}
      - eval_time: 30m
        alertname: EvokeRefusing
        exp_alerts:
          - exp_labels: {namespace: everything, job: evoke-metrics, severity: warning}
            exp_annotations: {summary: "25% of requests are refused for overload."}
      - {eval_time: 30m, alertname: EvokeFailing}

  - name: one route is slow, one is quick, and induction may take its time
    interval: 30s
    input_series:
      - series: evoke_request_duration_seconds_bucket{namespace="everything", job="evoke-metrics", pod="a", route="/v1/analyze", le="1"}
        values: 0+98x30
      - series: evoke_request_duration_seconds_bucket{namespace="everything", job="evoke-metrics", pod="a", route="/v1/analyze", le="3"}
        values: 0+100x30
      - series: evoke_request_duration_seconds_bucket{namespace="everything", job="evoke-metrics", pod="a", route="/v1/analyze", le="+Inf"}
        values: 0+100x30
      - series: evoke_request_duration_seconds_bucket{namespace="everything", job="evoke-metrics", pod="a", route="/v1/vectors", le="1"}
        values: 0+100x30
      - series: evoke_request_duration_seconds_bucket{namespace="everything", job="evoke-metrics", pod="a", route="/v1/vectors", le="3"}
        values: 0+100x30
      - series: evoke_request_duration_seconds_bucket{namespace="everything", job="evoke-metrics", pod="a", route="/v1/vectors", le="+Inf"}
        values: 0+100x30
      - series: evoke_request_duration_seconds_bucket{namespace="everything", job="evoke-metrics", pod="a", route="/v1/induce", le="1"}
        values: 0x30
      - series: evoke_request_duration_seconds_bucket{namespace="everything", job="evoke-metrics", pod="a", route="/v1/induce", le="3"}
        values: 0+9x30
      - series: evoke_request_duration_seconds_bucket{namespace="everything", job="evoke-metrics", pod="a", route="/v1/induce", le="+Inf"}
        values: 0+9x30
    alert_rule_test:
      - {eval_time: 9m, alertname: EvokeSlow}
      - eval_time: 12m
        alertname: EvokeSlow
        exp_alerts:
          - exp_labels: {namespace: everything, job: evoke-metrics, severity: warning, route: /v1/analyze}
            exp_annotations: {summary: "The p99 of /v1/analyze is 2s."}

  - name: one pod is always busy, and from minute 20 both are
    interval: 30s
    input_series:
      - series: evoke_workers{namespace="everything", job="evoke-metrics", pod="a"}
        values: 2x80
      - series: evoke_busy_seconds_total{namespace="everything", job="evoke-metrics", pod="a"}
        values: 0+60x80
      - series: evoke_workers{namespace="everything", job="evoke-metrics", pod="b"}
        values: 2x80
      - series: evoke_busy_seconds_total{namespace="everything", job="evoke-metrics", pod="b"}
        values: 0x40 54+54x40
    alert_rule_test:
      - {eval_time: 34m, alertname: EvokeSaturated}
      - eval_time: 38m
        alertname: EvokeSaturated
        exp_alerts:
          - exp_labels: {namespace: everything, job: evoke-metrics, severity: warning}
            exp_annotations: {summary: "The workers are busy 95% of the time."}

  - name: a restart at minute 5, and another at minute 10
    interval: 30s
    input_series:
      - series: process_start_time_seconds{namespace="everything", job="evoke-metrics", pod="a"}
        values: 0x9 300x9 600x80
    alert_rule_test:
      - {eval_time: 9m, alertname: EvokeRestarting}
      - eval_time: 11m
        alertname: EvokeRestarting
        exp_alerts:
          - exp_labels: {namespace: everything, job: evoke-metrics, severity: warning, pod: a}
            exp_annotations: {summary: "a has restarted 2 times in 30 minutes."}
      - {eval_time: 40m, alertname: EvokeRestarting}

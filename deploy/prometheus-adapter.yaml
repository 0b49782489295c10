# Values for the Prometheus Adapter's chart. They give the autoscaler the two series that evoke's rules record.
rules:
  custom:
    - seriesQuery: '{__name__=~"pod:evoke_.*:mean1m", namespace!="", pod!=""}'
      resources:
        overrides:
          namespace: {resource: namespace}
          pod: {resource: pod}
      name:
        matches: ^pod:(evoke_.*):mean1m$
        as: ${1}
      metricsQuery: max by (<<.GroupBy>>) (<<.Series>>{<<.LabelMatchers>>})

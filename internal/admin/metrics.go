package admin

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/sametick/sametick/internal/metric"
)

var refusedConnections = prometheus.NewDesc("sametick_connection_refusals_total",
	"TCP and QUIC connections that were refused before any request.", []string{"reason"}, nil)

// metrics has a registry of its own, so that a program may have several lobbies, and metrics of its own besides.
func metrics(config Config) http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collector(config), collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
}

type collector Config

// Describe promises nothing, since metrics may be added to a lobby that is running.
func (collector) Describe(chan<- *prometheus.Desc) {}

func (c collector) Collect(out chan<- prometheus.Metric) {
	for _, family := range c.Lobby.Metrics().Families() {
		desc := prometheus.NewDesc(family.Name, family.Help, family.Labels, nil)
		family.Read(func(series any, labels []string) {
			switch series := series.(type) {
			case *metric.Counter:
				out <- prometheus.MustNewConstMetric(desc, prometheus.CounterValue, float64(series.Total()), labels...)
			case *metric.Histogram:
				count, sum, upTo := series.Read()
				out <- prometheus.MustNewConstHistogram(desc, count, sum, upTo, labels...)
			case float64:
				out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, series, labels...)
			}
		})
	}
	if c.Listener != nil {
		for reason, count := range c.Listener.Refused() {
			out <- prometheus.MustNewConstMetric(refusedConnections, prometheus.CounterValue, float64(count), reason)
		}
	}
}

package main

import (
	"bytes"
	"fmt"
	"html"

	"github.com/sametick/sametick/remote"
)

// The plot is a grid with a row for each workload and a column for each measure, in pixels.
const (
	plotMargin  = 28
	columnWidth = 300
	barRoom     = 210 // of a column; the rest is for the figure at a bar's end
	barHeight   = 16
	barPitch    = 21
	headHeight  = 124
	rowHeight   = 122
	footHeight  = 52
	plotWidth   = 2*plotMargin + 3*columnWidth
)

const plotStyle = `text{font:13px system-ui,-apple-system,"Segoe UI",Helvetica,Arial,sans-serif;fill:#1f2933}` +
	`.title{font-size:20px;font-weight:600}.head{font-size:14px;font-weight:600}.note{font-size:12px;fill:#66727f}` +
	`.met{font-weight:600;fill:#0b7a5c}.missed{font-weight:600;fill:#c2410c}` +
	`.paper{fill:#fff}.rule{fill:#e4e7eb}.peer{fill:#9aa5b1}.ours{fill:#1769d2}.floor{fill:#b3d3f7}.mark{fill:#1f2933}`

type canvas struct{ bytes.Buffer }

func (c *canvas) text(x, y float64, class, text string) {
	fmt.Fprintf(c, "<text x=\"%.1f\" y=\"%.1f\" class=\"%s\">%s</text>\n", x, y, class, html.EscapeString(text))
}

func (c *canvas) box(x, y, width, height float64, class string) {
	fmt.Fprintf(c, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" rx=\"2\" class=\"%s\"/>\n", x, y, width, height, class)
}

// plot draws the medians as an SVG. Each cell has its own scale, which starts at zero.
func (r report) plot() []byte {
	rows := len(r.Outcomes)
	for _, o := range r.Outcomes {
		rows += len(o.transports()) - 1
	}
	height := float64(headHeight + rows*rowHeight + footHeight)
	var c canvas
	fmt.Fprintf(&c, "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%v\" viewBox=\"0 0 %[1]d %[2]v\" role=\"img\">\n", plotWidth, height)
	fmt.Fprintf(&c, "<title>What a player costs on Sametick and on Colyseus</title>\n<style>%s</style>\n", plotStyle)
	c.box(0, 0, plotWidth, height, "paper")
	c.heading()
	y := float64(headHeight)
	for _, o := range r.Outcomes {
		c.besideColyseus(y, o)
		y += rowHeight
	}
	for _, o := range r.Outcomes {
		if o.overFloor > 0 {
			c.besideFloor(y, o)
			y += rowHeight
		}
	}
	c.box(plotMargin, y, 3*columnWidth, 1, "rule")
	c.text(plotMargin, y+20, "note", r.method()+" "+r.Versions+".")
	c.text(plotMargin, y+37, "note", r.Machine+".")
	c.WriteString("</svg>\n")
	return c.Bytes()
}

func (c *canvas) heading() {
	c.text(plotMargin, 42, "title", "What a player costs: less is better")
	for _, key := range []struct {
		x           float64
		class, name string
	}{{0, "peer", "Colyseus"}, {96, "ours", "Sametick"}, {194, "floor", "Floor: the same packets, and no game"}} {
		c.box(plotMargin+key.x, 58, 12, 12, key.class)
		c.text(plotMargin+key.x+18, 69, "", key.name)
	}
	c.box(plotMargin+478, 56, 2, 16, "mark")
	c.text(plotMargin+487, 69, "", "Target")
	for i, m := range measures {
		c.text(column(i), 98, "head", m.name)
		c.text(column(i), 114, "note", m.unit)
	}
}

func column(i int) float64 { return float64(plotMargin + i*columnWidth) }

type bar struct {
	class string
	value float64
}

func (c *canvas) besideColyseus(y float64, o *outcome) {
	c.row(y, o.title+", WebSocket")
	for i, m := range measures {
		bars := []bar{{"peer", o.median(colyseus, m)}, {"ours", o.median(ours(remote.WebSocket), m)}}
		if m.name == serverCPU.name {
			bars = append(bars, bar{"floor", o.median(floor(remote.WebSocket), m)})
		}
		c.cell(column(i), y, bars, o.againstColyseus(m), "of Colyseus")
	}
}

func (c *canvas) besideFloor(y float64, o *outcome) {
	const over = remote.WebTransport
	c.row(y, o.title+", WebTransport")
	bars := []bar{{"floor", o.median(floor(over), serverCPU)}, {"ours", o.median(ours(over), serverCPU)}}
	c.cell(column(1), y, bars, o.againstFloor(over), "the floor")
}

func (c *canvas) row(y float64, title string) {
	c.box(plotMargin, y, 3*columnWidth, 1, "rule")
	c.text(plotMargin, y+22, "head", title)
}

// cell draws bars, of which the second is judged against the first.
func (c *canvas) cell(x, y float64, bars []bar, v verdict, against string) {
	y += 32
	target := v.target * bars[0].value
	longest := target
	for _, b := range bars {
		longest = max(longest, b.value)
	}
	scale := barRoom / longest
	for i, b := range bars {
		top, end := y+float64(i*barPitch), b.value
		c.box(x, top, b.value*scale, barHeight, b.class)
		if i == 1 {
			c.box(x+target*scale-1, top-2, 2, barHeight+4, "mark")
			end = max(end, target)
		}
		c.text(x+end*scale+7, top+13, "", figure(b.value))
	}
	class, word := "met", "target"
	if !v.met() {
		class, word = "missed", "misses"
	}
	c.text(x, y+float64(len(bars)*barPitch)+13, class, fmt.Sprintf("%s %s (%s %s)", share(v.ratio), against, word, share(v.target)))
}

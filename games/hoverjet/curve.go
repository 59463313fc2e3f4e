package hoverjet

import "github.com/sametick/sametick/geom"

// within returns the number nearest to v that is at most limit from zero.
func within(v, limit float64) float64 { return geom.Clamp(v, -limit, limit) }

// mix returns what is a share of the way from a to b. Either may be a product, so both are rounded first.
func mix(a, b, share float64) float64 { return float64(a) + float64((float64(b)-float64(a))*share) }

// ramp is 0 where v is at from and 1 where it is at to, with no kink at either, and level beyond them.
func ramp(v, from, to float64) float64 {
	switch t := float64((v - from) / (to - from)); {
	case t <= 0:
		return 0
	case t >= 1:
		return 1
	default:
		return ease(t)
	}
}

// ease is a ramp from 0 to 1, for a t that is between them.
func ease(t float64) float64 { return float64(t * t * (3 - float64(2*t))) }

// approach returns v moved toward a goal by at most a step. It arrives exactly, so rounding cannot stall it.
func approach(v, goal, step float64) float64 { return max(v-float64(step), min(v+float64(step), goal)) }

package synccost

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/cells"
)

const worthwhile = 0.9 // of a price, for another to be worth the change

// price is 0 for what was left out.
func (p *Prices) price(name string) float64 {
	if at := slices.IndexFunc(p.Measurements, func(m Measurement) bool { return m.Name == name }); at >= 0 {
		return p.Measurements[at].P50
	}
	return 0
}

func micros(value float64) string {
	if value < 10 {
		return strconv.FormatFloat(value, 'f', 2, 64)
	}
	return strconv.FormatFloat(value, 'f', 0, 64)
}

func (p *Prices) advise() []string {
	one, two, three := p.price(inFlightName(1)), p.price(inFlightName(2)), p.price(inFlightName(3))
	flight := fmt.Sprintf("Frames in flight: with one, each frame pays a round trip of %s µs, which is over 5%% of any frame under %.2g ms, and the host never overlaps the device. ", micros(one), 20*one/1000)
	if flight += fmt.Sprintf("With two it pays %s µs. ", micros(two)); three < worthwhile*two {
		flight += fmt.Sprintf("A third lowers that to %s µs, for a frame more of latency.", micros(three))
	} else {
		flight += "A third gains nothing here."
	}
	waits := "Waits: polling gains nothing here, so block."
	if blocking, polled := p.price(blockingWait), p.price(polledWait); polled < worthwhile*blocking {
		waits = fmt.Sprintf("Waits: polling ends a short wait %s µs sooner than blocking, and takes a core meanwhile.", micros(blocking-polled))
	}
	s := sizes[1]
	up, down := p.cheapest(upload, s), p.cheapest(readback, s)
	return []string{
		flight, waits,
		fmt.Sprintf("Upload: send %s in one piece through %s memory, in %s µs. `throng sweep uploads` tries scattered moves.", s.name, up.memory, micros(p.price(up.name(s, true)))),
		fmt.Sprintf("Readback: a blocking read of %s stalls the host for %s µs, after all the frames in flight. Collected frames later from %s memory, as by --readback, it costs %s µs.",
			s.name, micros(p.price(down.name(s, true))), down.memory, micros(p.price(down.name(s, false)))),
	}
}

// cheapest keeps to the usual route unless another is clearly faster.
func (p *Prices) cheapest(direction string, s size) (best route) {
	for _, t := range routes {
		if price := p.price(t.name(s, true)); t.direction == direction && price > 0 && (best == route{} || price < worthwhile*p.price(best.name(s, true))) {
			best = t
		}
	}
	return best
}

// Text is the list for people.
func (p *Prices) Text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Device: %s (%s), driver %s\n", p.Device.Name, p.Device.Type, p.Device.Driver)
	if p.Device.Type == "software" {
		text.WriteString("This is a software device: its times say nothing about a GPU.\n")
	}
	text.WriteByte('\n')
	rows := [][]string{{"measurement", "p50 µs", "p5 to p95", "samples", "what"}}
	for _, m := range p.Measurements {
		rows = append(rows, []string{m.Name, micros(m.P50), micros(m.P5) + " to " + micros(m.P95), strconv.Itoa(m.Samples), m.What})
	}
	cells.WriteAligned(&text, rows)
	return text.String() + "\n" + strings.Join(slices.Concat(p.Advice, p.Notes), "\n") + "\n"
}

// WriteJSON writes the list for programs.
func (p *Prices) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(p)
}

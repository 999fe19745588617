package main

import (
	"fmt"
	"testing"
)

func TestTheManualsKitingBeatsAPlainOrder(t *testing.T) {
	t.Parallel()
	const battles = 6
	output := shell(t, checkout, "", fmt.Sprint("python3 examples/kiting/kite.py --battles ", battles))
	var plain, kiting, other int
	_, err := fmt.Sscanf(output, "plain order: won %d of %d, %d%%\nkiting: won %d of", &plain, &other, &other, &kiting)
	if err != nil || kiting-plain < battles/2 {
		t.Errorf("got %v from %q", err, output)
	}
}

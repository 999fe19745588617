package checkpoint

import (
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/compute/capture"
)

func TestASenselessRecordIsRefused(t *testing.T) {
	for _, run := range []string{`[]`, `{"end": "9"}`, `{"end": 4}`, `{"end": 9223372036854775807}`} {
		if _, err := Of(&capture.Capture{Frames: 5, Run: []byte(run)}); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("%s: got %v", run, err)
		}
	}
}

func TestALaterSettingMakesNoDifferenceWhileItIsOff(t *testing.T) {
	got := Differences(nil, []Fact{{Name: "count", Value: "0"}, {Name: "switch", Value: "false"}, {Name: "used", Value: "true"}})
	if want := []string{"used was not set, and is true"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

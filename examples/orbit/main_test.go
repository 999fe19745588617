package main

import (
	"bytes"
	"encoding/csv"
	"strconv"
	"testing"
)

func TestHalfAreNorth(t *testing.T) {
	var out bytes.Buffer
	if err := run(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(&out).ReadAll()
	if err != nil || len(rows) != 1+frames {
		t.Fatalf("got %d rows, %v", len(rows), err)
	}
	last := len(rows[0]) - 1
	if north, _ := strconv.Atoi(rows[frames][last]); rows[0][last] != "north" || north < 4900 || north > 5100 {
		t.Errorf("the last column is %s = %d", rows[0][last], north)
	}
}

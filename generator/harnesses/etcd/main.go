// Records traces of go.etcd.io/raft/v3 under seeded schedules.
// Usage: go run . etcd OUTPUT_FOLDER [SEED:STEPS]...
// It records the runs that are named, or else the task's traces and examples.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
)

var values = []int{1, 2}

// The seeds are those, of the first few thousand, that together take the most
// branches of the library.
var recordings = []struct {
	folder string
	steps  int
	seeds  []uint64
}{
	{"traces", 100, []uint64{116, 1885, 2197, 2561, 3049, 3316, 3386, 4123, 4283, 4571}},
	{"examples", 24, []uint64{917, 1351}},
}

type header struct {
	Format    int            `json:"format"`
	System    string         `json:"system"`
	Source    string         `json:"source"`
	Seed      uint64         `json:"seed"`
	Constants map[string]any `json:"constants"`
	State     *state         `json:"state"`
}

func main() {
	if len(os.Args) < 3 || os.Args[1] != "etcd" {
		log.Fatal("usage: go run . etcd OUTPUT_FOLDER [SEED:STEPS]...")
	}
	output, runs := os.Args[2], os.Args[3:]
	if len(runs) == 0 {
		for _, r := range recordings {
			for _, seed := range r.seeds {
				write(filepath.Join(output, r.folder), seed, r.steps)
			}
		}
	}
	for _, run := range runs {
		var seed uint64
		var steps int
		_, err := fmt.Sscanf(run, "%d:%d", &seed, &steps)
		check(err)
		write(output, seed, steps)
	}
}

func write(folder string, seed uint64, steps int) {
	check(os.MkdirAll(folder, 0o755))
	path := filepath.Join(folder, fmt.Sprintf("seed-%d.ndjson", seed))
	check(os.WriteFile(path, record(seed, steps), 0o644))
}

func record(seed uint64, steps int) []byte {
	var trace bytes.Buffer
	lines := json.NewEncoder(&trace)
	s := newSchedule(seed)
	constants := map[string]any{"Nodes": setOf(nodeIDs...), "Values": setOf(values...)}
	check(lines.Encode(header{1, "etcd", "go.etcd.io/raft/v3 v3.6.0", seed, constants, s.observe()}))
	for range steps {
		check(lines.Encode(s.next()))
	}
	return trace.Bytes()
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

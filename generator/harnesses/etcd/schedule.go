// Draws the next step at random. One node at a time is nearly cut off, which
// brings about stale terms, diverging logs and new elections in a short run.

package main

import "math/rand/v2"

const (
	// busyNetwork is the number of messages at which timers and clients wait.
	busyNetwork = 5
	// meanPartition is the mean number of steps for which a node is cut off.
	meanPartition = 22
)

type choice struct {
	weight int
	take   func() step
}

type schedule struct {
	*cluster
	random *rand.Rand
	cutOff uint64 // 0 when every link works
}

func newSchedule(seed uint64) *schedule {
	return &schedule{cluster: newCluster(), random: rand.New(rand.NewPCG(seed, 0))}
}

func (s *schedule) next() step {
	if s.random.IntN(meanPartition) == 0 {
		s.cutOff = s.random.Uint64N(uint64(len(nodeIDs)) + 1)
	}
	choices := s.messageChoices()
	if len(s.network) < busyNetwork {
		for _, id := range nodeIDs {
			choices = append(choices, s.nodeChoices(id)...)
		}
	}
	total := 0
	for _, c := range choices {
		total += c.weight
	}
	drawn := s.random.IntN(total)
	for drawn >= choices[0].weight {
		drawn -= choices[0].weight
		choices = choices[1:]
	}
	return choices[0].take()
}

func (s *schedule) messageChoices() []choice {
	var choices []choice
	for i, m := range s.network {
		deliver, drop := 60, 2
		if m.From == s.cutOff || m.To == s.cutOff {
			deliver, drop = 2, 20
		}
		choices = append(choices,
			choice{deliver, func() step { return s.deliver(i) }},
			choice{drop, func() step { return s.drop(i) }})
	}
	return choices
}

func (s *schedule) nodeChoices(id uint64) []choice {
	campaign, tick, propose := 3, 1, 1
	if s.node(id).leads() {
		campaign, tick, propose = 1, 14, 7
	} else if !s.hasReachableLeader() {
		campaign = 8
	}
	return []choice{
		{campaign, func() step { return s.campaign(id) }},
		{tick, func() step { return s.tick(id) }},
		{propose, func() step { return s.propose(id, values[s.random.IntN(len(values))]) }},
	}
}

func (s *schedule) hasReachableLeader() bool {
	for _, id := range nodeIDs {
		if id != s.cutOff && s.node(id).leads() {
			return true
		}
	}
	return false
}

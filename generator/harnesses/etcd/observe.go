// Reads the contract's variables out of the real nodes, in the ITF encoding.

package main

import (
	"math"
	"reflect"

	pb "go.etcd.io/raft/v3/raftpb"
)

type set[T any] struct {
	Elements []T `json:"#set"`
}

func setOf[T any](elements ...T) set[T] {
	return set[T]{append([]T{}, elements...)}
}

type entry struct {
	Term  uint64 `json:"term"`
	Value byte   `json:"value"`
}

type message struct {
	Type       string  `json:"type"`
	From       uint64  `json:"from"`
	To         uint64  `json:"to"`
	Term       uint64  `json:"term"`
	LogTerm    uint64  `json:"logTerm"`
	Index      uint64  `json:"index"`
	Entries    []entry `json:"entries"`
	Commit     uint64  `json:"commit"`
	Reject     bool    `json:"reject"`
	RejectHint uint64  `json:"rejectHint"`
}

type progress struct {
	State      string `json:"state"`
	Match      uint64 `json:"match"`
	Next       uint64 `json:"next"`
	SentCommit uint64 `json:"sentCommit"`
	Paused     bool   `json:"paused"`
}

// state has one element a node in each slice: a function over 1..3.
type state struct {
	Role          []string      `json:"role"`
	Term          []uint64      `json:"term"`
	Vote          []uint64      `json:"vote"`
	Lead          []uint64      `json:"lead"`
	Log           [][]entry     `json:"log"`
	Commit        []uint64      `json:"commit"`
	VotesGranted  []set[uint64] `json:"votesGranted"`
	VotesRejected []set[uint64] `json:"votesRejected"`
	Progress      [][]progress  `json:"progress"`
	Network       set[message]  `json:"network"`
}

func (c *cluster) observe() *state {
	s := &state{Network: setOf[message]()}
	for _, n := range c.nodes {
		status := n.BasicStatus()
		s.Role = append(s.Role, status.RaftState.String())
		s.Term = append(s.Term, status.Term)
		s.Vote = append(s.Vote, status.Vote)
		s.Lead = append(s.Lead, status.Lead)
		s.Log = append(s.Log, n.observeLog())
		s.Commit = append(s.Commit, status.Commit)
		s.VotesGranted = append(s.VotesGranted, n.observeVotes(true))
		s.VotesRejected = append(s.VotesRejected, n.observeVotes(false))
		s.Progress = append(s.Progress, n.observeProgress())
	}
	for _, m := range c.network {
		s.Network.Elements = append(s.Network.Elements, observeMessage(m))
	}
	return s
}

func (n node) observeLog() []entry {
	last, err := n.storage.LastIndex()
	check(err)
	if last == 0 {
		return []entry{}
	}
	entries, err := n.storage.Entries(1, last+1, math.MaxUint64)
	check(err)
	return observeEntries(entries)
}

// observeVotes uses reflection, since the library does not export its tally.
func (n node) observeVotes(granted bool) set[uint64] {
	raft := reflect.ValueOf(n.RawNode).Elem().FieldByName("raft").Elem()
	votes := raft.FieldByName("trk").FieldByName("Votes")
	voters := setOf[uint64]()
	for _, id := range nodeIDs {
		if vote := votes.MapIndex(reflect.ValueOf(id)); vote.IsValid() && vote.Bool() == granted {
			voters.Elements = append(voters.Elements, id)
		}
	}
	return voters
}

func (n node) observeProgress() []progress {
	tracked := n.Status().Progress
	all := []progress{}
	for _, id := range nodeIDs {
		if p, ok := tracked[id]; ok {
			sentCommit := reflect.ValueOf(p).FieldByName("sentCommit").Uint()
			all = append(all, progress{p.State.String(), p.Match, p.Next, sentCommit, p.MsgAppFlowPaused})
		}
	}
	return all
}

func observeEntries(entries []pb.Entry) []entry {
	all := make([]entry, len(entries))
	for i, e := range entries {
		all[i].Term = e.Term
		if len(e.Data) > 0 {
			all[i].Value = e.Data[0]
		}
	}
	return all
}

func observeMessage(m pb.Message) message {
	return message{
		m.Type.String(), m.From, m.To, m.Term, m.LogTerm, m.Index,
		observeEntries(m.Entries), m.Commit, m.Reject, m.RejectHint,
	}
}

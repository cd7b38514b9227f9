// One real RawNode, and the application loop that the library asks for.

package main

import (
	"io"
	"log"
	"math"

	"go.etcd.io/raft/v3"
	pb "go.etcd.io/raft/v3/raftpb"
)

// never is a count of ticks or messages that no run reaches.
const never = 1 << 20

var nodeIDs = []uint64{1, 2, 3}

// storage knows the members from the start, so that the log begins empty.
type storage struct{ *raft.MemoryStorage }

func (s storage) InitialState() (pb.HardState, pb.ConfState, error) {
	hard, _, err := s.MemoryStorage.InitialState()
	return hard, pb.ConfState{Voters: nodeIDs}, err
}

type node struct {
	*raft.RawNode
	storage storage
}

func newNode(id uint64) node {
	store := storage{raft.NewMemoryStorage()}
	raw, err := raft.NewRawNode(&raft.Config{
		ID:      id,
		Storage: store,
		// The library draws its election time-outs from crypto/rand, so the
		// schedule calls Campaign and no tick ever starts an election.
		ElectionTick:              never,
		HeartbeatTick:             1,
		MaxSizePerMsg:             math.MaxUint64,
		MaxInflightMsgs:           never,
		PreVote:                   true,
		DisableProposalForwarding: true,
		Logger:                    &raft.DefaultLogger{Logger: log.New(io.Discard, "", 0)},
	})
	check(err)
	return node{raw, store}
}

// settle handles every Ready, and returns the messages for other nodes.
func (n node) settle() []pb.Message {
	var sent []pb.Message
	for n.HasReady() {
		ready := n.Ready()
		check(n.storage.Append(ready.Entries))
		if !raft.IsEmptyHardState(ready.HardState) {
			check(n.storage.SetHardState(ready.HardState))
		}
		sent = append(sent, ready.Messages...)
		n.Advance(ready)
	}
	return sent
}

func (n node) leads() bool {
	return n.BasicStatus().RaftState == raft.StateLeader
}

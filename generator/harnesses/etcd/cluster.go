// Three nodes on an in-memory network, with one method for each kind of step.

package main

import (
	"errors"
	"reflect"
	"slices"

	"go.etcd.io/raft/v3"
	pb "go.etcd.io/raft/v3/raftpb"
)

var handlers = map[pb.MessageType]string{
	pb.MsgPreVote:       "HandleVoteRequest",
	pb.MsgVote:          "HandleVoteRequest",
	pb.MsgPreVoteResp:   "HandleVoteResponse",
	pb.MsgVoteResp:      "HandleVoteResponse",
	pb.MsgApp:           "HandleAppendEntries",
	pb.MsgAppResp:       "HandleAppendResponse",
	pb.MsgHeartbeat:     "HandleHeartbeat",
	pb.MsgHeartbeatResp: "HandleHeartbeatResponse",
}

type args map[string]any

// step is one line of a trace.
type step struct {
	Action  string `json:"action"`
	Args    args   `json:"args"`
	State   *state `json:"state,omitempty"`
	Refused bool   `json:"refused,omitempty"`
}

type cluster struct {
	nodes   []node
	network []pb.Message
}

func newCluster() *cluster {
	c := &cluster{}
	for _, id := range nodeIDs {
		c.nodes = append(c.nodes, newNode(id))
	}
	return c
}

func (c *cluster) node(id uint64) node { return c.nodes[id-1] }

func (c *cluster) campaign(id uint64) step {
	check(c.node(id).Campaign())
	if !c.node(id).HasReady() {
		return step{Action: "ElectionTimeout", Args: args{"n": id}, Refused: true}
	}
	return c.finish(id, "ElectionTimeout", args{"n": id})
}

func (c *cluster) tick(id uint64) step {
	c.node(id).Tick()
	if !c.node(id).HasReady() {
		return step{Action: "HeartbeatTimeout", Args: args{"n": id}, Refused: true}
	}
	return c.finish(id, "HeartbeatTimeout", args{"n": id})
}

func (c *cluster) propose(id uint64, value int) step {
	err := c.node(id).Propose([]byte{byte(value)})
	if errors.Is(err, raft.ErrProposalDropped) {
		return step{Action: "ClientProposal", Args: args{"n": id, "v": value}, Refused: true}
	}
	check(err)
	return c.finish(id, "ClientProposal", args{"n": id, "v": value})
}

func (c *cluster) deliver(position int) step {
	m := c.take(position)
	check(c.node(m.To).Step(m))
	return c.finish(m.To, handlers[m.Type], args{"m": observeMessage(m)})
}

func (c *cluster) drop(position int) step {
	m := c.take(position)
	return step{Action: "DropMessage", Args: args{"m": observeMessage(m)}, State: c.observe()}
}

func (c *cluster) take(position int) pb.Message {
	m := c.network[position]
	c.network = slices.Delete(c.network, position, position+1)
	return m
}

// finish lets the node settle and sends its messages. The network is a set.
func (c *cluster) finish(id uint64, action string, arguments args) step {
	for _, m := range c.node(id).settle() {
		same := func(other pb.Message) bool {
			return reflect.DeepEqual(observeMessage(m), observeMessage(other))
		}
		if !slices.ContainsFunc(c.network, same) {
			c.network = append(c.network, m)
		}
	}
	return step{Action: action, Args: arguments, State: c.observe()}
}

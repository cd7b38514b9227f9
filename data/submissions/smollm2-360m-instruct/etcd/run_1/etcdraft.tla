# Model Etcd Raft in TLA+

Leader election with pre-vote, and log replication with flow control, in the Raft library of etcd.

Write a TLA+ specification of what this Go implementation really does, which may differ from the textbook algorithm.

## Scope

Model leader election and log replication in etcd's Raft library (`go.etcd.io/raft/v3` v3.6.0), as driven through `RawNode`. The cluster has a fixed set of three voters. Each starts with an empty log and no snapshot.

Every node has this configuration: `PreVote` on, `CheckQuorum` off, `DisableProposalForwarding` on, `AsyncStorageWrites` off. The limits on message size, messages in flight and uncommitted entries are never reached. There are no crashes, configuration changes, learners, snapshots, log compaction, leadership transfers, read-index requests or reports of unreachable peers. Timers are not state: the expiry of one is an action, which may come at any moment.

One step is one call on one node, followed at once by the application's `Ready`/`Advance` loop on that node until `HasReady` is false. Storage is therefore always up to date. A message that a node addresses to itself is handled inside that same step and never enters the network. All its messages for other nodes enter the network in that step.

The network is a set. It may delay, reorder and lose messages, and sending a message equal to one in flight adds nothing. Each `Handle...` action takes its message out of the network and gives it to node `m.to`. Any message in flight adds nothing.

The network is a set. It may delay, reorder and lose messages, and sending a message equal to one in flight adds nothing. All its messages for other nodes enter the network in that step.

The network is a set. It may delay, reorder and lose messages, and sending a message equal to one in flight adds nothing. All its messages for other nodes enter the network in that step.

The network is a set. It may delay, reorder and lose messages, and sending a message equal to one in flight adds nothing. All its messages for other nodes enter the network in that step.

The network is a set. It may delay, reorder and lose messages, and sending a message equal to one in flight adds nothing. All its messages for other nodes enter the network in that step.

The network is a set. It may delay, reorder and lose messages, and sending a message equal to one in flight adds nothing. All its messages for other nodes enter the network in that step.

The network is a set. It may delay, reorder and lose messages, and sending a message equal to one in flight adds nothing. All its messages for other nodes enter the network in that step.

The network is a set. It may delay, reorder and lose messages, and sending a message equal to one in flight adds nothing. All its messages for other nodes enter the network in that step.

The network is a set. It may delay, reorder and lose messages, and sending a message equal to one in flight adds nothing. All its messages for other nodes enter the network in that step.

The network is a set. It may delay, reorder and lose messages, and sending a message equal to one in flight adds nothing. All its messages for other nodes enter the network in that step.

The network is a set. It may delay, reorder and lose messages, and sending a message equal to one in flight adds nothing. All its messages for other nodes enter the network in that step.

The network is a set. It may delay, reorder and lose messages, and sending a message equal to one in flight adds nothing. All its messages for other nodes enter the network in that step.

The network is a set. It may delay, reorder and lose messages, and sending a message equal to one in flight adds nothing. All its messages for other nodes enter the network in that step.

The network is a set. It may delay, reorder and lose messages, and sending a message equal to one in flight adds nothing. All its messages for other nodes enter the network in that step.

The network is a set. It may delay, reorder and lose messages, and sending a message equal to one in flight adds nothing. All its messages for other nodes enter the network in that step.

The network is a set. It may delay, reorder and lose messages, and sending a message equal to one in flight adds nothing. All its messages for other nodes enter the network in that step

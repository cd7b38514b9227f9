//! The models of the search benchmark. The engine is profiled and tuned on one half only, so that
//! the other half says what a model that it has never met can expect.

use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub(crate) enum Half {
    Tuned,
    Untuned,
}

pub(crate) enum Folder {
    /// Under `specifications/` of tlaplus/Examples.
    Example(&'static str),
    /// A system's reference spec.
    Reference(&'static str),
    /// The model-written sample for a system.
    Sample(&'static str),
}

pub(crate) struct Model {
    pub(crate) name: &'static str,
    pub(crate) style: &'static str,
    pub(crate) folder: Folder,
    /// The root module and the cfg, without extensions. A file in `models/` wins over the folder's.
    pub(crate) module: &'static str,
    pub(crate) config: &'static str,
}

impl Half {
    #[rustfmt::skip]
    pub(crate) fn models(self) -> Vec<Model> {
        use Folder::{Example, Reference, Sample};
        let rows = match self {
            Half::Tuned => [
                ("TwoPhase", "Sets of messages", Example("transaction_commit"), "TwoPhase", "TwoPhase"),
                ("LamportMutex", "Queues", Example("lamport_mutex"), "MCLamportMutex", "MCLamportMutex"),
                ("Slush", "PlusCal", Example("SlushProtocol"), "Slush", "Slush"),
                ("Bakery", "PlusCal, an inductive invariant", Example("Bakery-Boulangerie"), "MCBakery", "MCBakery"),
                ("B-tree", "Recursive operators", Example("btree"), "btree", "btree"),
                ("MultiPaxos", "Symmetry", Example("MultiPaxos-SMR"), "MultiPaxos_MC", "MultiPaxos_MC_small"),
                ("EWD840", "Liveness", Example("ewd840"), "EWD840", "EWD840"),
                ("etcd", "Model-written", Reference("etcd"), "MCetcd", "MCetcd"),
                ("ZooKeeper", "Model-written", Reference("zookeeper"), "MCzookeeper", "MCzookeeper"),
            ],
            Half::Untuned => [
                ("PaxosCommit", "Sets of messages", Example("transaction_commit"), "PaxosCommit", "PaxosCommit"),
                ("KeyValueStore", "Functions of sets", Example("KeyValueStore"), "MCKVS", "KeyValueStore"),
                ("EWD998", "PlusCal, a refinement", Example("ewd998"), "EWD998PCal", "EWD998PCal"),
                ("Nano", "Recursive operators, a view", Example("NanoBlockchain"), "MCNano", "MCNanoMedium"),
                ("Sailfish", "Recursive operators on sets", Example("dag-consensus"), "TLCSailfish1", "TLCSailfish1"),
                ("Checkpoints", "Symmetry", Example("CheckpointCoordination"), "MCCheckpointCoordination", "MCCheckpointCoordination"),
                ("DijkstraMutex", "PlusCal, liveness", Example("dijkstra-mutex/DijkstraMutex.toolbox/LSpec-model"), "MC", "MC"),
                ("raftkvs", "Model-written", Sample("raftkvs"), "MCraftkvs", "MCraftkvs"),
                ("redisraft", "Model-written", Sample("redisraft"), "MCredisraft", "MCredisraft"),
            ],
        };
        rows.map(|(name, style, folder, module, config)| Model { name, style, folder, module, config }).into()
    }
}

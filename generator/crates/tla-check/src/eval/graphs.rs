//! The operators of `Graphs` and `UndirectedGraphs` that TLC runs as Java. Their published text
//! runs through all sequences of nodes, so it is replaced here too when a spec supplies it.

use super::operands::{set, value_at};
use super::symbolic::is_member;
use super::{Env, Machine, Parts};
use crate::compile::{Edges, Graph, Node};
use crate::error::Result;
use crate::value::Value;

/// For each node, the positions of those to which an edge leads.
type Neighbours = Vec<Vec<usize>>;

impl Machine<'_> {
    pub(super) fn on_graph(
        &mut self,
        question: Graph,
        kind: Edges,
        args: &[Node],
        env: &Env,
    ) -> Result<Value> {
        let operands = self.parts(args, env)?;
        let field = |name| {
            value_at(
                &operands[args.len() - 1],
                &self.program.symbols.string(name),
            )
        };
        let (nodes, edges) = (set(field("node")?)?, field("edge")?);
        self.spend(nodes.len().saturating_pow(2))?;
        let mut neighbours: Neighbours = vec![Vec::new(); nodes.len()];
        for (from, targets) in nodes.iter().zip(&mut neighbours) {
            for (at, to) in nodes.iter().enumerate() {
                let edge = match kind {
                    Edges::Pairs => Value::sequence([from.clone(), to.clone()]),
                    Edges::Sets => Value::set([from.clone(), to.clone()]),
                };
                targets.extend(is_member(edges, &edge)?.then_some(at));
            }
        }
        let mut reached = |start| {
            let positions = reachable(&neighbours, start);
            self.spend(positions.iter().map(|&at| 1 + neighbours[at].len()).sum())?;
            Ok(Value::set(
                positions.into_iter().map(|at| nodes[at].clone()),
            ))
        };
        match question {
            Graph::AreConnected => match nodes.binary_search(&operands[0]) {
                Ok(start) => is_member(&reached(start)?, &operands[1]).map(Value::from),
                Err(_) => Ok(Value::from(false)),
            },
            Graph::Components => (0..nodes.len())
                .map(reached)
                .collect::<Result<Vec<_>>>()
                .map(Value::set),
            Graph::IsStronglyConnected => {
                let has_all = |all, start| Ok(all && set(&reached(start)?)?.len() == nodes.len());
                let may_be = kind == Edges::Pairs || !nodes.is_empty();
                (0..nodes.len()).try_fold(may_be, has_all).map(Value::from)
            }
            Graph::SimplePaths => self.simple_paths(nodes, &neighbours),
        }
    }

    fn simple_paths(&mut self, nodes: &[Value], neighbours: &Neighbours) -> Result<Value> {
        let mut paths = Parts::default();
        let mut pending: Vec<Vec<usize>> = (0..nodes.len()).map(|at| vec![at]).collect();
        while let Some(path) = pending.pop() {
            let onward = neighbours[path[path.len() - 1]].iter();
            self.spend(path.len() * (1 + onward.len()))?;
            pending.extend(
                onward
                    .filter(|at| !path.contains(at))
                    .map(|&at| [&path[..], &[at]].concat()),
            );
            paths.push(Value::sequence(path.iter().map(|&at| nodes[at].clone())))?;
        }
        self.built(Value::set(paths.values))
    }
}

fn reachable(neighbours: &Neighbours, start: usize) -> Vec<usize> {
    let mut is_reached = vec![false; neighbours.len()];
    let (mut reached, mut pending) = (Vec::new(), vec![start]);
    while let Some(at) = pending.pop() {
        if !std::mem::replace(&mut is_reached[at], true) {
            reached.push(at);
            pending.extend(&neighbours[at]);
        }
    }
    reached
}

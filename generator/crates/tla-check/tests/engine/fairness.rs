//! The fair-cycle search, against trying every subset of a small random graph.

use tla_check::{FairGraph, Fairness, Random};

const NODES: usize = 6;
const KINDS: [Fairness; 3] = [Fairness::Weak, Fairness::Strong, Fairness::Strong];

struct Graph {
    enabled: Vec<Vec<u32>>,
    edges: Vec<(usize, usize, Vec<u32>)>,
}

impl Graph {
    fn random(random: &mut Random) -> Graph {
        let conditions = |random: &mut Random| (0..3).filter(|_| random.below(2) == 0).collect();
        let edge =
            |random: &mut Random| (random.below(NODES), random.below(NODES), conditions(random));
        Graph {
            enabled: (0..NODES).map(|_| conditions(random)).collect(),
            edges: (0..10).map(|_| edge(random)).collect(),
        }
    }

    fn reached(&self, from: usize, within: &[usize]) -> Vec<usize> {
        let mut reached = vec![from];
        while let Some(edge) = (self.edges.iter()).find(|(from, to, _)| {
            reached.contains(from) && !reached.contains(to) && within.contains(to)
        }) {
            reached.push(edge.1);
        }
        reached
    }

    /// Whether it is fair to visit these nodes and take the edges that `uses` allows, for ever.
    fn is_fair(&self, nodes: &[usize], uses: impl Fn(usize, usize) -> bool) -> bool {
        (0..).zip(KINDS).all(|(condition, kind)| {
            let is_disabled = |node: &usize| !self.enabled[*node].contains(&condition);
            let mut used = self.edges.iter().filter(|edge| uses(edge.0, edge.1));
            used.any(|edge| edge.2.contains(&condition))
                || nodes.iter().all(is_disabled)
                || kind == Fairness::Weak && nodes.iter().any(is_disabled)
        })
    }

    fn has_fair_cycle(&self, within: &[usize]) -> bool {
        let reached = self.reached(0, within);
        (1..1 << reached.len()).any(|mask| {
            let chosen = reached
                .iter()
                .enumerate()
                .filter(|(bit, _)| mask >> bit & 1 == 1);
            let nodes: Vec<usize> = chosen.map(|(_, &node)| node).collect();
            nodes
                .iter()
                .all(|&node| self.reached(node, &nodes).len() == nodes.len())
                && self.is_fair(&nodes, |from, to| {
                    nodes.contains(&from) && nodes.contains(&to)
                })
        })
    }
}

#[test]
fn a_fair_cycle_is_found_exactly_when_there_is_one() {
    let (mut random, mut found) = (Random::new(3), 0);
    for _ in 0..2000 {
        let graph = Graph::random(&mut random);
        let mut fair = FairGraph::new(KINDS.to_vec());
        graph
            .edges
            .iter()
            .for_each(|(from, to, taken)| fair.add_edge(*from as u32, *to as u32, taken));
        graph
            .enabled
            .iter()
            .for_each(|enabled| _ = fair.add_node(enabled));
        let within: Vec<usize> = (0..NODES - 1).collect();
        let lasso = fair.fair_cycle(&[0], |node| within.contains(&(node as usize)));
        assert_eq!(lasso.is_some(), graph.has_fair_cycle(&within));

        let Some(lasso) = lasso else { continue };
        let walk = lasso
            .path
            .iter()
            .chain(&lasso.cycle)
            .chain(&lasso.cycle[..1]);
        let walk: Vec<usize> = walk.map(|&node| node as usize).collect();
        let is_step = |step: &[usize]| {
            step[0] == step[1] || graph.edges.iter().any(|it| [it.0, it.1] == step)
        };
        assert!(
            walk[0] == 0
                && walk.windows(2).all(is_step)
                && walk.iter().all(|it| within.contains(it))
        );
        let cycle = &walk[lasso.path.len()..];
        assert!(graph.is_fair(cycle, |from, to| {
            cycle.windows(2).any(|step| step == [from, to])
        }));
        found += 1;
    }
    assert!((500..1500).contains(&found), "{found}");
}

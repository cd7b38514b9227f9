//! Tarjan's strongly connected components, without recursion.
//! It works on a subset of a graph, in time that depends on the subset alone.

/// Outside the subset, or already placed in a component.
const DONE: u32 = 0;
const UNSEEN: u32 = u32::MAX;

/// Visits each component of the subgraph on `nodes`. `marks` has a zero for every node of the
/// whole graph, and is left that way.
pub(super) fn components<I: Iterator<Item = u32>>(
    nodes: &[u32],
    marks: &mut [u32],
    targets: impl Fn(u32) -> I,
    mut visit: impl FnMut(&mut [u32]),
) {
    nodes.iter().for_each(|&node| marks[node as usize] = UNSEEN);
    // An open node is marked with its position in `open`, from 1.
    let mut open: Vec<u32> = Vec::new();
    // For each node on the path: its mark, the lowest mark that it reaches, and its other targets.
    let mut path: Vec<(u32, u32, I)> = Vec::new();
    for &root in nodes {
        let mut arrival = Some(root);
        loop {
            if let Some(node) = arrival.filter(|&node| marks[node as usize] == UNSEEN) {
                open.push(node);
                marks[node as usize] = open.len() as u32;
                path.push((open.len() as u32, open.len() as u32, targets(node)));
            }
            let Some((mark, lowest, rest)) = path.last_mut() else {
                break;
            };
            arrival = rest.next();
            if let Some(target) = arrival {
                if marks[target as usize] != DONE {
                    *lowest = marks[target as usize].min(*lowest);
                }
                continue;
            }
            let (mark, lowest) = (*mark, *lowest);
            path.pop();
            if mark == lowest {
                let component = &mut open[mark as usize - 1..];
                component
                    .iter()
                    .for_each(|&node| marks[node as usize] = DONE);
                visit(component);
                open.truncate(mark as usize - 1);
            } else if let Some((_, above, _)) = path.last_mut() {
                *above = lowest.min(*above);
            }
        }
    }
}

//! Means over systems, in which all the forks of one system count as one. Such a group is a family,
//! and a system on its own is a family of one.

use crate::Scores;

/// The family of each system that counts, as a number from 0.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Families {
    of_system: Vec<usize>,
    pub(crate) count: usize,
}

impl Families {
    pub(crate) fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let mut known = Vec::new();
        let number = |name| {
            known.iter().position(|it| *it == name).unwrap_or_else(|| {
                known.push(name);
                known.len() - 1
            })
        };
        let of_system = names.map(number).collect();
        let count = known.len();
        Self { of_system, count }
    }

    /// From the scores on each system, the mean on each family that has any.
    pub(crate) fn scores(&self, by_system: &[Option<Scores>]) -> Vec<Scores> {
        let mean = |family| {
            let mut members = self.members(family, by_system).peekable();
            members.peek()?;
            Some(Scores::mean(members))
        };
        (0..self.count).filter_map(mean).collect()
    }

    /// From a figure for each system, the mean over the families.
    pub(crate) fn mean(&self, by_system: &[Option<f64>]) -> Option<f64> {
        mean((0..self.count).filter_map(|family| mean(self.members(family, by_system))))
    }

    fn members<T: Copy>(&self, family: usize, by_system: &[Option<T>]) -> impl Iterator<Item = T> {
        let all = self.of_system.iter().zip(by_system);
        all.filter_map(move |(of, value)| value.filter(|_| *of == family))
    }
}

pub(crate) fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), x| (sum + x, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

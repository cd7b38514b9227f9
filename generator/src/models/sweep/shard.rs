//! One part of a sweep. Cells are dealt out whole, so no two shards write to the same folder.

use std::str::FromStr;

/// Part `index` of `count`, from 1.
#[derive(Clone, Copy)]
pub(crate) struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    /// Its share of the cells, which every shard must list in the same order.
    pub(crate) fn take<T>(self, cells: impl Iterator<Item = T>) -> Vec<T> {
        cells.skip(self.index - 1).step_by(self.count).collect()
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/');
        match numbers.map(|(index, count)| (index.trim().parse(), count.trim().parse())) {
            Some((Ok(index), Ok(count))) if (1..=count).contains(&index) => {
                Ok(Self { index, count })
            }
            _ => Err("write I/N with I from 1 to N, such as 1/4"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shards_hold_each_cell_once() {
        for count in 1..14 {
            let shard = |index| format!("{index}/{count}").parse::<Shard>().unwrap();
            let mut cells = Vec::from_iter((1..=count).flat_map(|index| shard(index).take(0..11)));
            cells.sort_unstable();
            assert_eq!(cells, Vec::from_iter(0..11));
        }
        for text in ["0/2", "3/2", "1/0", "1", "a/b"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}

//! An index of the specs' texts, so that a search requests only the specs that may match.
//! It lists the specs that hold each run of three bytes, and is cut into files by a hash of those.

use std::collections::BTreeMap;

const SHARDS: u32 = 64;

/// Three bytes of lower-case text, as a number.
pub(super) type Trigram = u32;

/// One file of the index. Each trigram has a set of places in the catalogue, as hexadecimal digits
/// of four places each.
pub(crate) type Shard = BTreeMap<Trigram, String>;

pub(super) fn trigrams(text: &str) -> impl Iterator<Item = Trigram> {
    let windows = text.as_bytes().windows(3);
    windows.map(|bytes| {
        bytes.iter().fold(0, |sum, byte| {
            sum << 8 | u32::from(byte.to_ascii_lowercase())
        })
    })
}

pub(super) fn shard_of(trigram: Trigram) -> usize {
    (trigram % 65_521 % SHARDS) as usize
}

/// Whether the spec at this place of the catalogue holds the trigram.
pub(super) fn holds(shard: &Shard, trigram: Trigram, place: usize) -> bool {
    let digit = shard
        .get(&trigram)
        .and_then(|set| set.as_bytes().get(place / 4));
    let bits = digit.and_then(|digit| char::from(*digit).to_digit(16));
    bits.is_some_and(|bits| bits >> (place % 4) & 1 == 1)
}

/// An index in the making.
#[cfg(feature = "ssr")]
#[derive(Default)]
pub(crate) struct SearchIndex(std::collections::HashMap<Trigram, Vec<u8>>);

#[cfg(feature = "ssr")]
impl SearchIndex {
    pub(crate) fn add(&mut self, place: usize, text: &str) {
        for trigram in trigrams(text) {
            let digits = self.0.entry(trigram).or_default();
            digits.resize(digits.len().max(place / 4 + 1), 0);
            digits[place / 4] |= 1 << (place % 4);
        }
    }

    pub(crate) fn shards(self) -> Vec<Shard> {
        let mut shards = vec![Shard::new(); SHARDS as usize];
        for (trigram, digits) in self.0 {
            let set = digits
                .into_iter()
                .filter_map(|bits| char::from_digit(bits.into(), 16));
            shards[shard_of(trigram)].insert(trigram, set.collect());
        }
        shards
    }
}

#[cfg(all(test, feature = "ssr"))]
mod tests {
    use super::*;

    #[test]
    fn only_the_specs_that_hold_a_text_are_candidates() {
        let mut index = SearchIndex::default();
        for place in 0..11 {
            index.add(
                place,
                if place % 5 == 0 {
                    "votedFor' = é"
                } else {
                    "voted"
                },
            );
        }
        let shards = index.shards();
        let may_match = |place: &usize| {
            trigrams("DFOR' = é").all(|it| holds(&shards[shard_of(it)], it, *place))
        };
        assert_eq!(Vec::from_iter((0..12).filter(may_match)), [0, 5, 10]);
    }
}

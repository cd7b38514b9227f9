//! The state that is being expanded. A successor is hashed and checked by how it differs from that.

use super::reads::{EVERYTHING, NO_VARIABLE, variable_bit};
use crate::value::{Value, fingerprint_of, state_term};

#[derive(Default)]
pub(super) struct Parent {
    fingerprint: u64,
    /// For each variable, the digest of its value and its term in the fingerprint.
    terms: Vec<(u64, u64)>,
}

#[derive(Clone, Copy)]
pub(super) struct Difference {
    /// The successor's own.
    pub(super) fingerprint: u64,
    /// The variables that differ, as bits.
    pub(super) changed: u64,
}

impl Difference {
    pub(super) fn of_initial(state: &[Value]) -> Difference {
        Difference {
            fingerprint: fingerprint_of(state),
            changed: EVERYTHING,
        }
    }
}

impl Parent {
    pub(super) fn set(&mut self, state: &[Value]) {
        let digests = state.iter().map(Value::digest).enumerate();
        self.terms.clear();
        self.terms
            .extend(digests.map(|(at, digest)| (digest, state_term(at, digest))));
        self.fingerprint =
            (self.terms.iter()).fold(fingerprint_of(&[]), |sum, it| sum.wrapping_add(it.1));
    }

    #[inline]
    pub(super) fn difference(&self, successor: &[Value]) -> Difference {
        let (mut fingerprint, mut changed) = (self.fingerprint, NO_VARIABLE);
        for (at, (value, &(old, term))) in successor.iter().zip(&self.terms).enumerate() {
            let digest = value.digest();
            if digest != old {
                fingerprint = fingerprint
                    .wrapping_sub(term)
                    .wrapping_add(state_term(at, digest));
                changed |= variable_bit(at);
            }
        }
        Difference {
            fingerprint,
            changed,
        }
    }
}

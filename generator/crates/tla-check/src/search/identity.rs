//! When two states count as one: if they are equal, up to the `SYMMETRY` and through the `VIEW`.

use std::cell::RefCell;
use std::collections::BTreeSet;

use tla_syntax::{Config, Level};

use crate::compile::Operator;
use crate::error::{Error, ErrorKind, Result};
use crate::evaluator::Evaluator;
use crate::model::Names;
use crate::value::{Kind, Renamer, Renaming, Value, fingerprint_of};

/// Every state is renamed by every member of the group, so a larger one is of no use.
const MAX_GROUP: usize = 100_000;

pub(super) struct Identity {
    view: Option<Operator>,
    /// For the symmetry group without its identity.
    renamer: Option<RefCell<Renamer>>,
}

impl Identity {
    pub(super) fn new(
        names: &Names,
        config: &Config,
        evaluator: &mut Evaluator,
    ) -> Result<Identity> {
        let renamings = match names.optional(config.symmetry.as_ref(), Level::State)? {
            Some(symmetry) => {
                let permutations = evaluator.evaluate(&symmetry, &[], &[])?;
                group(&permutations).map_err(|error| error.at(symmetry.span()))?
            }
            None => Vec::new(),
        };
        let view = names.optional(config.view.as_ref(), Level::State)?;
        let renamer = (!renamings.is_empty()).then(|| Renamer::new(renamings).into());
        Ok(Identity { view, renamer })
    }

    pub(super) fn is_equality(&self) -> bool {
        self.view.is_none() && self.renamer.is_none()
    }

    /// `parent` is any state that is much like this one.
    #[inline]
    pub(super) fn fingerprint(
        &self,
        state: &[Value],
        parent: &[Value],
        evaluator: &mut Evaluator,
    ) -> Result<u64> {
        let mut renamer = self.renamer.as_ref().map(RefCell::borrow_mut);
        let Some(view) = &self.view else {
            let renamed = renamer.as_mut().map(|it| it.fingerprints(state, parent));
            let renamed = renamed.unwrap_or_default().iter().copied();
            return Ok(renamed.fold(fingerprint_of(state), u64::min));
        };
        // As in TLC, the view is taken of the least renaming of the whole state.
        let least = renamer.and_then(|it| it.least(state));
        let least = least.as_deref().map_or(state, |least| least.min(state));
        Ok(evaluator.evaluate(view, &[], least)?.fingerprint())
    }
}

/// The group that a set of permutations generates.
fn group(permutations: &Value) -> Result<Vec<Renaming>> {
    let malformed = || {
        Error::fault("a SYMMETRY must be a set of permutations of model values")
            .with_hint("write `Permutations(S)`, where the configuration has `S = {a, b, c}`")
    };
    let generators = permutations.as_set().ok_or_else(malformed)?;
    let mut moved = BTreeSet::new();
    for generator in generators {
        let entries = generator.entries().ok_or_else(malformed)?;
        moved.extend(entries.into_iter().flat_map(|(from, to)| [from, to]));
    }
    if moved.iter().any(|it| it.kind() != Kind::Model) {
        return Err(malformed());
    }
    let identity: Vec<Value> = moved.into_iter().collect();
    let renaming = |images: Vec<Value>| {
        let pairs = identity.iter().cloned().zip(images);
        pairs.filter(|(from, to)| from != to).collect()
    };
    let members = closure(&identity, generators)?.into_iter();
    Ok(members.filter(|it| *it != identity).map(renaming).collect())
}

/// Every product of the generators, as the images of the values in `identity`.
fn closure(identity: &[Value], generators: &[Value]) -> Result<BTreeSet<Vec<Value>>> {
    let apply = |generator: &Value, images: &[Value]| -> Vec<Value> {
        images
            .iter()
            .map(|it| generator.get(it).unwrap_or(it).clone())
            .collect()
    };
    let mut members = BTreeSet::from([identity.to_vec()]);
    let mut needed: Vec<&Value> = Vec::new();
    for generator in generators {
        if members.contains(&apply(generator, identity)) {
            continue;
        }
        needed.push(generator);
        let mut pending: Vec<_> = members.iter().cloned().collect();
        while let Some(member) = pending.pop() {
            let products = needed.iter().map(|generator| apply(generator, &member));
            pending.extend(products.filter(|product| members.insert(product.clone())));
            if members.len() > MAX_GROUP {
                let message = format!("the symmetry group has more than {MAX_GROUP} members");
                return Err(Error::new(ErrorKind::Capacity(message)));
            }
        }
    }
    Ok(members)
}

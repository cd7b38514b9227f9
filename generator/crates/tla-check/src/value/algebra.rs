//! Building, searching and joining sorted collections.
//! Each operation goes through a comparer, so it fails where TLC's would.

use std::cmp::Ordering;
use std::rc::Rc;

use smallvec::SmallVec;

use super::{Comparer, Items, Value};

impl Comparer {
    pub(crate) fn set(&mut self, mut elements: Vec<Value>) -> Value {
        if elements.len() > 1 {
            elements.sort_by(|a, b| self.order(a, b));
            elements.dedup();
        }
        Value::sorted_set(elements)
    }

    /// Of two pairs with the same key, the first counts.
    pub(crate) fn function(&mut self, mut pairs: Vec<(Value, Value)>) -> Value {
        pairs.sort_by(|a, b| self.order(&a.0, &b.0));
        pairs.dedup_by(|a, b| a.0 == b.0);
        let (keys, values) = pairs.into_iter().unzip();
        Value::over(&Items::set(keys), values)
    }

    #[inline]
    pub(crate) fn search(&mut self, sorted: &[Value], wanted: &Value) -> Result<usize, usize> {
        let (mut low, mut high) = (0, sorted.len());
        while low < high {
            let middle = (low + high) / 2;
            match self.order(wanted, &sorted[middle]) {
                Ordering::Equal => return Ok(middle),
                Ordering::Less => high = middle,
                Ordering::Greater => low = middle + 1,
            }
        }
        Err(low)
    }

    /// A set with one more element, unless it has that already.
    pub(crate) fn with_element(&mut self, set: &Rc<Items>, element: &Value) -> Value {
        let all = &set.values;
        if element.is_among_at_a_glance(all) != Some(true)
            && let Err(at) = self.search(all, element)
        {
            let merged = all[..at].iter().chain([element]).chain(&all[at..]);
            return set.with_added(merged.cloned().collect(), &[element]);
        }
        Value::of(set.clone())
    }

    /// The union of two sets. It is one of them if the other adds nothing.
    pub(crate) fn union(&mut self, left: &Value, right: &Value) -> Value {
        fn elements(set: &Value) -> &[Value] {
            set.as_set().unwrap_or_default()
        }
        let (large, small) = if elements(left).len() < elements(right).len() {
            (right, elements(left))
        } else {
            (left, elements(right))
        };
        let Some(items) = large.items() else {
            return large.clone();
        };
        if let [only] = small {
            return self.with_element(items, only);
        }
        let all = &items.values;
        let (mut merged, mut copied, mut searched) = (Vec::new(), 0, 0);
        let mut added = SmallVec::<[&Value; 4]>::new();
        for (index, element) in small.iter().enumerate() {
            match self.search(&all[searched..], element) {
                Ok(offset) => searched += offset + 1,
                Err(offset) => {
                    searched += offset;
                    if merged.is_empty() {
                        merged.reserve_exact(all.len() + small.len() - index);
                    }
                    merged.extend_from_slice(&all[copied..searched]);
                    merged.push(element.clone());
                    added.push(element);
                    copied = searched;
                }
            }
        }
        if merged.is_empty() {
            return large.clone();
        }
        merged.extend_from_slice(&all[copied..]);
        items.with_added(merged, &added)
    }
}

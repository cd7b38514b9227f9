//! A behaviour as a sequence chart: who takes each step, and which messages pass between steps.
//! A task's `chart` says where to look, in templates such as `Node {m.to}`.

use serde::{Deserialize, Serialize};

use crate::diff::members::{Exchange, unordered};
use crate::value::Value;
use crate::{Channel, Named, Step};

/// How the steps of a system are drawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ChartRules {
    /// Actions, each with the template of its lane. Any other is in the lane of its first argument.
    pub lanes: Vec<(String, String)>,
    pub channels: Vec<Channel>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SequenceChart {
    /// In the order of their names.
    pub lanes: Vec<String>,
    /// The lane of each step. The first state has none.
    pub actors: Vec<Option<String>>,
    pub messages: Vec<Message>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub label: String,
    pub from: Option<String>,
    pub to: String,
    /// The indices of the steps that sent it and took it, where those are in the behaviour.
    pub sent: Option<usize>,
    pub taken: Option<usize>,
}

/// Names, with the values that templates read.
type Scope<'a> = Vec<(&'a str, &'a Value)>;

impl ChartRules {
    /// The names that a template starts its paths from: `m` in `Node {m.to}`.
    pub fn names_in(template: &str) -> impl Iterator<Item = &str> {
        let paths = template.split('{').skip(1);
        paths.filter_map(|path| path.split(['.', '}']).next())
    }

    pub fn draw(&self, steps: &[Step]) -> SequenceChart {
        let actors: Vec<_> = steps.iter().map(|step| self.actor(step)).collect();
        let mut messages: Vec<_> = (self.channels.iter())
            .flat_map(|channel| channel.messages(steps))
            .collect();
        for message in &mut messages {
            let sender = message.sent.and_then(|step| actors[step].clone());
            message.from = sender.or(message.from.take());
        }
        let ends = messages
            .iter()
            .flat_map(|it| it.from.iter().chain([&it.to]));
        let lanes = actors.iter().flatten().chain(ends).cloned().collect();
        SequenceChart {
            lanes: crate::value::sorted(lanes),
            actors,
            messages,
        }
    }

    fn actor(&self, step: &Step) -> Option<String> {
        let action = step.action.as_ref()?;
        let args: Vec<_> = step
            .args
            .iter()
            .map(|(name, it)| (&**name, Value::from(it)))
            .collect();
        let scope: Scope = args.iter().map(|(name, value)| (*name, value)).collect();
        let lane = match self.lanes.iter().find(|(name, _)| name == action) {
            Some((_, template)) => fill(template, &scope),
            None => scope
                .first()
                .map(|it| it.1)
                .filter(|it| !it.is_record())
                .map(plain),
        };
        // A step outside the contract has no arguments.
        Some(lane.unwrap_or_else(|| "System".to_owned()))
    }
}

impl Channel {
    /// Every message that a step sends or takes.
    fn messages(&self, steps: &[Step]) -> Vec<Message> {
        let read = |state: &Named| state.get(&self.variable).map(Value::from);
        let values: Vec<_> = steps.iter().filter_map(|step| read(&step.state)).collect();
        let mut messages: Vec<Message> = Vec::new();
        // The indices and the value of each message in `messages` that no step has taken yet.
        let mut in_flight: Vec<(Scope, usize)> = Vec::new();
        for (pair, step) in values.windows(2).zip(1..) {
            for (place, exchange, before) in self.exchanges(&pair[0], &pair[1], Vec::new()) {
                let scope = |message| [&place[..], &[("message", message)]].concat();
                for scope in exchange.taken.iter().map(|&index| scope(before[index])) {
                    match in_flight.iter().position(|(sent, _)| *sent == scope) {
                        Some(found) => messages[in_flight.remove(found).1].taken = Some(step),
                        None => messages.extend(self.message(&scope, None, Some(step))),
                    }
                }
                for scope in exchange.sent.into_iter().map(scope) {
                    if let Some(message) = self.message(&scope, Some(step), None) {
                        in_flight.push((scope, messages.len()));
                        messages.push(message);
                    }
                }
            }
        }
        messages
    }

    /// For each collection: its indices, what the step does to it, and its members before.
    fn exchanges<'a>(
        &'a self,
        before: &'a Value,
        after: &'a Value,
        place: Scope<'a>,
    ) -> Vec<(Scope<'a>, Exchange<'a>, Vec<&'a Value>)> {
        if let Some(index) = self.indices.get(place.len()) {
            let inner = before.pairs().iter().filter_map(|(key, before)| {
                let place = [&place[..], &[(&**index, key)]].concat();
                Some(self.exchanges(before, after.get(key)?, place))
            });
            return inner.flatten().collect();
        }
        if let (Some(before), Some(after)) = (before.as_sequence(), after.as_sequence()) {
            return vec![(place, Exchange::of_queue(&before, &after), before)];
        }
        let both = unordered(before).zip(unordered(after));
        Vec::from_iter(
            both.map(|(before, after)| (place, Exchange::of_unordered(&before, &after), before)),
        )
    }

    fn message(&self, scope: &Scope, sent: Option<usize>, taken: Option<usize>) -> Option<Message> {
        Some(Message {
            label: fill(&self.label, scope).unwrap_or_default(),
            from: self.from.as_ref().and_then(|from| fill(from, scope)),
            to: fill(self.to.as_ref()?, scope)?,
            sent,
            taken,
        })
    }
}

/// The template with each `{name.field}` replaced, if all of them exist.
fn fill(template: &str, scope: &Scope) -> Option<String> {
    let mut parts = template.split('{');
    let mut text = parts.next()?.to_owned();
    for part in parts {
        let (path, rest) = part.split_once('}')?;
        let mut path = path.split('.');
        let name = path.next()?;
        let start = scope.iter().find(|it| it.0 == name)?.1;
        let value = path.try_fold(start, |value, field| {
            value.get(&Value::Text(field.to_owned()))
        })?;
        text += &plain(value);
        text += rest;
    }
    Some(text)
}

fn plain(value: &Value) -> String {
    match value {
        Value::Text(text) => text.clone(),
        _ => value.to_string(),
    }
}

//! The `--list-*` flags: one choice a line, its name first.

use anyhow::Result;
use clap::ValueEnum;

use super::metric::Metric;
use crate::models::providers::Models;
use crate::models::spec::Method;
use crate::store::Data;
use crate::store::tasks::load_without_traces;

#[derive(clap::Args)]
pub(crate) struct ListArgs {
    /// List the tasks
    #[arg(long)]
    list_tasks: bool,
    /// List the methods
    #[arg(long)]
    list_methods: bool,
    /// List the models and agents
    #[arg(long)]
    list_models: bool,
    /// List the metrics
    #[arg(long)]
    list_metrics: bool,
}

impl ListArgs {
    /// The lists that were asked for, if any.
    pub(crate) fn text(
        &self,
        data: &Data,
        open: impl FnOnce() -> Result<Models>,
    ) -> Result<Option<String>> {
        let lists = [
            self.list_tasks
                .then(|| tasks(data, data.task_ids()?))
                .transpose()?,
            self.list_methods.then(choices::<Method>),
            self.list_models.then(open).transpose()?.map(models),
            self.list_metrics.then(choices::<Metric>),
        ];
        Ok(lists.into_iter().flatten().reduce(|a, b| a + "\n" + &b))
    }
}

pub(crate) fn tasks(data: &Data, ids: Vec<String>) -> Result<String> {
    let mut lines = Vec::new();
    for id in ids {
        // A fork cannot be loaded until it is recorded.
        let description = match data.forked_system(&id) {
            Some(system) => format!("A fork of {system}"),
            None => load_without_traces(data, &id)?.manifest.name,
        };
        lines.push(line(&id, &description));
    }
    Ok(list(lines))
}

pub(crate) fn choices<T: ValueEnum>() -> String {
    let values = T::value_variants().iter().filter_map(T::to_possible_value);
    let help = |value: &clap::builder::PossibleValue| value.get_help().map(ToString::to_string);
    list(values.map(|value| line(value.get_name(), &help(&value).unwrap_or_default())))
}

fn models(models: Models) -> String {
    list(
        models
            .names()
            .into_iter()
            .map(|id| line(id, &models.description(id))),
    )
}

fn line(name: &str, description: &str) -> Vec<String> {
    vec![name.to_owned(), description.to_owned()]
}

fn list(lines: impl IntoIterator<Item = Vec<String>>) -> String {
    crate::terminal::columns(lines, |_| false)
}

//! The pages that are one interactive view under a title, each with the data that it starts from.

use board::{BoardId, Variant};
use leptos::prelude::*;
use serde::Serialize;

use super::layout::{App, Heading, LazyApp, Page};
use super::{File, Site};
use crate::address::{self, Root};
use crate::catalogue::SpecLabel;
use crate::compare::compare_app;
use crate::differ::{DifferData, differ_app};
use crate::explorer::explorer_app;
use crate::leaderboard::{figures, figures_app, leaderboard, leaderboard_app};
use crate::playground::{PlaygroundData, TaskLabel, playground_app};
use crate::query::Query;
use crate::widgets::{link, paragraph};

/// A page at the top of the site that is one view.
struct Tool {
    path: &'static str,
    under: &'static str,
    title: &'static str,
    heading: &'static str,
    lede: &'static str,
    bundle: &'static str,
    view: &'static str,
    source: &'static str,
}

const LEADERBOARD: Tool = Tool {
    path: address::LEADERBOARD,
    under: address::LEADERBOARD,
    title: "Leaderboard",
    heading: "Can a language model model a real system?",
    lede: "Models write TLA+ specs of real concurrent and distributed code. Each spec is scored on syntax, runtime, conformance to real traces, and invariants.",
    bundle: "ranks",
    view: "leaderboard",
    source: "data/boards.json",
};

const COMPARE: Tool = Tool {
    path: address::COMPARE,
    under: address::COMPARE,
    title: "Compare",
    heading: "Compare two models",
    lede: "The difference between two entries, how sure it is, and the systems and phases that it comes from.",
    bundle: "figures",
    view: "compare",
    ..LEADERBOARD
};

const EXPLORER: Tool = Tool {
    path: address::SPECS,
    under: address::SPECS,
    title: "Specs",
    heading: "Specs",
    lede: "Every spec that this tool has scored. Open one to see its evidence, or search them all.",
    bundle: "specs",
    view: "explorer",
    source: "data/catalogue.json",
};

const DIFF: Tool = Tool {
    path: address::DIFF,
    title: "Diff",
    heading: "Diff two specs",
    lede: "Any two entries, runs or repairs, line by line.",
    view: "diff",
    source: "data/diff.json",
    ..EXPLORER
};

const PLAYGROUND: Tool = Tool {
    path: address::PLAYGROUND,
    under: address::PLAYGROUND,
    title: "Playground",
    heading: "Playground",
    lede: "Score a spec in all four phases, with the command line’s own engine. It runs in your browser, and nothing is uploaded.",
    bundle: "specs",
    view: "playground",
    source: "data/playground.json",
};

/// The views of the leaderboard that have a page of their own, for readers without JavaScript.
const PLAIN_VIEWS: [(BoardId, Variant); 4] = [
    (BoardId::Published, Variant::Repaired),
    (BoardId::Published, Variant::Original),
    (BoardId::Evaluated, Variant::Repaired),
    (BoardId::Evaluated, Variant::Original),
];

impl Site<'_> {
    pub(super) fn tool_files(&self) -> Vec<File> {
        let boards = self.boards.to_vec();
        let needs_script = || {
            paragraph(
                "notice no-js",
                "This page needs JavaScript to do more. The command line scores any spec without it.",
            )
        };
        let only_pair = || paragraph("notice no-js", "Choosing another pair needs JavaScript.");
        let diff_link = || {
            view! { <p class="needs-js aside">{link(address::DIFF.to_owned(), "Diff any two specs")}</p> }.into_any()
        };
        let mut files = Vec::new();
        files.extend(self.tool(LEADERBOARD, boards.clone(), leaderboard_app, || {
            plain_links(Root::default())
        }));
        files.extend(
            self.tool(COMPARE, boards, compare_app, only_pair)
                .into_iter()
                .take(1),
        );
        files.extend(self.tool(EXPLORER, self.catalogue.clone(), explorer_app, diff_link));
        files.extend(self.tool(DIFF, self.differ_data(), differ_app, only_pair));
        files.extend(self.tool(
            PLAYGROUND,
            self.playground_data(),
            playground_app,
            needs_script,
        ));
        files.extend(PLAIN_VIEWS.map(|view| self.plain_view(view)));
        let texts: Vec<_> = self
            .catalogue
            .0
            .iter()
            .map(|spec| &self.specs[&spec.key].spec)
            .collect();
        files.push(File::json(address::SEARCH_DATA, &texts));
        files
    }

    /// The page, then its data.
    fn tool<T: Serialize + Send + 'static>(
        &self,
        tool: Tool,
        data: T,
        app: fn(T) -> AnyView,
        note: impl FnOnce() -> AnyView,
    ) -> [File; 2] {
        let Tool {
            path,
            under,
            title,
            heading,
            lede,
            bundle,
            view: name,
            source,
        } = tool;
        let data_file = File::json(source, &data);
        let page = Page {
            path,
            title,
            description: lede,
            under,
            has_app: true,
            base: None,
        };
        let page = self.render(page, |_| {
            let figures = (path == LEADERBOARD.path).then(|| {
                let figures = figures_app(self.boards.to_vec());
                view! { <LazyApp bundle=COMPARE.bundle name="figures" source>{figures}</LazyApp> }
            });
            view! {
                <Heading title=heading lede />
                {note()}
                <App bundle name source=source.to_owned()>{app(data)}</App>
                {figures}
            }
            .into_any()
        });
        [page, data_file]
    }

    fn plain_view(&self, view: (BoardId, Variant)) -> File {
        let Tool {
            under,
            heading,
            lede,
            ..
        } = LEADERBOARD;
        let (path, title) = (
            plain_path(view),
            format!("Leaderboard: {}", plain_name(view)),
        );
        let page = Page {
            path: &path,
            title: &title,
            description: lede,
            under,
            ..Page::default()
        };
        self.render(page, |root| {
            let query = Query::of(&[("board", view.0.as_str()), ("specs", view.1.as_str())]);
            let table = leaderboard(self.boards.to_vec(), root, query.clone());
            let figures = figures(self.boards.to_vec(), root, query);
            view! { <Heading title=heading lede /><div class="inert">{plain_links(root)}{table}{figures}</div> }.into_any()
        })
    }

    /// The diff opens on the first spec that is not a reference, against its reference.
    fn differ_data(&self) -> DifferData {
        let catalogue = self.catalogue.clone();
        let others = catalogue.0.iter().filter(|spec| !spec.is_reference);
        let opening = others.chain(&catalogue.0).next().map(|spec| {
            let reference = catalogue.reference(&spec.system.id).unwrap_or(spec);
            [reference, spec].map(|SpecLabel { key, .. }| (key.clone(), self.specs[key].clone()))
        });
        DifferData { catalogue, opening }
    }

    fn playground_data(&self) -> PlaygroundData {
        let tasks = self.systems.iter().map(|card| TaskLabel {
            id: card.id.clone(),
            name: card.name.clone(),
            module: card.module.clone(),
        });
        let (catalogue, tasks) = (self.catalogue.clone(), tasks.collect());
        PlaygroundData { catalogue, tasks }
    }
}

fn plain_path((board, variant): (BoardId, Variant)) -> String {
    format!("tables/{}-{}.html", board.as_str(), variant.as_str())
}

fn plain_name((board, variant): (BoardId, Variant)) -> String {
    format!("{}, {}", board.as_str(), variant.as_str())
}

fn plain_links(root: Root) -> AnyView {
    let links = PLAIN_VIEWS.map(|view| {
        link(
            root.to(&plain_path(view)),
            crate::text::capitalised(&plain_name(view)),
        )
    });
    view! { <nav class="links no-js" aria-label="Views">{links}</nav> }.into_any()
}

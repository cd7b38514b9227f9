//! The pages that are one interactive view under a title, each with the data that it starts from.

use std::io;

use board::{BoardId, Variant};
use leptos::prelude::*;
use serde::Serialize;

use super::file::{File, Folder};
use super::layout::{App, Heading, LazyApp, Page};
use super::site::Site;
use super::texts;
use crate::compare::Compare;
use crate::diff::{Diff, DiffData};
use crate::evidence::Guide;
use crate::findings::{self, Findings};
use crate::leaderboard::{Figures, Leaderboard};
use crate::playground::{PlaygroundData, PlaygroundPage, TaskLabel};
use crate::shared::address::{self, Root};
use crate::shared::catalogue::SpecLabel;
use crate::shared::query::Query;
use crate::shared::text::counted;
use crate::shared::widgets::Link;
use crate::specs::Specs;

/// A page at the top of the site that is one view.
struct AppPage {
    path: &'static str,
    under: &'static str,
    title: &'static str,
    heading: &'static str,
    lede: &'static str,
    bundle: &'static str,
    view: &'static str,
    source: &'static str,
}

const LEADERBOARD: AppPage = AppPage {
    path: address::LEADERBOARD,
    under: address::LEADERBOARD,
    title: "Leaderboard",
    heading: "Can a language model model a real system?",
    lede: "Models write TLA+ specs of real concurrent and distributed code. Each spec is scored on syntax, runtime, conformance to real traces, and invariants.",
    bundle: "ranks",
    view: "leaderboard",
    source: address::BOARDS_DATA,
};

const COMPARE: AppPage = AppPage {
    path: address::COMPARE,
    under: address::COMPARE,
    title: "Compare",
    heading: "Compare two models",
    lede: "The difference between two entries, how sure it is, and the systems and phases that it comes from.",
    bundle: "figures",
    view: "compare",
    ..LEADERBOARD
};

const SPECS: AppPage = AppPage {
    path: address::SPECS,
    under: address::SPECS,
    title: "Specs",
    heading: "Specs",
    lede: "Every spec that this tool has scored. Open one to see its evidence, or search them all.",
    bundle: "specs",
    view: "explorer",
    source: "data/catalogue.json",
};

const FINDINGS: AppPage = AppPage {
    path: address::FINDINGS,
    under: address::FINDINGS,
    title: "Findings",
    heading: "What the specs get wrong",
    lede: "Every lost point of each entry’s best run, as it was written, and of the controls, which are wrong on purpose. Each opens its evidence.",
    view: "findings",
    source: "data/findings.json",
    ..SPECS
};

const DIFF: AppPage = AppPage {
    path: address::DIFF,
    title: "Diff",
    heading: "Diff two specs",
    lede: "Any two entries, runs or repairs, line by line.",
    view: "diff",
    source: "data/diff.json",
    ..SPECS
};

const PLAYGROUND: AppPage = AppPage {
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
const PLAIN_VIEWS: [(BoardId, Variant); 6] = [
    (BoardId::Published, Variant::Repaired),
    (BoardId::Published, Variant::Original),
    (BoardId::Evaluated, Variant::Repaired),
    (BoardId::Evaluated, Variant::Original),
    (BoardId::Forks, Variant::Repaired),
    (BoardId::Forks, Variant::Original),
];

impl Site<'_> {
    pub(super) fn write_tools(&self, folder: &dyn Folder) -> io::Result<()> {
        let needs_script = || {
            view! { <p class="notice no-js">"This page needs JavaScript to do more. The command line scores any spec without it."</p> }.into_any()
        };
        let only_pair = || {
            view! { <p class="notice no-js">"Choosing another pair needs JavaScript."</p> }
                .into_any()
        };
        let diff_link = || {
            view! { <p class="needs-js aside"><Link href=address::DIFF text="Diff any two specs" /></p> }.into_any()
        };
        let write = |files: [File; 2]| files.into_iter().try_for_each(|file| folder.write(file));
        let leaderboard = |boards| view! { <Leaderboard boards /> }.into_any();
        let views = || {
            let count = counted(findings::rows(&self.faulty).count(), "finding");
            let findings = view! { <Link href=address::FINDINGS text=format!("See what the specs get wrong: {count}") /> };
            let has_forks = self
                .boards
                .iter()
                .filter(|board| board.id == BoardId::Forks)
                .any(|board| (board.entries.iter()).any(|entry| !entry.kind.is_of_tasks()));
            let answer = has_forks.then(
                || view! { <a href="#patches">"Do models read the code, or recite it?"</a>" · " },
            );
            view! { <p class="aside">{answer}{findings}</p><PlainViewLinks root=Root::default() /> }
                .into_any()
        };
        write(self.tool(LEADERBOARD, self.boards.to_vec(), leaderboard, views))?;
        // Its data is the leaderboard's.
        let compare = |boards| view! { <Compare boards /> }.into_any();
        let [compare, _] = self.tool(COMPARE, self.boards.to_vec(), compare, only_pair);
        folder.write(compare)?;
        let specs = |catalogue| view! { <Specs catalogue /> }.into_any();
        write(self.tool(SPECS, self.catalogue.clone(), specs, diff_link))?;
        let findings = |specs| view! { <Findings specs /> }.into_any();
        write(self.tool(FINDINGS, self.faulty.clone(), findings, || ().into_any()))?;
        let diff = |data| view! { <Diff data /> }.into_any();
        write(self.tool(DIFF, self.diff_data(folder)?, diff, only_pair))?;
        let tasks = self.playground_data();
        let playground = |data| view! { <PlaygroundPage data /> }.into_any();
        write(self.tool(PLAYGROUND, tasks, playground, needs_script))?;
        (PLAIN_VIEWS.into_iter()).try_for_each(|view| folder.write(self.plain_view(view)))
    }

    /// The page, then its data.
    fn tool<T: Serialize + Send + 'static>(
        &self,
        tool: AppPage,
        data: T,
        app: fn(T) -> AnyView,
        note: impl FnOnce() -> AnyView,
    ) -> [File; 2] {
        let AppPage {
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
            ..Page::default()
        };
        let page = self.render(page, |_| {
            let figures = (path == LEADERBOARD.path).then(|| {
                let figures = view! { <Figures boards=self.boards.to_vec() /> };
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
        let AppPage {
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
            let table = view! { <Leaderboard boards=self.boards.to_vec() root query=query.clone() /> };
            let figures = view! { <Figures boards=self.boards.to_vec() root query /> };
            view! { <Heading title=heading lede /><div class="inert"><PlainViewLinks root />{table}{figures}</div> }.into_any()
        })
    }

    /// The diff opens on the first spec that is not a reference, against its reference.
    fn diff_data(&self, folder: &dyn Folder) -> io::Result<DiffData> {
        let catalogue = self.catalogue.clone();
        let read = |SpecLabel { key, .. }: &SpecLabel| {
            texts::read(folder, key).map(|files| (key.clone(), files))
        };
        let others = catalogue.0.iter().filter(|spec| !spec.is_reference);
        let opening = match others.chain(&catalogue.0).next() {
            Some(spec) => {
                let reference = catalogue.reference(&spec.system.id).unwrap_or(spec);
                Some([read(reference)?, read(spec)?])
            }
            None => None,
        };
        Ok(DiffData { catalogue, opening })
    }

    fn playground_data(&self) -> PlaygroundData {
        let tasks = self.systems.iter().map(|card| TaskLabel {
            id: card.id.clone(),
            name: card.name.clone(),
            module: card.module.clone(),
            guide: Guide::of(card),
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

#[component]
fn PlainViewLinks(root: Root) -> AnyView {
    let links = PLAIN_VIEWS.map(|view| {
        view! { <Link href=root.to(&plain_path(view)) text=crate::shared::text::capitalised(&plain_name(view)) /> }.into_any()
    });
    view! { <nav class="links no-js" aria-label="Views">{links}</nav> }.into_any()
}

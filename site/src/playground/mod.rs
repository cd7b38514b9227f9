//! The playground: the reader's own spec, scored in a worker by the command line's engine.
//! Nothing leaves the browser.

mod draft;
mod editor;
mod scorer;

use board::Marks;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use submission::Submission;

use self::draft::Draft;
use self::editor::Editor;
use self::scorer::{Scorer, Stage};
use crate::evidence::{EvidenceData, evidence};
use crate::shared::address::{self, Root};
use crate::shared::catalogue::Catalogue;
use crate::shared::query::{Query, Url};
use crate::shared::remote::Remote;
use crate::shared::widgets::{Choices, Picker, ScoreStrip, link, paragraph};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct PlaygroundData {
    pub(crate) catalogue: Catalogue,
    pub(crate) tasks: Vec<TaskLabel>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct TaskLabel {
    pub(crate) id: String,
    pub(crate) name: String,
    /// The name that the spec's module must have.
    pub(crate) module: String,
}

/// What the parts of the playground share.
#[derive(Clone, Copy)]
struct Desk {
    url: Url,
    data: StoredValue<PlaygroundData>,
    /// The key of the spec that the reader started from, which is empty for their own.
    origin: Memo<String>,
    task: Memo<TaskLabel>,
    draft: Draft,
    scorer: Scorer,
}

pub(crate) fn playground_app(data: PlaygroundData) -> AnyView {
    let url = Url::new(Query::default());
    let data = StoredValue::new(data);
    let spec = url.key("spec");
    let origin = Memo::new(move |_| {
        let known = data.read_value().catalogue.spec(&spec.read()).is_some();
        if known { spec.get() } else { String::new() }
    });
    let original = Remote::<Submission>::new(move || {
        origin.with(|key| (!key.is_empty()).then(|| address::spec_data(key)))
    });
    let draft = Draft::new(origin, original);
    let system = url.key("system");
    let task = Memo::new(move |_| {
        data.read_value()
            .task(&system.read(), &origin.read(), &draft.files.read().spec)
    });
    let scorer = Scorer::new(draft);
    let desk = Desk {
        url,
        data,
        origin,
        task,
        draft,
        scorer,
    };
    let faulty = Memo::new(move |_| {
        let result = scorer.result.read();
        let current = result
            .as_ref()
            .filter(|result| result.files == *draft.files.read());
        current.map_or_else(Vec::new, |result| result.evidence.faulty_lines())
    });
    view! {
        <div class="needs-js">
            {desk.toolbar()}
            {original.status()}
            {move || desk.stage()}
            <Editor draft faulty on_submit=Callback::new(move |()| desk.score()) />
            {desk.footnote()}
            {move || scorer.result.with(|result| Some(evidence(&result.as_ref()?.evidence, url)))}
        </div>
    }
    .into_any()
}

impl PlaygroundData {
    /// The task that the reader picked, else the origin's, else the one that a module is named for.
    fn task(&self, picked: &str, origin: &str, text: &str) -> TaskLabel {
        let with_module = |name| self.tasks.iter().find(|task| task.module == name);
        let with_id = |id: &str| self.tasks.iter().find(|task| task.id == id);
        let task = with_id(picked)
            .or_else(|| with_id(&self.catalogue.spec(origin)?.system.id))
            .or_else(|| {
                text.lines()
                    .filter_map(tla_syntax::module_name)
                    .find_map(with_module)
            })
            .or(self.tasks.first());
        task.cloned().unwrap_or_default()
    }
}

impl Desk {
    fn score(self) {
        self.scorer.start(self.task.get_untracked());
    }

    fn toolbar(self) -> AnyView {
        let Self {
            url, task, scorer, ..
        } = self;
        let choice = |task: &TaskLabel| (task.id.clone(), task.name.clone());
        let choices: Choices = self.data.read_value().tasks.iter().map(choice).collect();
        let (choices, chosen) = (
            Signal::stored(choices),
            Signal::derive(move || task.get().id),
        );
        let is_idle = move || (!matches!(*scorer.stage.read(), Stage::Running(_))).to_string();
        view! {
            <div class="toolbar">
                <Picker url label="System" key="system" choices chosen />
                <button type="button" id="score" class="primary" on:click=move |_| self.score()>"Score"</button>
                <button type="button" id="cancel" aria-disabled=is_idle on:click=move |_| scorer.cancel()>"Cancel"</button>
                <p class="links">{move || self.links()}</p>
            </div>
        }
        .into_any()
    }

    fn links(self) -> Vec<AnyView> {
        let (data, task) = (self.data.read_value(), self.task.read());
        let reference = data.catalogue.reference(&task.id).map(|reference| {
            let page = Root::default().to_view(address::PLAYGROUND, &[("spec", &reference.key)]);
            link(page, "Start from the reference")
        });
        let contract = link(address::system(&task.id) + "#contract", "Read the contract");
        [contract].into_iter().chain(reference).collect()
    }

    fn stage(self) -> AnyView {
        let notice = match self.scorer.stage.get() {
            Stage::Idle => self.scores(),
            Stage::Cancelled => paragraph("notice", "Scoring was cancelled."),
            Stage::Running(progress) => {
                view! { <p class="notice busy"><progress aria-label="Scoring"></progress>{progress}</p> }.into_any()
            }
            Stage::Failed(cause) => view! {
                <p class="notice error">
                    <span>{format!("The spec was not scored: {cause}")}</span>
                    <button type="button" class="retry" on:click=move |_| self.score()>"Try again"</button>
                </p>
            }
            .into_any(),
        };
        view! { <div id="stage" role="status">{notice}</div> }.into_any()
    }

    fn scores(self) -> AnyView {
        let result = self.scorer.result.read();
        let Some(result) = result.as_ref() else {
            return ().into_any();
        };
        let EvidenceData { report, .. } = &result.evidence;
        let is_stale =
            result.files != *self.draft.files.read() || report.task != self.task.read().id;
        let warning = if report.is_incomplete() {
            Some("The tool failed on this spec, so these scores are incomplete.")
        } else if is_stale {
            Some("These scores are from before your last change.")
        } else {
            (result.is_from_reply).then_some("The editor now shows what was read out of the reply.")
        };
        view! {
            <ScoreStrip overall=Some(report.overall) marks=Marks::from(report) />
            <p class="quiet">{warning}" "<a href="#p1">"See the evidence"</a></p>
        }
        .into_any()
    }

    fn footnote(self) -> AnyView {
        let Self {
            draft,
            origin,
            task,
            ..
        } = self;
        let text = move || {
            let kept = if draft.is_kept.get() {
                "Your draft is kept in this browser."
            } else {
                "This browser does not let the page keep your draft."
            };
            format!(
                "Name the module {}. Ctrl+Enter scores. {kept}",
                task.read().module
            )
        };
        let restore = move || {
            (!origin.read().is_empty()).then(|| {
                view! { <button type="button" id="restore" on:click=move |_| draft.discard()>"Discard my edits"</button> }
            })
        };
        view! { <p class="footnote"><span>{text}</span>{restore}</p> }.into_any()
    }
}

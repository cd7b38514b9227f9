//! The playground: the reader's own spec, scored in a worker by the command line's engine.
//! Nothing leaves the browser.

mod data;
mod draft;
mod drafts;
mod editor;
mod scorer;
mod state;
mod storage;

use board::Marks;
use leptos::prelude::*;

pub(crate) use self::data::{PlaygroundData, TaskLabel};
use self::drafts::{DraftFooter, DraftNotices};
use self::editor::Editor;
use self::scorer::Stage;
use self::state::Playground;
use crate::evidence::{Evidence, EvidenceData};
use crate::shared::address::{self, Root};
use crate::shared::remote::RequestStatus;
use crate::shared::widgets::{Choices, Link, Picker, ScoreStrip, Unknown};

#[component]
pub(crate) fn PlaygroundPage(data: PlaygroundData) -> AnyView {
    let playground = Playground::new(data);
    let Playground {
        url, draft, scorer, ..
    } = playground;
    let faulty = Memo::new(move |_| {
        let result = scorer.result.read();
        let current = result
            .as_ref()
            .filter(|result| result.files == *draft.files.read());
        current.map_or_else(Vec::new, |it| {
            it.evidence.faulty_lines.keys().copied().collect()
        })
    });
    let evidence = move || {
        let data = scorer.result.read().as_ref()?.evidence.clone();
        Some(view! { <Evidence data url /> })
    };
    view! {
        <div class="needs-js">
            <Toolbar playground />
            {move || playground.unknown().map(|(noun, key)| view! { <Unknown noun key /> })}
            <RequestStatus status=playground.original.status() />
            <Progress playground />
            <DraftNotices playground />
            <Editor draft faulty on_submit=Callback::new(move |()| playground.score()) />
            <DraftFooter playground />
            {evidence}
        </div>
    }
    .into_any()
}

#[component]
fn Toolbar(playground: Playground) -> AnyView {
    let Playground {
        url,
        data,
        task,
        scorer,
        ..
    } = playground;
    let choice = |task: &TaskLabel| (task.id.clone(), task.name.clone());
    let choices = Signal::stored(
        data.read_value()
            .tasks
            .iter()
            .map(choice)
            .collect::<Choices>(),
    );
    let chosen = Signal::derive(move || task.read().id.clone());
    let is_idle = move || (!matches!(*scorer.stage.read(), Stage::Running(_))).to_string();
    let links = move || {
        let (data, id) = (data.read_value(), chosen.get());
        let reference = data.catalogue.reference(&id).map(|reference| {
            let page = Root::default().to_view(address::PLAYGROUND, &[("spec", &reference.key)]);
            view! { <Link href=page text="Start from the reference" /> }
        });
        (
            view! { <Link href={address::system(&id) + "#contract"} text="Read the contract" /> },
            reference,
        )
    };
    view! {
        <div class="toolbar">
            <Picker url label="System" key="system" choices chosen />
            <button type="button" id="score" class="primary" on:click=move |_| playground.score()>"Score"</button>
            <button type="button" id="cancel" aria-disabled=is_idle on:click=move |_| scorer.cancel()>"Cancel"</button>
            <p class="links">{links}</p>
        </div>
    }
    .into_any()
}

/// How far scoring has got, and then the scores.
#[component]
fn Progress(playground: Playground) -> AnyView {
    let notice = move || {
        match playground.scorer.stage.get() {
        Stage::Idle => view! { <Scores playground /> }.into_any(),
        Stage::Cancelled => view! { <p class="notice">"Scoring was cancelled."</p> }.into_any(),
        Stage::Running(progress) => view! { <p class="notice busy"><progress aria-label="Scoring"></progress>{progress}</p> }.into_any(),
        Stage::Failed(cause) => view! {
            <p class="notice error">
                <span>{format!("The spec was not scored: {cause}")}</span>
                <button type="button" class="retry" on:click=move |_| playground.score()>"Try again"</button>
            </p>
        }
        .into_any(),
    }
    };
    view! { <div id="stage" role="status">{notice}</div> }.into_any()
}

#[component]
fn Scores(playground: Playground) -> impl IntoView {
    move || {
        let result = playground.scorer.result.read();
        let result = result.as_ref()?;
        let EvidenceData { report, .. } = &result.evidence;
        let is_stale = result.files != *playground.draft.files.read()
            || report.task != playground.task.read().id;
        let warning = if report.is_incomplete() {
            Some("The tool failed on this spec, so these scores are incomplete.")
        } else if is_stale {
            Some("These scores are from before your last change.")
        } else {
            (result.is_from_reply).then_some("The editor now shows what was read out of the reply.")
        };
        Some(view! {
            <ScoreStrip overall=Some(report.overall) marks=Marks::from(report) />
            <p class="quiet">{warning}" "<a href="#evidence">"See the evidence"</a></p>
        })
    }
}

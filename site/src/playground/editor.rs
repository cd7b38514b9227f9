//! A plain text area laid over its own highlighted copy, with fields for the cfg and a binding.
//! Files can be chosen or dropped in.

use gloo::file::futures::read_as_text;
use leptos::ev::{DragEvent, Event, KeyboardEvent, MouseEvent};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::draft::Draft;
use crate::shared::catalogue::SpecFiles;
use crate::source::{highlighted_lines, line_view};

/// No spec is this large, and highlighting such a file would freeze the page.
const MOST_BYTES: u64 = 1_000_000;

type Part = fn(&mut SpecFiles) -> &mut String;

const SPEC: Part = |files| &mut files.spec;
const CONFIG: Part = |files| &mut files.config;
const BINDING: Part = |files| &mut files.binding;

#[component]
pub(super) fn Editor(
    draft: Draft,
    /// The lines to mark.
    faulty: Memo<Vec<u32>>,
    on_submit: Callback<()>,
) -> AnyView {
    let refusal = RwSignal::new(None);
    let on_drop = move |event: DragEvent| {
        let files = event.data_transfer().and_then(|transfer| transfer.files());
        if let Some(files) = files.filter(|files| files.length() > 0) {
            event.prevent_default();
            spawn_local(open(draft, files, refusal));
        }
    };
    let on_choose = move |event: Event| {
        if let Some(files) = event_target::<web_sys::HtmlInputElement>(&event).files() {
            spawn_local(open(draft, files, refusal));
        }
    };
    // A browser reports no change when the same file is chosen again, even if it was edited.
    let forget_choice =
        |event: MouseEvent| event_target::<web_sys::HtmlInputElement>(&event).set_value("");
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
            on_submit.run(());
        }
    };
    let notice = |text: String| view! { <p class="notice error" role="alert">{text}</p> };
    view! {
        <div class="editor" on:dragover=|event| event.prevent_default() on:drop=on_drop on:keydown=on_key>
            <header>
                <label for="spec">"Spec"</label>
                <input id="file" type="file" multiple aria-label="Open a spec, its cfg or its binding" on:click=forget_choice on:change=on_choose />
            </header>
            {move || refusal.get().map(notice)}
            <div class="sheet">
                <div class="layers">
                    <div class="listing" aria-hidden="true">{move || underlay(&draft.files.read().spec, &faulty.read())}</div>
                    {area(draft, "spec", SPEC, "Paste a TLA+ module here, or drop in its file.")}
                </div>
            </div>
            {configuration(draft)}
        </div>
    }
    .into_any()
}

fn configuration(draft: Draft) -> AnyView {
    view! {
        <details>
            <summary>"Configuration"</summary>
            <div class="field">
                <label for="config">"The .cfg file that P2 runs under"</label>
                {area(draft, "config", CONFIG, "Without one, the task’s constants are used.")}
            </div>
        </details>
        <details>
            <summary>"Binding"</summary>
            <div class="field">
                <label for="binding">"The binding.yaml that P3 and P4 see the spec through"</label>
                {area(draft, "binding", BINDING, "Only for a spec that does not use the contract’s names.")}
            </div>
        </details>
    }
    .into_any()
}

fn area(draft: Draft, id: &'static str, part: Part, placeholder: &'static str) -> AnyView {
    let text = move || part(&mut draft.files.get()).clone();
    let on_input = move |event| draft.edit(|files| *part(files) = event_target_value(&event));
    view! {
        <textarea id=id placeholder=placeholder spellcheck="false" autocapitalize="off" autocomplete="off"
            prop:value=text on:input=on_input></textarea>
    }
    .into_any()
}

/// The lines under the text area. They carry the anchors that the evidence links to.
fn underlay(text: &str, faulty: &[u32]) -> Vec<AnyView> {
    let lines = highlighted_lines(text);
    let lines = lines.iter().zip(1_u32..).map(|(tokens, number)| {
        let number_view = view! { <span class="number">{number}</span> };
        let class = if faulty.contains(&number) { "line faulty" } else { "line" };
        view! { <div class=class id=format!("L{number}")>{number_view}{line_view(tokens, &[])}</div> }.into_any()
    });
    lines.collect()
}

/// Reads each file into the part that its extension names.
async fn open(draft: Draft, files: web_sys::FileList, refusal: RwSignal<Option<String>>) {
    refusal.set(None);
    for file in gloo::file::FileList::from(files).iter() {
        match read(file).await {
            Ok((part, text)) => draft.edit(|files| *part(files) = text),
            Err(cause) => refusal.set(Some(format!("{} was not opened: {cause}.", file.name()))),
        }
    }
}

async fn read(file: &gloo::file::File) -> Result<(Part, String), &'static str> {
    let part = match file.name().rsplit('.').next() {
        Some("tla" | "txt") => SPEC,
        Some("cfg") => CONFIG,
        Some("yaml" | "yml") => BINDING,
        _ => return Err("a spec ends in .tla, a configuration in .cfg and a binding in .yaml"),
    };
    if file.size() > MOST_BYTES {
        return Err("it is larger than 1 MB");
    }
    let text = read_as_text(file).await.map_err(|_| "it cannot be read")?;
    Ok((part, text))
}

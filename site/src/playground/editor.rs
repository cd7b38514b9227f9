//! A plain text area laid over its own highlighted copy, with fields for the cfg, a binding and any
//! helper modules. Files can be chosen or dropped in.

use gloo::file::futures::read_as_text;
use leptos::ev::{DragEvent, Event, KeyboardEvent, MouseEvent};
use leptos::prelude::*;
use leptos::task::spawn_local;
use submission::Submission;

use super::draft::Draft;
use crate::shared::text::counted;
use crate::source::{Line, highlighted_lines};

/// No spec is this large, and highlighting such a file would freeze the page.
const MOST_BYTES: u64 = 1_000_000;

/// One text of a submission.
#[derive(Clone)]
enum Part {
    Spec,
    Config,
    Binding,
    Helper(String),
}

impl Part {
    fn id(&self) -> String {
        match self {
            Self::Spec => "spec".to_owned(),
            Self::Config => "config".to_owned(),
            Self::Binding => "binding".to_owned(),
            Self::Helper(name) => format!("module-{name}"),
        }
    }

    fn text(&self, files: &Submission) -> String {
        let text = match self {
            Self::Spec => Some(&files.spec),
            Self::Config => files.config.as_ref(),
            Self::Binding => files.binding.as_ref(),
            Self::Helper(name) => files.modules.get(name),
        };
        text.cloned().unwrap_or_default()
    }

    fn set(&self, files: &mut Submission, text: String) {
        let given = Some(text).filter(|text| !text.is_empty());
        match (self, given) {
            (Self::Spec, given) => files.spec = given.unwrap_or_default(),
            (Self::Config, given) => files.config = given,
            (Self::Binding, given) => files.binding = given,
            (Self::Helper(name), Some(text)) => drop(files.modules.insert(name.clone(), text)),
            (Self::Helper(name), None) => drop(files.modules.remove(name)),
        }
    }
}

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
    let underlay = move || {
        let (files, faulty) = (draft.files.read(), faulty.read());
        view! { <Underlay text=&files.spec faulty=&faulty /> }.into_any()
    };
    view! {
        <div class="editor" on:dragover=|event| event.prevent_default() on:drop=on_drop on:keydown=on_key>
            <header>
                <label for="spec">"Spec"</label>
                <input id="file" type="file" multiple aria-label="Open a spec, its cfg or its binding" on:click=forget_choice on:change=on_choose />
            </header>
            {move || refusal.get().map(notice)}
            <div class="sheet">
                <div class="layers">
                    <div class="listing" aria-hidden="true">{underlay}</div>
                    <TextArea draft part=Part::Spec placeholder="Paste a TLA+ module or a model’s whole reply here, or drop in its file." />
                </div>
            </div>
            <Companions draft />
        </div>
    }
    .into_any()
}

/// The fields for all but the spec.
#[component]
fn Companions(draft: Draft) -> AnyView {
    let helpers = Memo::new(move |_| Vec::from_iter(draft.files.read().modules.keys().cloned()));
    let helper = move |name: String| {
        let title = format!("Module {name}");
        view! { <Field draft part=Part::Helper(name) title label="A module that the spec needs. Empty it to remove it" placeholder="" /> }
    };
    view! {
        <Field draft part=Part::Config title="Configuration".to_owned() label="The .cfg file that P2 runs under"
            placeholder="Without one, the task’s constants are used." />
        <Field draft part=Part::Binding title="Binding".to_owned() label="The binding.yaml that P3 and P4 see the spec through"
            placeholder="Only for a spec that does not use the contract’s names." />
        {move || helpers.get().into_iter().map(helper).collect_view()}
    }
    .into_any()
}

/// A text area under a fold, which opens when it comes to hold something, since that is scored.
#[component]
fn Field(
    draft: Draft,
    part: Part,
    title: String,
    label: &'static str,
    placeholder: &'static str,
) -> AnyView {
    let shown = part.clone();
    let size = move || match shown.text(&draft.files.read()).lines().count() {
        0 => String::new(),
        lines => format!(" ({})", counted(lines, "line")),
    };
    let (id, watched) = (part.id(), part.clone());
    let is_open =
        Memo::new(move |was| was == Some(&true) || !watched.text(&draft.files.read()).is_empty());
    view! {
        <details open=is_open>
            <summary>{title}{size}</summary>
            <div class="field">
                <label for=id>{label}</label>
                <TextArea draft part placeholder />
            </div>
        </details>
    }
    .into_any()
}

#[component]
fn TextArea(draft: Draft, part: Part, placeholder: &'static str) -> AnyView {
    let (id, shown) = (part.id(), part.clone());
    let text = move || shown.text(&draft.files.read());
    let on_input = move |event| draft.edit(|files| part.set(files, event_target_value(&event)));
    view! {
        <textarea id=id placeholder=placeholder spellcheck="false" autocapitalize="off" autocomplete="off"
            prop:value=text on:input=on_input></textarea>
    }
    .into_any()
}

/// The lines under the text area. They carry the anchors that the evidence links to.
#[component]
fn Underlay<'a>(text: &'a str, faulty: &'a [u32]) -> AnyView {
    let lines = highlighted_lines(text);
    let lines = lines.iter().zip(1_u32..).map(|(tokens, number)| {
        let number_view = view! { <span class="number">{number}</span> };
        let class = if faulty.contains(&number) {
            "line faulty"
        } else {
            "line"
        };
        view! { <div class=class id=format!("L{number}")>{number_view}<Line tokens /></div> }
            .into_any()
    });
    lines.collect_view().into_any()
}

/// Reads each file into the part that its extension names.
async fn open(draft: Draft, files: web_sys::FileList, refusal: RwSignal<Option<String>>) {
    refusal.set(None);
    let (mut modules, mut companions) = (Vec::new(), Vec::new());
    for file in gloo::file::FileList::from(files).iter() {
        match read(file).await {
            Ok((Part::Spec, text)) => modules.push(text),
            Ok(companion) => companions.push(companion),
            Err(cause) => refusal.set(Some(format!("{} was not opened: {cause}.", file.name()))),
        }
    }
    if !modules.is_empty() {
        draft.replace(|files| files.add_modules(modules));
    }
    for (part, text) in companions {
        draft.replace(|files| part.set(files, text));
        draft.removed.set(None);
    }
}

async fn read(file: &gloo::file::File) -> Result<(Part, String), &'static str> {
    let part = match file.name().to_ascii_lowercase().rsplit('.').next() {
        Some("tla" | "md" | "txt") => Part::Spec,
        Some("cfg") => Part::Config,
        Some("yaml" | "yml") => Part::Binding,
        _ => {
            return Err(
                "a spec ends in .tla, a reply in .md, a configuration in .cfg and a binding in .yaml",
            );
        }
    };
    if file.size() > MOST_BYTES {
        return Err("it is larger than 1 MB");
    }
    let text = read_as_text(file).await.map_err(|_| "it cannot be read")?;
    Ok((part, text.replace("\r\n", "\n")))
}

//! How to add a spec, a model or a system, and how to cite the benchmark.

use leptos::prelude::*;

use super::file::File;
use super::layout::{CONTRIBUTE, Heading, METHOD, Page, Preformatted};
use super::site::Site;
use crate::shared::address;
use crate::shared::widgets::{link, prose};

/// A way to contribute: its anchor, its title, what it is, and its commands.
const WAYS: [(&str, &str, &str, &str); 3] = [
    (
        "spec",
        "Score a spec",
        "Write it in the vocabulary of a system’s contract. The report names the line behind every lost point.",
        "sysmobench score spin.tla --task spin",
    ),
    (
        "model",
        "Add a model",
        "Give the model a task’s prompt and file its reply, unedited, as a run. A row bears a model’s name only if that model wrote it.",
        "sysmobench prompt --task spin > prompt.md\nsysmobench submit reply.md --task spin --entry my-model\nsysmobench serve",
    ),
    (
        "system",
        "Add a system",
        "A task is a contract, traces of the real code, properties and a reference spec. `system verify` proves that it catches what it should.",
        "sysmobench system new turnstile\nsysmobench system verify turnstile",
    ),
];

const CITATION: &str = "@inproceedings{cheng2026sysmobench,
  title     = {{SysMoBench}: Evaluating {AI} on Formally Modeling Complex Real-World Systems},
  author    = {Qian Cheng and Ruize Tang and Emilie Ma and Finn Hackett and Peiyang He and
               Yiming Su and Ivan Beschastnikh and Yu Huang and Xiaoxing Ma and Tianyin Xu},
  booktitle = {ICLR},
  year      = {2026},
  eprint    = {2509.23130}
}";

impl Site<'_> {
    pub(super) fn contribute_page(&self) -> File {
        let (title, lede) = (
            "Contribute",
            "Scoring runs on your own machine and costs nothing. Results are files in a data folder, so a contribution is a change to that folder.",
        );
        let page = Page {
            path: CONTRIBUTE,
            title,
            description: lede,
            under: CONTRIBUTE,
            ..Page::default()
        };
        let about = "The four phases, the choice of systems and the built-in published figures come from this paper.";
        self.render(page, |_| {
            let ways = WAYS
                .into_iter()
                .chain([("citation", "Citation", about, CITATION)]);
            let ways = ways.map(|(id, title, about, commands)| {
                view! {
                    <section class="phase" id=id>
                        <header><h2>{title}</h2></header>
                        <div><p class="sentence">{prose(about)}</p><Preformatted text=commands /></div>
                    </section>
                }
            });
            view! {
                <Heading title lede />
                <p class="links">
                    {link(format!("{METHOD}#manual"), "Read the manual")}
                    {link(address::PLAYGROUND.to_owned(), "Try the playground first")}
                    {link("https://arxiv.org/abs/2509.23130".to_owned(), "Read the paper")}
                </p>
                {ways.collect_view()}
            }
            .into_any()
        })
    }
}

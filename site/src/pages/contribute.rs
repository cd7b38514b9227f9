//! The way from installing the tool to a run on this site, and how to cite its results.

use leptos::prelude::*;

use super::citation::{self, Revisions};
use super::file::File;
use super::layout::{CONTRIBUTE, Heading, METHOD, Page, Preformatted};
use super::site::Site;
use crate::shared::address;
use crate::shared::widgets::{Link, Prose};

const ADD_TARGET: &str = "rustup target add wasm32-unknown-unknown";

const FILE_A_RUN: &str = "sysmobench prompt --task spin > prompt.md
sysmobench submit reply.md --task spin --entry my-model --model my-model --method direct_call
sysmobench serve";

const PUSH_A_RUN: &str = "git switch --create my-model
git add data/submissions/my-model
git commit --message \"Add runs of my-model\"
git push FORK my-model";

impl Site<'_> {
    pub(super) fn contribute_page(&self, revisions: &Revisions) -> File {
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
        let repository = self.setup.repository;
        let (install, hand_in) = match repository {
            Some(url) => (
                view! { <Install url /> }.into_any(),
                view! { <PullRequest url /> }.into_any(),
            ),
            None => (InstallFromCheckout().into_any(), SendTheFolder().into_any()),
        };
        let clone = repository.map(|url| format!("git clone {url} sysmobench\ncd sysmobench\n"));
        let (file_a_run, results) = (
            clone.unwrap_or_default() + FILE_A_RUN,
            revisions.citation(repository),
        );
        self.render(page, |_| {
            view! {
                <Heading title lede />
                <p class="links">
                    <Link href=format!("{METHOD}#manual") text="Read the manual" />
                    <Link href=address::PLAYGROUND text="Try the playground first" />
                    <Link href="https://arxiv.org/abs/2509.23130" text="Read the paper" />
                </p>
                <Step id="install" title="1. Install">{install}</Step>
                <Step id="spec" title="2. Score a spec">
                    <p class="sentence">
                        "Write it with the variables and actions that the system’s page lists. The report names the line behind every lost point. "
                        <Link href="method/your-spec.html" text="More on your own spec" />"."
                    </p>
                    <Preformatted text="sysmobench score my.tla --task spin" />
                </Step>
                <Step id="model" title="3. Run a model">
                    <p class="sentence">
                        <Prose text="Give the model `prompt.md`, save its reply unedited as `reply.md`, and file that as a run. A row bears a model’s name only if that model wrote it, and is ranked once it has a run on every system. " />
                        <Link href="method/running-a-model.html" text="One command does it all through an API" />"."
                    </p>
                    <Preformatted text=file_a_run />
                </Step>
                <Step id="hand-in" title="4. Hand it in">{hand_in}</Step>
                <Step id="system" title="Add a system">
                    <p class="sentence">
                        <Prose text="A task is a system’s variables and actions, traces of its real code, properties and a reference spec. `system verify` proves that it catches what it should. " />
                        <Link href="method/adding-a-system.html" text="More on adding a system" />"."
                    </p>
                    <Preformatted text="sysmobench system new turnstile\nsysmobench system verify turnstile" />
                </Step>
                <Step id="citation" title="Citation">
                    <p class="sentence">"For a score of the evaluated board or the board of forks, cite this tool. Two scores can be compared where these revisions agree."</p>
                    <Preformatted text=results />
                    <p class="sentence">"The four phases, the choice of systems and the built-in published figures come from this paper."</p>
                    <Preformatted text=citation::PAPER />
                </Step>
            }
            .into_any()
        })
    }
}

#[component]
fn Step(id: &'static str, title: &'static str, children: Children) -> AnyView {
    view! { <section class="phase" id=id><header><h2>{title}</h2></header><div>{children()}</div></section> }
        .into_any()
}

#[component]
fn Install<'a>(url: &'a str) -> AnyView {
    let commands = format!("{ADD_TARGET}\ncargo install --locked --git {url} sysmobench");
    let releases = format!("{url}/releases");
    view! {
        <p class="sentence">
            "Take the archive for Linux, macOS or Windows from "<Link href=releases text="the releases" />
            <Prose text=", unpack it, and put the `sysmobench` in it on your `PATH`. Or build it with Rust:" />
        </p>
        <Preformatted text=commands />
    }
    .into_any()
}

#[component]
fn InstallFromCheckout() -> impl IntoView {
    view! {
        <p class="sentence">
            <Prose text="This site does not name its repository, so ask whoever publishes it for a release archive or the source. Unpack an archive and put the `sysmobench` in it on your `PATH`. In the source’s folder, with Rust:" />
        </p>
        <Preformatted text=format!("{ADD_TARGET}\ncargo install --locked --path generator") />
        <p class="quiet">
            <Prose text="If the site is yours, set `repository` in `data/settings.yaml`. Every page then links to it, and this one leads to a pull request." />
        </p>
    }
}

#[component]
fn PullRequest<'a>(url: &'a str) -> AnyView {
    let url = url.to_owned();
    view! {
        <p class="sentence">
            "Fork "<Link href=url text="the repository" />
            <Prose text=", push the entry’s folder to your fork, whose address is `FORK` here, and open a pull request from that branch." />
        </p>
        <Preformatted text=PUSH_A_RUN />
        <p class="sentence">"A workflow checks that no stored run changes and that each spec is the one in its reply. It scores the new runs itself, and shows the scores in its summary. Once the pull request is merged, they are on this site."</p>
    }
    .into_any()
}

#[component]
fn SendTheFolder() -> impl IntoView {
    view! {
        <p class="sentence">
            <Prose text="Send the folder `data/submissions/my-model` to whoever publishes this site. They put it in the same place in their data folder, and their next `sysmobench build` scores the runs again and shows them here." />
        </p>
    }
}

//! Data files that a page requests after it has started.
//! A request that fails shows its cause and a button that tries again.

use std::collections::BTreeMap;
use std::sync::Arc;

use gloo::net::http::Request;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::de::DeserializeOwned;

/// The data files at addresses that may change. Files that have arrived are kept.
pub(crate) struct Remote<T: 'static> {
    addresses: Memo<Vec<String>>,
    /// A file that is on its way is `None`.
    files: RwSignal<BTreeMap<String, Option<Arc<T>>>>,
    error: RwSignal<Option<String>>,
    attempts: RwSignal<u32>,
}

impl<T> Clone for Remote<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Remote<T> {}

impl<T: DeserializeOwned + Send + Sync> Remote<T> {
    pub(crate) fn new(addresses: impl Fn() -> Vec<String> + Send + Sync + 'static) -> Self {
        let remote = Self {
            addresses: Memo::new(move |_| addresses()),
            files: RwSignal::default(),
            error: RwSignal::default(),
            attempts: RwSignal::default(),
        };
        Effect::new(move || {
            remote.attempts.track();
            remote.error.set(None);
            for address in remote.addresses.get() {
                if !remote.files.read_untracked().contains_key(&address) {
                    remote.files.write().insert(address.clone(), None);
                    spawn_local(remote.request(address));
                }
            }
        });
        remote
    }

    /// The view that asked may be gone by the time of the answer, and its signals with it.
    async fn request(self, address: String) {
        let parse = |text: String| serde_json::from_str(&text).map_err(|error| error.to_string());
        match fetch_text(&address).await.and_then(parse) {
            Ok(value) => self.insert(address, value),
            Err(cause) => {
                self.files.try_update(|files| files.remove(&address));
                if self
                    .addresses
                    .try_with_untracked(|wanted| wanted.contains(&address))
                    == Some(true)
                {
                    self.error
                        .set(Some(format!("Could not load {address}: {cause}.")));
                }
            }
        }
    }

    /// Supplies a file without a request.
    pub(crate) fn insert(self, address: String, value: T) {
        self.files
            .try_update(|files| files.insert(address, Some(Arc::new(value))));
    }

    /// For each address, its file if that has arrived.
    pub(crate) fn each(self) -> Vec<Option<Arc<T>>> {
        let (addresses, files) = (self.addresses.read(), self.files.read());
        addresses
            .iter()
            .map(|address| files.get(address)?.clone())
            .collect()
    }

    /// The files, once all have arrived.
    pub(crate) fn all(self) -> Option<Vec<Arc<T>>> {
        self.each().into_iter().collect()
    }

    pub(crate) fn first(self) -> Option<Arc<T>> {
        self.each().into_iter().next()?
    }

    pub(crate) fn status(self) -> Status {
        let is_waiting = Signal::derive(move || self.all().is_none());
        Status {
            error: self.error,
            attempts: self.attempts,
            is_waiting,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Status {
    error: RwSignal<Option<String>>,
    attempts: RwSignal<u32>,
    is_waiting: Signal<bool>,
}

/// Says that files are on their way, or why they are not.
#[component]
pub(crate) fn RequestStatus(status: Status) -> AnyView {
    let notice = move || match status.error.get() {
        Some(message) => view! {
            <p class="notice error" role="alert">
                <span>{message}</span>
                <button type="button" class="retry" on:click=move |_| *status.attempts.write() += 1>
                    "Try again"
                </button>
            </p>
        }
        .into_any(),
        None if status.is_waiting.get() => {
            view! { <p class="quiet" role="status">"Loading…"</p> }.into_any()
        }
        None => ().into_any(),
    };
    notice.into_any()
}

async fn fetch_text(address: &str) -> Result<String, String> {
    let request = Request::get(address).send().await;
    let response = request.map_err(|_| "the request failed")?;
    if !response.ok() {
        return Err(format!("the server answered {}", response.status()));
    }
    response.text().await.map_err(|error| error.to_string())
}

//! Data files that a page requests after it has started.
//! A request that fails shows its cause and a button that tries again.

use std::collections::BTreeMap;
use std::sync::Arc;

use gloo::net::http::Request;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::de::DeserializeOwned;

/// The data file at an address that may change. Files that have arrived are kept.
pub(crate) struct Remote<T: 'static> {
    address: Memo<Option<String>>,
    arrived: RwSignal<BTreeMap<String, Arc<T>>>,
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
    /// Requests nothing while `address` is `None`.
    pub(crate) fn new(address: impl Fn() -> Option<String> + Send + Sync + 'static) -> Self {
        let remote = Self {
            address: Memo::new(move |_| address()),
            arrived: RwSignal::default(),
            error: RwSignal::default(),
            attempts: RwSignal::default(),
        };
        Effect::new(move || {
            remote.attempts.track();
            remote.error.set(None);
            let is_new = |address: &String| !remote.arrived.read_untracked().contains_key(address);
            if let Some(address) = remote.address.get().filter(is_new) {
                spawn_local(remote.request(address));
            }
        });
        remote
    }

    async fn request(self, address: String) {
        let parse = |text: String| serde_json::from_str(&text).map_err(|error| error.to_string());
        match fetch_text(&address).await.and_then(parse) {
            Ok(value) => self.insert(address, value),
            Err(cause) if self.address.get_untracked().as_ref() == Some(&address) => {
                let message = format!("Could not load {address}: {cause}.");
                self.error.set(Some(message));
            }
            Err(_) => {}
        }
    }

    /// Supplies a file without a request.
    pub(crate) fn insert(self, address: String, value: T) {
        self.arrived.write().insert(address, Arc::new(value));
    }

    pub(crate) fn get(self) -> Option<Arc<T>> {
        self.arrived.read().get(&self.address.get()?).cloned()
    }

    /// Says that the file is on its way, or why it is not.
    pub(crate) fn status(self) -> AnyView {
        let is_waiting = move || self.address.read().is_some() && self.get().is_none();
        status(self.error, self.attempts, Signal::derive(is_waiting))
    }
}

fn status(
    error: RwSignal<Option<String>>,
    attempts: RwSignal<u32>,
    waits: Signal<bool>,
) -> AnyView {
    let notice = move || match error.get() {
        Some(message) => view! {
            <p class="notice error" role="alert">
                <span>{message}</span>
                <button type="button" class="retry" on:click=move |_| *attempts.write() += 1>
                    "Try again"
                </button>
            </p>
        }
        .into_any(),
        None if waits.get() => view! { <p class="quiet" role="status">"Loading…"</p> }.into_any(),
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

//! The query string, which holds the whole state of a view. An absent key means the default.
//! [`Url`] keeps it in step with the address bar and the browser's history.

use gloo::events::EventListener;
use leptos::prelude::*;
use wasm_bindgen::JsValue;

/// The event by which one hydrated part of a page tells the others that it changed the address.
const VIEW_CHANGE: &str = "viewchange";

/// The keys and values of a query string.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Query(Vec<(String, String)>);

impl Query {
    pub(crate) fn parse(search: &str) -> Self {
        let text = search.trim_start_matches('?');
        let pairs = form_urlencoded::parse(text.as_bytes()).into_owned();
        Self(pairs.collect())
    }

    /// That of the address bar.
    pub(crate) fn current() -> Self {
        Self::parse(&window().location().search().unwrap_or_default())
    }

    pub(crate) fn of(pairs: &[(&str, &str)]) -> Self {
        let mut query = Self::default();
        query.set(pairs);
        query
    }

    /// The value of a key, which is empty where the key is absent.
    pub(crate) fn get(&self, key: &str) -> &str {
        let pair = self.0.iter().find(|(name, _)| name == key);
        pair.map_or("", |(_, value)| value)
    }

    /// Sets keys. An empty value removes its key.
    fn set(&mut self, pairs: &[(&str, &str)]) {
        for &(key, value) in pairs {
            self.0.retain(|(name, _)| name != key);
            if !value.is_empty() {
                self.0.push((key.to_owned(), value.to_owned()));
            }
        }
    }

    /// The text for a link, with its `?`. Commas and slashes stay readable.
    pub(crate) fn to_search(&self) -> String {
        if self.0.is_empty() {
            return String::new();
        }
        let mut serializer = form_urlencoded::Serializer::new(String::new());
        let text = serializer.extend_pairs(&self.0).finish();
        format!("?{}", text.replace("%2C", ",").replace("%2F", "/"))
    }
}

/// The page's query, as a signal.
#[derive(Clone, Copy)]
pub(crate) struct Url(RwSignal<Query>);

impl Url {
    /// Starts from the query that the page was rendered with, and in a browser then follows the
    /// address bar. Reading the address first would not match the HTML that is being hydrated.
    pub(crate) fn new(rendered: Query) -> Self {
        let query = RwSignal::new(rendered);
        let follow = move || {
            let current = Query::current();
            if query.with_untracked(|shown| *shown != current) {
                query.set(current);
            }
        };
        Effect::new(move || {
            follow();
            for event in ["popstate", VIEW_CHANGE] {
                EventListener::new(&window(), event, move |_| follow()).forget();
            }
        });
        Self(query)
    }

    pub(crate) fn with<T>(self, read: impl FnOnce(&Query) -> T) -> T {
        self.0.with(read)
    }

    /// One key's value, which changes only when that key does.
    pub(crate) fn key(self, key: impl Into<String>) -> Memo<String> {
        let key = key.into();
        Memo::new(move |_| self.with(|query| query.get(&key).to_owned()))
    }

    /// Changes the view but not yet the address, as in the middle of a drag.
    pub(crate) fn preview(self, pairs: &[(&str, &str)]) {
        self.0.update(|query| query.set(pairs));
    }

    /// Changes the view, as a step that the Back button undoes.
    pub(crate) fn push(self, pairs: &[(&str, &str)]) {
        self.preview(pairs);
        self.record(web_sys::History::push_state_with_url, &JsValue::NULL);
    }

    /// Changes the view through a control that arrow keys move. Its changes in a row are one step.
    pub(crate) fn adjust(self, control: &str, pairs: &[(&str, &str)]) {
        let control = JsValue::from_str(control);
        let last = window().history().and_then(|history| history.state());
        let write = match last.is_ok_and(|last| last == control) {
            true => web_sys::History::replace_state_with_url,
            false => web_sys::History::push_state_with_url,
        };
        self.preview(pairs);
        self.record(write, &control);
    }

    /// Changes the view without a step of its own, as when typing.
    pub(crate) fn replace(self, pairs: &[(&str, &str)]) {
        self.preview(pairs);
        self.record(web_sys::History::replace_state_with_url, &JsValue::NULL);
    }

    fn record(
        self,
        write: fn(&web_sys::History, &JsValue, &str, Option<&str>) -> JsResult,
        control: &JsValue,
    ) {
        let location = window().location();
        let search = self.0.with_untracked(Query::to_search);
        if location.search().is_ok_and(|current| current == search) {
            return;
        }
        let path = location.pathname().unwrap_or_default();
        let address = path + &search + &location.hash().unwrap_or_default();
        // A browser may refuse rapid changes. The view is right all the same.
        let _ = window()
            .history()
            .and_then(|history| write(&history, control, "", Some(&address)))
            .and_then(|()| window().dispatch_event(&web_sys::Event::new(VIEW_CHANGE)?));
    }
}

type JsResult = Result<(), JsValue>;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_value_survives_the_address_bar() {
        let query = Query::of(&[("q", "a /\\ b' = 100%2C & é"), ("w", "1,2"), ("gone", "")]);
        assert!(query.to_search().ends_with("&w=1,2"));
        assert_eq!(Query::parse(&query.to_search()), query);
    }

    #[test]
    fn a_malformed_query_reads_as_absent_keys() {
        let query = Query::parse("?%&&==&%ff=%");
        assert_eq!(query.get("board"), "");
    }
}

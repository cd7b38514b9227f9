//! Has the browser save a text as a file.

use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

pub(crate) fn download(name: &str, text: &str) -> Option<()> {
    let address = ObjectUrl::from(Blob::new(text));
    let link: web_sys::HtmlAnchorElement = document().create_element("a").ok()?.unchecked_into();
    link.set_href(&address);
    link.set_download(name);
    link.click();
    // The browser reads the file after the click returns.
    Timeout::new(60_000, move || drop(address)).forget();
    Some(())
}

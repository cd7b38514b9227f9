//! The page object: what a reader can do and see, by CSS selector. Every check waits for the page,
//! so no test sleeps.
#![allow(clippy::result_large_err, reason = "the errors are fantoccini's")]

use std::fmt::Debug;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use fantoccini::actions::{InputSource, KeyAction, KeyActions};
use fantoccini::elements::Element;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::runtime::{Builder, Runtime};

use super::driver::Driver;
use super::{Key, Server};
use crate::PATIENCE;

pub struct Page {
    pub server: Server,
    client: Client,
    runtime: Runtime,
    downloads: TempDir,
    with_script: bool,
    _driver: Driver,
}

impl Page {
    /// A new browser, with the site in `folder` served to it.
    pub fn new(folder: &Path, with_script: bool) -> Self {
        let downloads = TempDir::new().unwrap();
        let driver = Driver::start(with_script, downloads.path());
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(driver.capabilities.clone());
        let client = wait_for("a browser", || {
            runtime.block_on(builder.connect(&driver.url))
        });
        let server = Server::start(folder);
        Self {
            server,
            client,
            runtime,
            downloads,
            with_script,
            _driver: driver,
        }
    }

    #[track_caller]
    fn run<T, E: Debug>(&self, command: impl Future<Output = Result<T, E>>) -> T {
        self.runtime.block_on(command).unwrap()
    }

    /// Goes to an address of the site, and waits until the page reacts.
    pub fn open(&self, address: &str) -> &Self {
        self.open_without_waiting(address).ready()
    }

    pub fn open_without_waiting(&self, address: &str) -> &Self {
        self.run(self.client.goto(&self.server.url(address)));
        self
    }

    /// Waits until the page is hydrated, if it is one that hydrates.
    #[track_caller]
    pub fn ready(&self) -> &Self {
        if self.with_script {
            self.find("body[data-hydrated], body:has(footer):not(:has(#app, #lazy))");
        }
        self
    }

    pub fn reload(&self) -> &Self {
        self.run(self.client.refresh());
        self.ready()
    }

    /// Opens a new tab, and gives what `visit` finds there before it is closed again.
    pub fn in_another_tab<T>(&self, visit: impl FnOnce(&Self) -> T) -> T {
        let (first, second) = (
            self.run(self.client.window()),
            self.run(self.client.new_window(true)),
        );
        self.run(self.client.switch_to_window(second.handle));
        let found = visit(self);
        self.run(self.client.close_window());
        self.run(self.client.switch_to_window(first));
        found
    }

    /// Makes the window as near to this width as the browser allows.
    pub fn resize(&self, width: u32) -> &Self {
        self.run(self.client.set_window_size(width, 800));
        self
    }

    /// Whether the middle of an element is on the screen, with nothing over it.
    pub fn sees(&self, selector: &str) -> bool {
        let body = "const element = document.querySelector(arguments[0]), box = element.getBoundingClientRect();
            return element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));";
        self.script(body, selector) == true
    }

    /// Puts a text in place of a field's, as pasting does.
    pub fn paste(&self, selector: &str, text: &str) -> &Self {
        let body = "const field = document.querySelector(arguments[0][0]);
            field.value = arguments[0][1];
            field.dispatchEvent(new Event('input', { bubbles: true }));";
        self.script(body, json!([selector, text]));
        self
    }

    pub fn back(&self) -> &Self {
        self.run(self.client.back());
        self
    }

    pub fn forward(&self) -> &Self {
        self.run(self.client.forward());
        self
    }

    #[track_caller]
    fn find(&self, selector: &str) -> Element {
        wait_for(selector, || {
            self.runtime
                .block_on(self.client.find(Locator::Css(selector)))
        })
    }

    /// Clicks once the element can be clicked: a row may still be sliding over it.
    #[track_caller]
    pub fn click(&self, selector: &str) -> &Self {
        wait_for(selector, || {
            self.runtime.block_on(async {
                self.client
                    .find(Locator::Css(selector))
                    .await?
                    .click()
                    .await
            })
        });
        self
    }

    /// Clicks a link to another page, and waits for that page.
    #[track_caller]
    pub fn follow(&self, selector: &str) -> &Self {
        let before = self.address();
        self.click(selector);
        wait_for("another page", || {
            if self.address() == before {
                Err(&before)
            } else {
                Ok(())
            }
        });
        self.ready()
    }

    /// Types into an element. For a file input, the text is a path.
    #[track_caller]
    pub fn type_in(&self, selector: &str, text: &str) -> &Self {
        self.run(self.find(selector).send_keys(text));
        self
    }

    #[track_caller]
    pub fn choose(&self, selector: &str, value: &str) -> &Self {
        self.run(self.find(selector).select_by_value(value));
        self
    }

    /// Presses a key, wherever the focus is.
    pub fn press(&self, key: Key) -> &Self {
        let value = key.into();
        let keys = KeyActions::new("keyboard".into()).then(KeyAction::Down { value });
        self.run(
            self.client
                .perform_actions(keys.then(KeyAction::Up { value })),
        );
        self
    }

    /// Presses Tab until an element has the focus.
    #[track_caller]
    pub fn tab_to(&self, selector: &str) -> &Self {
        let has_focus = || {
            self.script(
                "return document.activeElement.matches(arguments[0])",
                selector,
            ) == true
        };
        for _ in 0..300 {
            if has_focus() {
                return self;
            }
            self.press(Key::Tab);
        }
        panic!("Tab never reaches {selector}");
    }

    /// Runs the body of a function with one argument. A promise that it returns is awaited.
    #[track_caller]
    pub fn script(&self, body: &str, argument: impl Into<Value>) -> Value {
        self.run(self.client.execute(body, vec![argument.into()]))
    }

    /// The address from the top of the site, with its query.
    pub fn address(&self) -> String {
        self.run(self.client.current_url())
            .as_str()
            .replace(&self.server.url(""), "/")
    }

    /// The text of each element that matches and is in sight.
    pub fn texts(&self, selector: &str) -> Vec<String> {
        wait_for(selector, || {
            self.runtime.block_on(async {
                let mut texts = Vec::new();
                for element in self.client.find_all(Locator::Css(selector)).await? {
                    texts.push(element.text().await?);
                }
                texts.retain(|text| !text.is_empty());
                Ok::<_, fantoccini::error::CmdError>(texts)
            })
        })
    }

    /// Asserts that a matching element comes to show this text.
    #[track_caller]
    pub fn shows(&self, selector: &str, text: &str) -> &Self {
        self.until(
            &format!("{text:?} in {selector}"),
            |page| page.texts(selector),
            |texts| texts.iter().any(|shown| shown.contains(text)),
        )
    }

    /// Asserts that something comes to have a value.
    #[track_caller]
    pub fn settles_on<T: PartialEq<E> + Debug, E: Debug>(
        &self,
        read: impl Fn(&Self) -> T,
        expected: E,
    ) -> &Self {
        self.until(&format!("{expected:?}"), read, |value| *value == expected)
    }

    #[track_caller]
    pub fn until<T: Debug>(
        &self,
        what: &str,
        read: impl Fn(&Self) -> T,
        holds: impl Fn(&T) -> bool,
    ) -> &Self {
        wait_for(what, || match read(self) {
            value if holds(&value) => Ok(()),
            value => Err(value),
        });
        self
    }

    /// The ids of the ranked entries, from the top of the table.
    pub fn ranking(&self) -> Vec<String> {
        let body = "return [...document.querySelectorAll('.ranked tbody tr')].map(row => row.dataset.entry)";
        serde_json::from_value(self.script(body, json!(null))).unwrap()
    }

    pub fn value(&self, selector: &str) -> String {
        self.run(self.find(selector).prop("value"))
            .unwrap_or_default()
    }

    /// A file that the page has had the browser save.
    #[track_caller]
    pub fn download(&self, name: &str) -> String {
        let read = || fs::read_to_string(self.downloads.path().join(name)).ok();
        wait_for(name, || {
            read().filter(|text| !text.is_empty()).ok_or("no such file")
        })
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        self.runtime.block_on(self.client.clone().close()).ok();
    }
}

#[track_caller]
fn wait_for<T, E: Debug>(what: &str, mut attempt: impl FnMut() -> Result<T, E>) -> T {
    let start = Instant::now();
    loop {
        match attempt() {
            Ok(value) => return value,
            Err(last) => assert!(
                start.elapsed() < PATIENCE,
                "waited in vain for {what}: {last:?}"
            ),
        }
        std::thread::sleep(Duration::from_millis(50));
    }
}

//! Finds a browser and its WebDriver on PATH, Chromium before Firefox, and starts the driver.

use std::env;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use fantoccini::wd::Capabilities;
use serde_json::{Value, json};

pub(super) struct Driver {
    process: Child,
    pub(super) url: String,
    pub(super) capabilities: Capabilities,
}

impl Driver {
    pub(super) fn start(with_script: bool, downloads: &Path) -> Self {
        let chromium =
            find(&["chromium", "chromium-browser", "google-chrome"]).zip(find(&["chromedriver"]));
        let firefox = find(&["firefox", "firefox-esr"]).zip(find(&["geckodriver"]));
        let (driver, key, options) = match (chromium, firefox) {
            (Some((browser, driver)), _) => (
                driver,
                "goog:chromeOptions",
                chromium_options(&browser, with_script, downloads),
            ),
            (_, Some((_, driver))) => (
                driver,
                "moz:firefoxOptions",
                firefox_options(with_script, downloads),
            ),
            _ => panic!("put chromium and chromedriver, or firefox and geckodriver, on PATH"),
        };
        let mut command = Command::new(&driver);
        let port = free_port();
        command.arg(format!("--port={port}"));
        if key.starts_with("moz") {
            command.arg(format!("--websocket-port={}", free_port()));
        }
        let process = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        Self {
            process: process.unwrap_or_else(|error| panic!("{}: {error}", driver.display())),
            url: format!("http://127.0.0.1:{port}"),
            capabilities: [
                (key.to_owned(), options),
                ("timeouts".to_owned(), json!({ "script": 600_000 })),
            ]
            .into_iter()
            .collect(),
        }
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port()
}

fn find(names: &[&str]) -> Option<PathBuf> {
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH")?).collect();
    let files = names
        .iter()
        .map(|name| format!("{name}{}", env::consts::EXE_SUFFIX));
    files
        .flat_map(|file| folders.iter().map(move |folder| folder.join(&file)))
        .find(|path| path.is_file())
}

fn chromium_options(browser: &Path, with_script: bool, downloads: &Path) -> Value {
    let mut args = vec![
        "--headless",
        "--window-size=1280,1000",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-dev-shm-usage",
        "--disable-gpu",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ];
    // Chromium refuses to sandbox itself as root.
    if is_root(downloads) {
        args.push("--no-sandbox");
    }
    let prefs = json!({
        "download.default_directory": downloads,
        "profile.default_content_setting_values.automatic_downloads": 1,
        "profile.managed_default_content_settings.javascript": if with_script { 1 } else { 2 },
    });
    json!({ "binary": browser, "args": args, "prefs": prefs })
}

fn firefox_options(with_script: bool, downloads: &Path) -> Value {
    let prefs = json!({
        "browser.download.dir": downloads,
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": false,
        "javascript.enabled": with_script,
    });
    json!({ "args": ["-headless", "--width=1280", "--height=1000"], "prefs": prefs })
}

/// Whether root owns a folder that this process has made.
#[cfg(unix)]
fn is_root(own_folder: &Path) -> bool {
    std::os::unix::fs::MetadataExt::uid(&own_folder.metadata().unwrap()) == 0
}

#[cfg(not(unix))]
fn is_root(_: &Path) -> bool {
    false
}

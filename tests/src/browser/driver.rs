//! Finds a browser and its WebDriver on PATH, Chromium before Firefox, and starts the driver.

use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread;

use fantoccini::wd::Capabilities;
use serde_json::{Value, json};

use crate::PATIENCE;

pub(super) struct Driver {
    process: Child,
    pub(super) url: String,
    pub(super) capabilities: Capabilities,
}

impl Driver {
    /// The driver picks its own ports: one that was found free here could be taken before it binds.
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
        command.arg("--port=0");
        if key.starts_with("moz") {
            command.arg("--websocket-port=0");
        }
        command.stdout(Stdio::piped()).stderr(Stdio::null());
        let launch = |_| {
            let mut process = command
                .spawn()
                .unwrap_or_else(|error| panic!("{}: {error}", driver.display()));
            let port = announced_port(process.stdout.take().unwrap());
            if port.is_none() {
                process.kill().ok();
                process.wait().ok();
            }
            Some((process, port?))
        };
        // A driver exits if the port that it picked for one version of IP is taken in the other.
        let (process, port) = (0..5)
            .find_map(launch)
            .unwrap_or_else(|| panic!("{} names no port", driver.display()));
        let patience = PATIENCE.as_secs() * 1000;
        let timeouts = json!({ "script": patience, "pageLoad": patience });
        let capabilities = [(key.to_owned(), options), ("timeouts".to_owned(), timeouts)];
        Self {
            process,
            url: format!("http://127.0.0.1:{port}"),
            capabilities: capabilities.into_iter().collect(),
        }
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

/// The port that ends the line in which chromedriver or geckodriver says that it is ready.
fn announced_port(log: ChildStdout) -> Option<u16> {
    let mut log = BufReader::new(log);
    let mut lines = (&mut log).lines().map_while(Result::ok);
    let line =
        lines.find(|it| it.contains("started successfully") || it.contains("Listening on"))?;
    // A driver would block on a full pipe.
    thread::spawn(move || io::copy(&mut log, &mut io::sink()));
    let port = line.trim_end_matches('.').rsplit([' ', ':']).next()?;
    port.parse().ok()
}

fn find(names: &[&str]) -> Option<PathBuf> {
    names.iter().find_map(|name| which::which(name).ok())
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
        // Like Chromium, it reaches nothing but loopback.
        "network.dns.disabled": true,
        "network.proxy.type": 0,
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

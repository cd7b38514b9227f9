//! Serves a folder under a sub-path on loopback, as a static host would.
//! It notes every request, and can be told to fail some.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use tiny_http::{HTTPVersion, Header, Request, Response};

#[derive(Default)]
struct State {
    failing: Option<String>,
    requests: Vec<String>,
}

pub struct Server {
    inner: Arc<tiny_http::Server>,
    state: Arc<Mutex<State>>,
}

impl Server {
    /// Where the site stands on the host.
    pub const BASE_PATH: &str = "/some/where/";

    pub fn start(folder: &Path) -> Self {
        let inner = Arc::new(tiny_http::Server::http("127.0.0.1:0").unwrap());
        let state = Arc::<Mutex<State>>::default();
        let (listener, shared, folder) = (inner.clone(), state.clone(), folder.to_owned());
        std::thread::spawn(move || {
            for request in listener.incoming_requests() {
                let (folder, state) = (folder.clone(), shared.clone());
                std::thread::spawn(move || answer(request, folder, &state));
            }
        });
        Self { inner, state }
    }

    pub fn url(&self, address: &str) -> String {
        format!(
            "http://{}{}{address}",
            self.inner.server_addr(),
            Self::BASE_PATH
        )
    }

    /// Answers 503 for the paths that hold `part`, or stops doing so.
    pub fn fail(&self, part: Option<&str>) {
        self.state.lock().unwrap().failing = part.map(String::from);
    }

    /// Each request so far, as its method and its path.
    pub fn requests(&self) -> Vec<String> {
        self.state.lock().unwrap().requests.clone()
    }

    /// Whether the path of any request so far holds `part`.
    pub fn was_asked_for(&self, part: &str) -> bool {
        self.requests().iter().any(|request| request.contains(part))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.inner.unblock();
    }
}

fn answer(request: Request, folder: PathBuf, state: &Mutex<State>) {
    let path = request.url().split('?').next().unwrap().to_owned();
    let fails = {
        let mut state = state.lock().unwrap();
        state.requests.push(format!("{} {path}", request.method()));
        state
            .failing
            .as_ref()
            .is_some_and(|part| path.contains(part))
    };
    let file = path
        .strip_prefix(Server::BASE_PATH)
        .filter(|file| !file.contains(".."));
    let file = file.map(|file| folder.join(if file.is_empty() { "index.html" } else { file }));
    let (status, file) = match file.filter(|file| file.is_file()) {
        Some(file) if !fails => (200, file),
        _ => (if fails { 503 } else { 404 }, folder.join("404.html")),
    };
    let kind = match file.extension().and_then(|end| end.to_str()) {
        Some("html") => "text/html",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    let response = Response::from_data(fs::read(file).unwrap()).with_status_code(status);
    let header = Header::from_bytes("Content-Type", kind).unwrap();
    // tiny_http can leave one of a burst of connections waiting until another closes. An answer in
    // HTTP/1.0 has the browser close its connection at once.
    let (response, mut writer) = (response.with_header(header), request.into_writer());
    let sent = response.raw_print(&mut writer, HTTPVersion(1, 0), &[], false, None);
    // The browser may have left the page.
    sent.and_then(|()| writer.flush()).ok();
}

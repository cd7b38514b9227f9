//! Serves a folder under a sub-path on loopback, as a static host would.
//! It notes every request, and can be told to fail some or keep them back.

use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::extract::{self, Request};
use axum::http::StatusCode;
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use tower_http::services::{ServeDir, ServeFile};
use tower_http::set_status::SetStatus;

#[derive(Default)]
struct State {
    failing: Option<String>,
    held: Option<String>,
    requests: Vec<String>,
}

pub struct Server {
    address: SocketAddr,
    state: Arc<Mutex<State>>,
}

impl Server {
    /// Where the site stands on the host.
    pub const BASE_PATH: &str = "/some/where/";

    pub fn start(folder: &Path) -> Self {
        let state = Arc::<Mutex<State>>::default();
        let absent = ServeFile::new(folder.join("404.html"));
        let files = ServeDir::new(folder).not_found_service(absent.clone());
        let host = Router::new()
            .nest_service(Self::BASE_PATH, files)
            .fallback_service(SetStatus::new(absent, StatusCode::NOT_FOUND))
            .layer(middleware::from_fn_with_state(state.clone(), note_or_fail));
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        listener.set_nonblocking(true).unwrap();
        std::thread::spawn(|| {
            let mut builder = tokio::runtime::Builder::new_current_thread();
            let listen = || tokio::net::TcpListener::from_std(listener).unwrap();
            let runtime = builder.enable_all().build().unwrap();
            runtime.block_on(async { axum::serve(listen(), host).await })
        });
        Self { address, state }
    }

    pub fn url(&self, address: &str) -> String {
        format!("http://{}{}{address}", self.address, Self::BASE_PATH)
    }

    /// Answers 503 for the paths that hold `part`, or stops doing so.
    pub fn fail(&self, part: Option<&str>) {
        self.state.lock().unwrap().failing = part.map(String::from);
    }

    /// Keeps back the answers for the paths that hold `part`, as a slow line would, or lets them go.
    pub fn hold(&self, part: Option<&str>) {
        self.state.lock().unwrap().held = part.map(String::from);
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

async fn note_or_fail(
    extract::State(state): extract::State<Arc<Mutex<State>>>,
    request: Request,
    next: Next,
) -> Response {
    let fails = {
        let (mut state, path) = (state.lock().unwrap(), request.uri().path());
        state.requests.push(format!("{} {path}", request.method()));
        state.failing.iter().any(|part| path.contains(part))
    };
    if fails {
        return StatusCode::SERVICE_UNAVAILABLE.into_response();
    }
    let path = request.uri().path().to_owned();
    let is_held = || {
        state
            .lock()
            .unwrap()
            .held
            .iter()
            .any(|part| path.contains(part))
    };
    while is_held() {
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    let mut response = next.run(request).await;
    // The browser must ask for everything, so that each request is noted and can be failed.
    let uncached = "no-store".parse().unwrap();
    response.headers_mut().insert("cache-control", uncached);
    response
}

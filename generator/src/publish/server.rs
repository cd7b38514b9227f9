//! Serves the output folder, and nothing else.

use std::net::TcpListener;
use std::path::{Path, PathBuf};

use anyhow::Result;
use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{Html, IntoResponse, Response};
use percent_encoding::percent_decode_str;
use tower_http::compression::CompressionLayer;
use tower_http::services::ServeDir;

use crate::store::files::stays_inside;
use crate::terminal::exit::fault;

/// Answers until the process is ended.
pub(crate) fn serve(listener: TcpListener, root: &Path) -> Result<()> {
    let site = Router::new()
        .fallback_service(ServeDir::new(root))
        .layer(middleware::from_fn_with_state(root.to_owned(), guard))
        .layer(CompressionLayer::new());
    listener.set_nonblocking(true).map_err(fault)?;
    let mut builder = tokio::runtime::Builder::new_current_thread();
    let runtime = builder.enable_all().build().map_err(fault)?;
    let serving = async { axum::serve(tokio::net::TcpListener::from_std(listener)?, site).await };
    runtime.block_on(serving).map_err(fault)
}

/// Gives the site's own 404 page for whatever is absent or not public.
async fn guard(State(root): State<PathBuf>, request: Request, next: Next) -> Response {
    let found = match is_public(&root, request.uri().path()) {
        true => Some(next.run(request).await),
        false => None,
    };
    let found = found.filter(|response| response.status() != StatusCode::NOT_FOUND);
    let mut response = found.unwrap_or_else(|| {
        let page = std::fs::read(root.join("404.html")).unwrap_or("Not found\n".into());
        (StatusCode::NOT_FOUND, Html(page)).into_response()
    });
    let headers = response.headers_mut();
    // The browser asks each time whether its copy is current, so a new build shows at once.
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    headers.insert(
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    );
    response
}

/// Whether an address names something that is not hidden, and that no link takes outside.
fn is_public(root: &Path, address: &str) -> bool {
    let mut path = percent_decode_str(address).decode_utf8_lossy();
    if path.ends_with('/') {
        path += "index.html";
    }
    let path = path.trim_start_matches('/');
    let is_hidden = |path: &str| path.split(['/', '\\']).any(|part| part.starts_with('.'));
    // On Windows a path can name another machine, which is not even to be asked.
    if is_hidden(path) || !stays_inside(path) {
        return false;
    }
    // A hidden file may have a second name: a link, or on Windows a short one such as `GIT~1`.
    let real = root
        .join(path)
        .canonicalize()
        .ok()
        .zip(root.canonicalize().ok());
    real.is_some_and(|(file, root)| {
        let inside = file.strip_prefix(root);
        inside.is_ok_and(|inside| !is_hidden(&inside.to_string_lossy()))
    })
}

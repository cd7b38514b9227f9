//! A static file server for the output folder, which gives out nothing else.

use std::fs::File;
use std::io::{self, Write};
use std::net::{SocketAddr, TcpListener};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use percent_encoding::percent_decode_str;
use tiny_http::{HTTPVersion, Header, Method, Request, Response, ResponseBox};

use crate::terminal::exit::fault;

/// As many as the connections that a browser opens to one host.
const THREADS: usize = 6;

/// A server that is listening.
pub(crate) struct Server {
    inner: tiny_http::Server,
    address: SocketAddr,
}

impl Server {
    pub(crate) fn new(listener: TcpListener) -> Result<Self> {
        let address = listener.local_addr()?;
        let inner = tiny_http::Server::from_listener(listener, None);
        let inner = inner.map_err(|error| fault(anyhow!(error)))?;
        Ok(Self { inner, address })
    }

    pub(crate) fn url(&self) -> String {
        format!("http://{}/", self.address)
    }

    /// Answers until the process is ended.
    pub(crate) fn serve(&self, root: &Path) {
        std::thread::scope(|scope| {
            for _ in 0..THREADS {
                scope.spawn(|| {
                    for request in self.inner.incoming_requests() {
                        // A client that has left is nobody's fault.
                        respond(request, root).ok();
                    }
                });
            }
        });
    }
}

/// Of a burst of connections, tiny_http can leave one waiting until another closes. An answer in
/// HTTP/1.0 has a browser close its connection at once.
fn respond(request: Request, root: &Path) -> io::Result<()> {
    let (response, is_head) = (answer(&request, root), *request.method() == Method::Head);
    let mut writer = request.into_writer();
    response.raw_print(&mut writer, HTTPVersion(1, 0), &[], is_head, None)?;
    writer.flush()
}

fn answer(request: &Request, root: &Path) -> ResponseBox {
    if !matches!(request.method(), Method::Get | Method::Head) {
        return with_header(Response::empty(405).boxed(), "Allow", "GET, HEAD");
    }
    let url = request.url();
    let (path, query) = url.split_at(url.find('?').unwrap_or(url.len()));
    let found = match locate(root, path) {
        Some(folder) if folder.is_dir() && !path.ends_with('/') => {
            // Relative links need the slash.
            let location = format!("/{}/{query}", path.trim_start_matches('/'));
            return with_header(Response::empty(302).boxed(), "Location", &location);
        }
        Some(folder) if folder.is_dir() => locate(root, &format!("{path}index.html")),
        file => file,
    };
    let response = found.and_then(|file| send(&file).ok()).unwrap_or_else(|| {
        let page = send(&root.join("404.html"));
        let page = page.unwrap_or_else(|_| Response::from_string("Not found\n").boxed());
        page.with_status_code(404)
    });
    let response = with_header(response, "Cache-Control", "no-cache");
    with_header(response, "X-Content-Type-Options", "nosniff")
}

/// The file or folder that an address names, unless it is hidden or a link leads outside.
fn locate(root: &Path, address: &str) -> Option<PathBuf> {
    let path = percent_decode_str(address).decode_utf8().ok()?;
    if path.contains('\\') || path.split('/').any(|part| part.starts_with('.')) {
        return None;
    }
    let real = root
        .join(path.trim_start_matches('/'))
        .canonicalize()
        .ok()?;
    real.starts_with(root.canonicalize().ok()?).then_some(real)
}

fn send(file: &Path) -> io::Result<ResponseBox> {
    let kind = match file.extension().and_then(|end| end.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("csv") => "text/csv; charset=utf-8",
        Some("json") => "application/json",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("woff2") => "font/woff2",
        _ => "text/plain; charset=utf-8",
    };
    let response = Response::from_file(File::open(file)?).with_chunked_threshold(usize::MAX);
    Ok(with_header(response.boxed(), "Content-Type", kind))
}

fn with_header(response: ResponseBox, name: &str, value: &str) -> ResponseBox {
    match Header::from_bytes(name, value) {
        Ok(header) => response.with_header(header),
        Err(()) => response,
    }
}

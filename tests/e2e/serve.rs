//! `serve`: the output folder on loopback, and nothing beside it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};

use e2e::Sandbox;

use crate::common::spin_only;

/// A running `serve`, which ends when this is dropped.
pub(crate) struct Served {
    process: Child,
    address: String,
}

impl Served {
    pub(crate) fn start(sandbox: &Sandbox, flags: &[&str]) -> Self {
        let mut command = sandbox.command(&["serve", "--port", "0"]);
        let mut process = command
            .args(flags)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap())
            .read_line(&mut line)
            .unwrap();
        let address = line.rsplit('/').nth(1).unwrap_or_default().to_owned();
        Self { process, address }
    }

    /// The whole response. The path is sent as it is, where a client library would tidy it.
    pub(crate) fn ask(&self, method_and_path: &str) -> String {
        self.ask_with(method_and_path, "")
    }

    fn ask_with(&self, method_and_path: &str, headers: &str) -> String {
        let mut response = Vec::new();
        let mut stream = self.send(method_and_path, headers);
        stream.read_to_end(&mut response).unwrap();
        String::from_utf8_lossy(&response).into_owned()
    }

    fn send(&self, method_and_path: &str, headers: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(e2e::PATIENCE)).unwrap();
        let usual = "Host: localhost\r\nConnection: close\r\n";
        write!(stream, "{method_and_path} HTTP/1.1\r\n{usual}{headers}\r\n").unwrap();
        stream
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn serves_its_output_on_loopback_and_nothing_else() {
    let sandbox = spin_only();
    let served = Served::start(&sandbox, &[]);
    assert!(
        served.address.starts_with("127.0.0.1:"),
        "{}",
        served.address
    );
    let table = served.ask("GET /boards/published/aggregate.csv?x=1");
    assert!(
        table.contains("text/csv")
            && table.ends_with(&sandbox.read("out/boards/published/aggregate.csv"))
    );

    sandbox.write("out/my notes/index.html", "<p>hello");
    assert!(
        served
            .ask("GET /my%20notes?a=b")
            .contains("location: /my%20notes/?a=b")
    );
    assert!(served.ask("GET /my%20notes/").ends_with("<p>hello"));
    assert!(
        served
            .ask("HEAD /my%20notes/")
            .contains("content-length: 8\r\n")
    );
    assert!(
        served
            .ask("DELETE /my%20notes/")
            .starts_with("HTTP/1.1 405")
    );

    sandbox.write("out/404.html", "no such page");
    #[cfg(unix)]
    std::os::unix::fs::symlink(sandbox.path("data"), sandbox.path("out/link")).unwrap();
    let outside = [
        "/../data/settings.yaml",
        "/%2e%2e/data/settings.yaml",
        "/link/settings.yaml",
    ];
    for path in outside.into_iter().chain([
        "/my%20notes/../.sysmobench.json",
        "/.sysmobench.json",
        "/boards/",
        "/absent",
    ]) {
        let response = served.ask(&format!("GET {path}"));
        assert!(
            response.starts_with("HTTP/1.1 404") && response.ends_with("no such page"),
            "{path}"
        );
    }
}

#[test]
fn compresses_and_sends_no_file_twice_while_other_readers_stall() {
    let sandbox = spin_only();
    let served = Served::start(&sandbox, &[]);
    sandbox.write("out/large.txt", vec![b'x'; 30 << 20]);
    let _stalled = Vec::from_iter((0..12).map(|_| served.send("GET /large.txt", "")));

    let request = "GET /boards/published/data.json";
    let plain = served.ask(request);
    let packed = served.ask_with(request, "Accept-Encoding: gzip\r\n");
    assert!(packed.contains("content-encoding: gzip") && packed.len() < plain.len() / 3);
    let tag = plain.lines().find_map(|line| line.strip_prefix("etag: "));
    let again = served.ask_with(request, &format!("If-None-Match: {}\r\n", tag.unwrap()));
    assert!(again.starts_with("HTTP/1.1 304"), "{again}");
}

#[test]
fn a_port_that_is_taken_is_reported_before_any_work() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let sandbox = spin_only();
    sandbox
        .run(&["serve", "--port", &port])
        .exits(2)
        .says(&["cannot listen", &port]);
    assert!(!sandbox.path("out").exists());
}

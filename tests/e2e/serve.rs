//! `serve`: the output folder on loopback, and nothing beside it.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, ChildStdout, Stdio};

use e2e::{Sandbox, assert_has, kill};

use crate::common::spin_only;

/// A running `serve`, which ends when this is dropped.
pub(crate) struct Served {
    process: Child,
    address: String,
    said: Lines<BufReader<ChildStdout>>,
}

impl Served {
    pub(crate) fn start(sandbox: &Sandbox, flags: &[&str]) -> Self {
        let mut command = sandbox.command("serve --port 0");
        command.env_remove("SYSMOBENCH_BUNDLE");
        command.args(flags).stderr(Stdio::null());
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let said = BufReader::new(process.stdout.take().unwrap()).lines();
        let mut served = Self {
            process,
            address: String::new(),
            said,
        };
        served.await_address();
        served
    }

    /// Waits for the next line that names the site's address.
    fn await_address(&mut self) {
        let line = self.said.next().unwrap().unwrap();
        self.address = line.rsplit('/').nth(1).unwrap_or_default().to_owned();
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
        kill(&mut self.process);
    }
}

#[test]
fn serves_its_output_on_loopback_and_nothing_else() {
    let sandbox = spin_only();
    let served = Served::start(&sandbox, &[]);
    assert_has(&served.address, &["127.0.0.1:"]);
    let table = sandbox.read("out/boards/published/aggregate.csv");
    let response = served.ask("GET /boards/published/aggregate.csv?x=1");
    assert!(response.contains("text/csv") && response.ends_with(&table));

    sandbox.write("out/my notes/index.html", "<p>hello");
    for (request, part) in [
        ("GET /my%20notes?a=b", "location: /my%20notes/?a=b"),
        ("GET /my%20notes/", "\r\n\r\n<p>hello"),
        ("HEAD /my%20notes/", "content-length: 8\r\n"),
        ("DELETE /my%20notes/", "HTTP/1.1 405"),
    ] {
        assert_has(&served.ask(request), &[part]);
    }

    sandbox.write("out/404.html", "no such page");
    #[cfg(unix)]
    for (target, link) in [("data", "out/link"), ("out/.sysmobench.json", "out/alias")] {
        std::os::unix::fs::symlink(sandbox.path(target), sandbox.path(link)).unwrap();
    }
    for path in [
        "/../data/settings.yaml",
        "/%2e%2e/data/settings.yaml",
        "/link/settings.yaml",
        "/my%20notes/../.sysmobench.json",
        "/.sysmobench.json",
        "/alias",
        "/SYSMOB~1.JSO",
        "/boards/",
        "/absent",
    ] {
        let response = served.ask(&format!("GET {path}"));
        assert_has(&response, &["HTTP/1.1 404", "\r\n\r\nno such page"]);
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
        .run(&format!("serve --port {port}"))
        .exits(2)
        .says(&["cannot listen", &port]);
    assert!(!sandbox.path("out").exists());
}

#[cfg(unix)]
#[test]
fn the_pages_are_served_while_the_app_is_built_and_then_gain_it() {
    let sandbox = spin_only();
    for name in ["figures", "ranks", "specs", "worker"] {
        sandbox.write(&format!("app/{name}.js"), name);
        sandbox.write(&format!("app/{name}_bg.wasm"), name);
    }
    // `sh bundle` stands for `xtask bundle`, and ends when it is told to.
    sandbox.write("bundle", "read _ <go; echo app");
    e2e::Output::of(&mut sandbox.shell("mkfifo go")).exits(0);
    let mut served = Served::start(&sandbox, &["--bundler", "sh"]);
    let early = served.ask("GET /");
    assert!(early.contains("<table") && !early.contains("assets/start.js"));

    sandbox.write("go", "\n");
    served.await_address();
    assert_has(&served.ask("GET /"), &["<table", "assets/start.js"]);
    assert!(served.ask("GET /bundle/ranks.js").ends_with("ranks"));
}

#[test]
fn a_site_without_the_app_says_how_to_get_it() {
    let sandbox = spin_only();
    let built = e2e::Output::of(sandbox.command("build").env_remove("SYSMOBENCH_BUNDLE"));
    built.exits(0).says(&["no sliders", "`cargo xtask serve`"]);
}

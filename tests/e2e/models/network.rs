//! Certificates, proxies and streams that go silent.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc;
use std::thread;

use super::*;

/// A server on loopback that hands each connection to `serve`.
fn listen(serve: impl Fn(TcpStream) -> io::Result<()> + Send + 'static) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || listener.incoming().for_each(|it| drop(it.and_then(&serve))));
    address
}

/// Sends the start of a stream with this event, and then nothing until the client leaves.
fn send_and_wait(mut stream: impl Read + Write, event: &str) -> io::Result<()> {
    stream.read_exact(&mut [0])?;
    let head = "HTTP/1.1 200 OK\r\nconnection: close\r\n\r\n";
    write!(stream, "{head}data: {event}\n\n")?;
    stream.flush()?;
    io::copy(&mut stream, &mut io::sink()).map(drop)
}

fn with_server(url: &str, fields: &str) -> Sandbox {
    let sandbox = spin_only();
    write_model(&sandbox, &format!("{PLAIN}, url: '{url}', {fields}"));
    sandbox
}

#[test]
fn a_stream_that_goes_idle_is_ended() {
    let address =
        listen(|stream| send_and_wait(stream, r#"{"choices": [{"delta": {"content": "-"}}]}"#));
    let sandbox = with_server(&format!("http://{address}"), "idle_timeout: 0.5");
    batch(&sandbox).exits(3).says(&["`idle_timeout`"]);
    assert_eq!(record(&sandbox)["calls"], 1);
}

#[cfg(target_os = "linux")]
#[expect(deprecated, reason = "`ring` lacks only post-quantum key exchange")]
#[test]
#[ignore = "needs openssl"]
fn a_server_is_trusted_only_if_its_certificate_is() {
    use std::sync::Arc;

    use rustls::pki_types::pem::PemObject;
    use rustls::pki_types::{CertificateDer, PrivateKeyDer};

    let keys = Sandbox::new();
    let script = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test \
        -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE -keyout key.pem -out cert.pem";
    Output::of(&mut keys.shell(script)).exits(0);
    let certificate = CertificateDer::from_pem_file(keys.path("cert.pem")).unwrap();
    let key = PrivateKeyDer::from_pem_file(keys.path("key.pem")).unwrap();
    let provider = rustls::crypto::ring::default_provider();
    let config = rustls::ServerConfig::builder_with_provider(provider.into());
    let config = config.with_safe_default_protocol_versions();
    let config = config.unwrap().with_no_client_auth();
    let config = Arc::new(config.with_single_cert(vec![certificate], key).unwrap());
    let address = listen(move |socket| {
        let tls = rustls::ServerConnection::new(config.clone()).unwrap();
        let choice = json!({"delta": {"content": reply(&perfect())}, "finish_reason": "stop"});
        let events = format!("{}\n\ndata: [DONE]", json!({"choices": [choice]}));
        send_and_wait(rustls::StreamOwned::new(tls, socket), &events)
    });
    let sandbox = with_server(&format!("https://{address}"), "");
    batch(&sandbox)
        .exits(3)
        .says(&["certificate", "SSL_CERT_FILE"]);
    Output::of(
        sandbox
            .command(BATCH)
            .env("SSL_CERT_FILE", keys.path("cert.pem")),
    )
    .exits(0);
}

#[test]
fn no_request_goes_round_a_configured_proxy() {
    let (greeted, greetings) = mpsc::channel();
    let socks = listen(move |mut stream| {
        let mut version = [0];
        stream.read_exact(&mut version)?;
        greeted.send(version[0]).map_err(io::Error::other)
    });
    let mock = Mock::script([answer(&perfect())]);
    // This is still the mock, under a name that the tool takes for a remote one.
    let sandbox = with_server(&mock.url().replace("127.0.0.1", "127.1"), "max_retries: 0");
    let through = |proxy: &str| Output::of(sandbox.command(BATCH).env("ALL_PROXY", proxy));
    through(&format!("socks5h://{socks}")).exits(3);
    assert_eq!(greetings.try_recv(), Ok(5));
    let refused = through(&format!("ftp://me:hunter2@{socks}"))
        .exits(2)
        .says(&["ALL_PROXY"]);
    assert!(!refused.stderr.contains("hunter2") && mock.requests().is_empty());
}

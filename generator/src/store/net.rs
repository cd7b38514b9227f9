//! The settings that every HTTP client of the tool starts from.

use std::env;
use std::net::IpAddr;
use std::sync::Arc;

use anyhow::{Result, ensure};
use ureq::Proxy;
use ureq::config::ConfigBuilder;
use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::typestate::AgentScope;

/// A client for this address. It trusts the system's certificates, and uses the configured proxy.
/// TLS comes from `ring`, which builds in a fraction of the time that the default provider takes.
#[expect(deprecated, reason = "it lacks only post-quantum key exchange")]
pub(crate) fn client(address: &Uri) -> Result<ConfigBuilder<AgentScope>> {
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(provider)
        .root_certs(RootCerts::PlatformVerifier);
    Ok(ureq::Agent::config_builder()
        .tls_config(tls.build())
        .proxy(proxy(address)?)
        .user_agent(concat!("sysmobench/", env!("CARGO_PKG_VERSION"))))
}

/// The library passes over a proxy that it cannot read, and would then connect directly.
fn proxy(address: &Uri) -> Result<Option<Proxy>> {
    let host = address.host().unwrap_or_default();
    let number = host.trim_matches(['[', ']']).parse::<IpAddr>();
    if host == "localhost" || number.is_ok_and(|number| number.is_loopback()) {
        if Proxy::try_from_env().is_some_and(|proxy| !proxy.is_no_proxy(address)) {
            eprintln!("{host} is this machine, so it is reached without the proxy");
        }
        return Ok(None);
    }
    for name in ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY"] {
        for name in [name.to_owned(), name.to_lowercase()] {
            // The value is not shown, since it may hold a password.
            let value = env::var(&name).unwrap_or_default();
            ensure!(
                value.is_empty() || Proxy::new(&value).is_ok(),
                "the variable {name} names no usable proxy: write http://HOST:PORT or socks5://HOST:PORT"
            );
        }
    }
    Ok(Proxy::try_from_env())
}

//! The settings that every HTTP client of the tool starts from.

use std::sync::Arc;

use ureq::config::ConfigBuilder;
use ureq::tls::TlsConfig;
use ureq::typestate::AgentScope;

/// TLS comes from `ring`, which builds in a fraction of the time that the default provider takes.
#[expect(deprecated, reason = "it lacks only post-quantum key exchange")]
pub(crate) fn client() -> ConfigBuilder<AgentScope> {
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(provider);
    ureq::Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(concat!("sysmobench/", env!("CARGO_PKG_VERSION")))
}

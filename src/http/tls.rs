//! A certificate and its key, from PEM files.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, ensure};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};

#[derive(Clone)]
pub struct Tls(pub(super) TlsAcceptor);

impl Tls {
    pub fn load(certificate: &Path, key: &Path) -> anyhow::Result<Self> {
        let lacks = |path: &Path, what| format!("{} holds no {what} as PEM", path.display());
        let chain: Vec<_> = CertificateDer::pem_file_iter(certificate)
            .and_then(Iterator::collect)
            .with_context(|| lacks(certificate, "certificate"))?;
        ensure!(!chain.is_empty(), lacks(certificate, "certificate"));
        let private = PrivateKeyDer::from_pem_file(key)
            .with_context(|| lacks(key, "private key without a password"))?;
        #[expect(deprecated, reason = "the post-quantum provider takes minutes of C to build")]
        let provider = ring::default_provider();
        let config = ServerConfig::builder_with_provider(provider.into())
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_single_cert(chain, private);
        let config = config.with_context(|| {
            format!("cannot use {} as the key of {}", key.display(), certificate.display())
        })?;
        Ok(Self(Arc::new(config).into()))
    }
}

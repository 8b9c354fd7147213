//! Which certificates a server may show.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use ureq::tls::{Certificate, PemItem, RootCerts, TlsConfig, parse_pem};

use crate::data::file;
use crate::data::trouble::Trouble;
use crate::document::quoted_path;

type Roots = Arc<Vec<Certificate<'static>>>;

static SYSTEM: LazyLock<Roots> = LazyLock::new(|| {
    let found = rustls_native_certs::load_native_certs().certs;
    Arc::new(found.iter().map(|certificate| Certificate::from_der(certificate).to_owned()).collect())
});

pub(super) fn config(ca_file: Option<&Path>) -> Result<TlsConfig, Trouble> {
    let roots = match ca_file {
        Some(path) => read(path).map_err(|trouble| trouble.of(&quoted_path(path)))?,
        None if SYSTEM.is_empty() => {
            return Err(Trouble::new("this device trusts no certificates", "install the package `ca-certificates`"));
        }
        None => SYSTEM.clone(),
    };
    #[expect(deprecated, reason = "it lacks only post-quantum key exchange, and cross-compiles with a plain gcc")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    Ok(TlsConfig::builder().unversioned_rustls_crypto_provider(provider).root_certs(RootCerts::Specific(roots)).build())
}

fn read(path: &Path) -> Result<Roots, Trouble> {
    let certificate = |item| if let PemItem::Certificate(certificate) = item { Some(certificate) } else { None };
    let roots: Vec<_> = parse_pem(&file::read(path)?).map_while(Result::ok).filter_map(certificate).collect();
    if roots.is_empty() {
        return Err(Trouble::new("it holds no certificate", "export the authority's certificate as PEM"));
    }
    Ok(Arc::new(roots))
}

//! Where a video comes from.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use url::Url;

use crate::media::PictureFile;

/// A file or a stream. Printing one never shows a user, a password or a query.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum VideoSource {
    /// MP4, MOV, MKV or WebM, whatever its name says.
    File(PictureFile),
    /// An `rtsp` or `rtsps` address, or the `http` or `https` address of an HLS playlist.
    Stream(#[serde(with = "address")] Arc<str>),
}

impl fmt::Display for VideoSource {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(file) => file.fmt(out),
            Self::Stream(address) => match Url::parse(address) {
                // An `@` further on is the sign of a password with a slash in it, which parses as a path.
                Ok(url) if url.has_host() && !url[url::Position::BeforePath..].contains('@') => {
                    write!(out, "{}://{}", url.scheme(), &url[url::Position::BeforeHost..url::Position::AfterPath])
                }
                _ => out.write_str("a stream"),
            },
        }
    }
}

impl fmt::Debug for VideoSource {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

mod address {
    use super::{Arc, Deserialize};

    pub(super) fn serialize<S: serde::Serializer>(address: &str, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(address)
    }

    pub(super) fn deserialize<'a, D: serde::Deserializer<'a>>(deserializer: D) -> Result<Arc<str>, D::Error> {
        String::deserialize(deserializer).map(Arc::from)
    }
}

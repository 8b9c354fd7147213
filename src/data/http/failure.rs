//! Why a fetch failed, in words of our own: the client's may repeat the URL, and a server's the key.

use std::io::{self, ErrorKind};
use std::time::Duration;

use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimeParser;
use rustls::CertificateError;
use ureq::http::{HeaderMap, StatusCode, header};
use ureq::{Error, Timeout};

use super::Request;
use crate::data::trouble::Trouble;

const CHECK_NETWORK: &str = "check the URL and the network";

pub(in crate::data) struct Failure {
    pub(in crate::data) trouble: Trouble,
    pub(in crate::data) cause: Cause,
}

/// What decides when to try again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::data) enum Cause {
    /// The request got to no server, as while a board is still starting.
    Unreachable,
    /// The server did not finish in time.
    Silent,
    /// The server asked to be left alone for this long.
    Busy(Duration),
    /// Anything else.
    Refused,
}

impl From<Trouble> for Failure {
    fn from(trouble: Trouble) -> Self {
        Self { trouble, cause: Cause::Refused }
    }
}

impl Failure {
    fn new(cause: Cause, message: impl Into<String>, help: &str) -> Self {
        Self { trouble: Trouble::new(message, help), cause }
    }

    pub(super) fn of_status(status: StatusCode, headers: &HeaderMap) -> Self {
        let help = match status.as_u16() {
            401 | 403 => "check the key in `headers`, or share the file with anyone who has its link",
            407 => "give the proxy's user and password in `https_proxy`",
            429 => "set a longer `refresh`",
            500.. => "it will be tried again",
            _ => "check the URL",
        };
        let cause = retry_after(headers).map_or(Cause::Refused, Cause::Busy);
        Self::new(cause, format!("the server answered {status}"), help)
    }

    pub(super) fn of_error(error: Error, request: &Request) -> Self {
        match error {
            Error::HostNotFound | Error::Timeout(Timeout::Resolve) => {
                Self::new(Cause::Unreachable, "the server's name was not found", CHECK_NETWORK)
            }
            Error::ConnectionFailed | Error::Timeout(Timeout::Connect) => {
                Self::new(Cause::Unreachable, "the server cannot be reached", CHECK_NETWORK)
            }
            Error::Timeout(_) => {
                let message = format!("the fetch timed out after {}s", request.timeout.as_secs_f64());
                Self::new(Cause::Silent, message, "check the server, or give a slow source a longer `timeout`")
            }
            Error::ConnectProxyFailed(_) | Error::InvalidProxyUrl => {
                Self::new(Cause::Refused, "the proxy did not connect to the server", "check `https_proxy`")
            }
            Error::Rustls(error) => Self::of_tls(&error),
            Error::Io(error) | Error::Decompress(_, error) => match error.downcast::<Error>() {
                Ok(inner) => Self::of_error(inner, request),
                Err(error) => Self::of_io(&error),
            },
            Error::Http(_) | Error::BadUri(_) => Self::new(Cause::Refused, "the URL is not valid", "check it"),
            _ => Self::new(Cause::Refused, "the answer is not valid HTTP", "check the URL's scheme and port"),
        }
    }

    fn of_io(error: &io::Error) -> Self {
        if let Some(error) = error.get_ref().and_then(|inner| inner.downcast_ref()) {
            return Self::of_tls(error);
        }
        match error.kind() {
            ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset | ErrorKind::BrokenPipe => {
                Self::new(Cause::Refused, "the answer was cut off", "it will be tried again")
            }
            ErrorKind::InvalidData | ErrorKind::InvalidInput => {
                Self::new(Cause::Refused, "the answer is damaged", "it will be tried again")
            }
            _ => Self::new(Cause::Unreachable, format!("the server cannot be reached: {error}"), CHECK_NETWORK),
        }
    }

    fn of_tls(error: &rustls::Error) -> Self {
        let rustls::Error::InvalidCertificate(error) = error else {
            return Self::new(Cause::Refused, format!("TLS failed: {error}"), "check that the server speaks HTTPS");
        };
        let (cause, complaint, help) = match error {
            CertificateError::NotValidYet | CertificateError::NotValidYetContext { .. } => {
                (Cause::Unreachable, "is not valid yet", "check this device's clock")
            }
            CertificateError::Expired | CertificateError::ExpiredContext { .. } => {
                (Cause::Refused, "has expired", "renew it, or check this device's clock")
            }
            CertificateError::NotValidForName | CertificateError::NotValidForNameContext { .. } => {
                (Cause::Refused, "is for another name", "check the URL, and whether the network wants a login")
            }
            _ => (Cause::Refused, "is not trusted", "name the authority that signed it in `ca_file`"),
        };
        Self::new(cause, format!("the server's certificate {complaint}"), help)
    }
}

fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = |name| headers.get(name)?.to_str().ok();
    let date = |text| DateTimeParser::new().parse_timestamp(text).ok();
    let asked = text(header::RETRY_AFTER)?;
    // By the server's clock, since ours may be unset.
    let now = text(header::DATE).and_then(date).unwrap_or_else(Timestamp::now);
    asked.parse().ok().map(Duration::from_secs).or_else(|| date(asked)?.duration_since(now).try_into().ok())
}

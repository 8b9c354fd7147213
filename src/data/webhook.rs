//! A request that an action makes. It is sent once, since a second one might be a second order.

use std::io;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use ureq::http::Method;

use super::address::Address;
use super::declaration::{self, text};
use super::format::{self, Content};
use super::http::{self, Request};
use super::trouble::Trouble;
use crate::document::value::keyword;
use crate::document::{Fault, Field, Fields, quoted};
use crate::template::Value;

/// Somebody is standing there.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_ANSWER_MEBIBYTES: u64 = 1;
const MAX_PART_BYTES: usize = 8192;
const METHODS: &[(&str, &Method)] = &[
    ("post", &Method::POST),
    ("put", &Method::PUT),
    ("patch", &Method::PATCH),
    ("delete", &Method::DELETE),
    ("get", &Method::GET),
];

/// It has no `Debug`, since it may hold what a visitor typed.
pub(crate) struct Webhook {
    request: Request,
    method: Method,
    /// In JSON.
    body: Option<String>,
}

/// What came of a [`Webhook`].
pub(crate) struct Reply {
    /// None if the server gave no answer.
    pub(crate) status: Option<u16>,
    /// The answer, if that is JSON.
    pub(crate) body: Value,
}

impl Reply {
    pub(crate) fn is_success(&self) -> bool {
        matches!(self.status, Some(200..300))
    }
}

impl Webhook {
    /// A POST with nothing in it.
    pub(crate) fn plain(url: Field) -> Option<Self> {
        let (headers, ca_file) = Default::default();
        let request = Request { address: address(url)?, headers, ca_file, timeout: DEFAULT_TIMEOUT };
        Some(Self { request, method: Method::POST, body: None })
    }

    /// Reads all of its keys but `url` and `body`. What they add to the URL is encoded, so that it stays text.
    pub(crate) fn read(url: Option<Field>, body: Option<String>, fields: &mut Fields, folder: &Path) -> Option<Self> {
        let method = fields.parse("method", |text| keyword(text, "method", METHODS)).unwrap_or(&Method::POST).clone();
        if method == Method::GET && fields.whole.peek("body").is_some() {
            fields
                .whole
                .warning(Fault::new("most servers ignore the `body` of a `get`", "use `query`, or `method: post`"));
        }
        let path = fields.get_unresolved("path").into_iter().flat_map(Field::one_or_many);
        let path: Vec<_> = path.map(|part| part.text(MAX_PART_BYTES)).collect();
        let query = fields.get("query").and_then(|query| query.fields("`query`", "query: { table: 4 }"));
        let query = query.into_iter().flat_map(Fields::entries).map(|(key, it)| Some((key, it.text(MAX_PART_BYTES)?)));
        let query: Vec<_> = query.collect();
        let request = declaration::request(fields, folder, DEFAULT_TIMEOUT);
        let (url, path) = (url?, path.into_iter().collect::<Option<Vec<_>>>()?);
        let address = address(url)?.extended(&path, &query.into_iter().collect::<Option<Vec<_>>>()?);
        Some(Self { request: request(address.map_err(|trouble| url.error(trouble.into())).ok()?), method, body })
    }

    /// What a message calls it.
    pub(crate) fn host(&self) -> String {
        quoted(self.request.address.host())
    }

    /// Sends it from a thread of its own, which calls `wake` when the reply can be received. A failure is logged.
    pub(crate) fn send(self, wake: impl FnOnce() + Send + 'static) -> io::Result<Receiver<Reply>> {
        let (sender, reply) = mpsc::channel();
        thread::Builder::new().name("webhook".into()).spawn(move || {
            let answer = http::send(&self.request, self.method.clone(), self.body.as_deref(), MAX_ANSWER_MEBIBYTES);
            let reply = match answer {
                Ok((status, bytes)) => {
                    Reply { status: Some(status.as_u16()), body: bytes.map(json).unwrap_or_default() }
                }
                Err(failure) => {
                    tracing::warn!("the webhook to {} failed: {}", self.host(), failure.trouble.cause());
                    Reply { status: None, body: Value::default() }
                }
            };
            if let Some(status) = reply.status.filter(|_| !reply.is_success()) {
                tracing::warn!("the webhook to {} failed: the server answered {status}", self.host());
            }
            _ = sender.send(reply).map(|()| wake());
        })?;
        Ok(reply)
    }
}

fn address(url: Field) -> Option<Address> {
    Address::parse(&url.parse(text)?).map_err(|trouble: Trouble| url.error(trouble.into())).ok()
}

fn json(bytes: Vec<u8>) -> Value {
    let options = format::Options { format: Some(format::Format::Json), ..Default::default() };
    let content = Content { bytes, extension: None, content_type: None, base: None };
    format::parse(&content, &options).map(|parsed| parsed.value).unwrap_or_default()
}

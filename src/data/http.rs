//! One conditional GET, or one webhook's request, within limits of time and size.

mod failure;
mod trust;

use std::io::Read;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use ureq::config::Config;
use ureq::http::{HeaderMap, HeaderValue, Method, Response, StatusCode, header};
use ureq::{Agent, Body, Proxy};
use url::{Host, Position, Url};

pub(super) use self::failure::{Cause, Failure};
use super::address::Address;
use super::format::{self, Content};
use super::headers::Headers;
use super::trouble::Trouble;

pub(super) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_REDIRECTS: usize = 10;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Request {
    pub(super) address: Address,
    pub(super) headers: Headers,
    /// Certificates to trust in place of the system's.
    pub(super) ca_file: Option<PathBuf>,
    /// For all of it, from the first look-up to the last byte.
    pub(super) timeout: Duration,
}

/// How a server knows the version that it sent.
#[derive(Clone, Default)]
pub(super) struct Validators {
    pub(super) etag: Option<String>,
    pub(super) last_modified: Option<String>,
}

pub(super) struct Answer {
    /// `None` if the version that was named is still current.
    pub(super) new: Option<(Content, Validators)>,
    /// How long the server says that it will stay so.
    pub(super) lifetime: Option<Duration>,
}

pub(super) fn fetch(request: &Request, known: &Validators, max_mebibytes: u64) -> Result<Answer, Failure> {
    let conditions = [(header::IF_NONE_MATCH, &known.etag), (header::IF_MODIFIED_SINCE, &known.last_modified)];
    let conditions: HeaderMap =
        conditions.into_iter().filter_map(|(name, value)| Some((name, value.as_ref()?.parse().ok()?))).collect();
    let (address, mut response) = follow(request, &conditions)?;
    let text = |name| Some(response.headers().get(name)?.to_str().ok()?.to_owned());
    let lifetime = text(header::CACHE_CONTROL).and_then(|control| {
        control.split(',').find_map(|part| part.trim().strip_prefix("max-age=")?.parse().ok()).map(Duration::from_secs)
    });
    match response.status() {
        StatusCode::OK | StatusCode::NON_AUTHORITATIVE_INFORMATION => {}
        StatusCode::NOT_MODIFIED if !conditions.is_empty() => return Ok(Answer { new: None, lifetime }),
        status => return Err(Failure::of_status(status, response.headers())),
    }
    let validators = Validators { etag: text(header::ETAG), last_modified: text(header::LAST_MODIFIED) };
    let content = Content {
        extension: format::extension(request.address.url().path().as_ref()),
        content_type: text(header::CONTENT_TYPE),
        base: Some(address.masked()),
        bytes: body(response.body_mut(), max_mebibytes, request)?,
    };
    Ok(Answer { new: Some((content, validators)), lifetime })
}

/// Gives the status, and the answer if that came whole. A redirect is not followed: it would take `json` elsewhere.
pub(super) fn send(
    request: &Request,
    method: Method,
    json: Option<&str>,
    max_mebibytes: u64,
) -> Result<(StatusCode, Option<Vec<u8>>), Failure> {
    let url = request.address.url();
    let (agent, mut headers) = (Agent::from(config(url, request, request.timeout)?), request.secrets()?);
    if json.is_some() {
        headers.entry(header::CONTENT_TYPE).or_insert(HeaderValue::from_static("application/json"));
    }
    let has_body = json.is_some() || ![Method::GET, Method::DELETE].contains(&method);
    let mut call = ureq::http::Request::builder().method(method).uri(without_user(url));
    call.headers_mut().into_iter().for_each(|own| own.clone_from(&headers));
    let answer = match has_body {
        true => call.body(json.unwrap_or_default()).map(|call| agent.run(call)),
        false => call.body(()).map(|call| agent.run(call)),
    };
    let mut response =
        answer.map_err(ureq::Error::from).flatten().map_err(|error| Failure::of_error(error, request))?;
    Ok((response.status(), body(response.body_mut(), max_mebibytes, request).ok()))
}

impl Request {
    fn secrets(&self) -> Result<HeaderMap, Trouble> {
        let mut secrets = self.headers.resolve()?;
        if let Some(basic) = basic_authorization(self.address.url()) {
            secrets.entry(header::AUTHORIZATION).or_insert(basic);
        }
        Ok(secrets)
    }
}

fn without_user(url: &Url) -> String {
    format!("{}://{}", url.scheme(), &url[Position::BeforeHost..])
}

/// Follows redirects here, since the client's own would pass on any header but `Authorization`.
fn follow(request: &Request, conditions: &HeaderMap) -> Result<(Address, Response<Body>), Failure> {
    let deadline = Instant::now() + request.timeout;
    let mut address = request.address.clone();
    let mut secrets = request.secrets()?;
    let has_key = !secrets.is_empty() || address.url().query().is_some();
    for _ in 0..=MAX_REDIRECTS {
        let url = address.url();
        let agent = Agent::from(config(url, request, deadline.saturating_duration_since(Instant::now()))?);
        let mut call = agent.get(without_user(url));
        for (name, value) in secrets.iter().chain(conditions) {
            call = call.header(name, value);
        }
        let response = call.call().map_err(|error| Failure::of_error(error, request))?;
        let location = response.headers().get(header::LOCATION).map(|to| String::from_utf8_lossy(to.as_bytes()));
        let Some(location) = location.filter(|_| matches!(response.status().as_u16(), 301..=303 | 307 | 308)) else {
            return Ok((address, response));
        };
        let next = url.join(&location).ok().and_then(|next| Address::parse(next.as_str()).ok());
        let next = next.ok_or_else(|| Trouble::new("the server redirects to an invalid URL", "check the URL"))?;
        if has_key && url.scheme() == "https" && next.url().scheme() == "http" {
            let message = "the server redirects from HTTPS to plain HTTP, which could give a key away";
            return Err(Trouble::new(message, "have it redirect to an `https://` URL").into());
        }
        if !may_share_secrets(url, next.url()) {
            secrets.clear();
        }
        address = next;
    }
    Err(Trouble::new(format!("the server redirects more than {MAX_REDIRECTS} times"), "check the URL").into())
}

fn may_share_secrets(from: &Url, to: &Url) -> bool {
    let is_upgrade = to.scheme() == "https" && from.host() == to.host() && from.port().or(to.port()).is_none();
    from.origin() == to.origin() || is_upgrade
}

fn basic_authorization(url: &Url) -> Option<HeaderValue> {
    let pair = format!("{}:{}", url.username(), url.password().unwrap_or_default());
    let encoded = BASE64_STANDARD.encode(percent_decode_str(&pair).collect::<Vec<_>>());
    format!("Basic {encoded}").parse().ok().filter(|_| pair != ":")
}

fn config(url: &Url, request: &Request, time_left: Duration) -> Result<Config, Trouble> {
    let is_here = match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    };
    let mut config = Config::builder()
        .user_agent(concat!("placard/", env!("CARGO_PKG_VERSION")))
        .http_status_as_error(false)
        .max_redirects(0)
        .proxy(Proxy::try_from_env().filter(|_| !is_here))
        .timeout_resolve(Some(CONNECT_TIMEOUT))
        .timeout_connect(Some(CONNECT_TIMEOUT))
        .timeout_global(Some(time_left));
    if url.scheme() == "https" {
        config = config.tls_config(trust::config(request.ca_file.as_deref())?);
    }
    Ok(config.build())
}

fn body(body: &mut Body, max_mebibytes: u64, request: &Request) -> Result<Vec<u8>, Failure> {
    let limit = max_mebibytes << 20;
    if body.content_length().is_some_and(|length| length > limit) {
        return Err(Trouble::too_large(max_mebibytes).into());
    }
    // Counted here, after inflating: the client's own limit counts before.
    let mut bytes = Vec::new();
    let read = body.as_reader().take(limit + 1).read_to_end(&mut bytes);
    if read.map_err(|error| Failure::of_error(error.into(), request))? as u64 > limit {
        return Err(Trouble::too_large(max_mebibytes).into());
    }
    Ok(bytes)
}

//! RSS, Atom and Media RSS, as a list of entries in plain text.

use feed_rs::model::{Entry, FeedType, MediaContent, Text};
use feed_rs::parser::{Builder, ParseErrorKind, ParseFeedError};
use jiff::Timestamp;
use url::Url;

use super::html::{self, Plain};
use super::{Budget, FORMATS, Outline, Parsed};
use crate::data::trouble::Trouble;
use crate::template::{Value, date_time};

const PICTURE_EXTENSIONS: &[&str] = &["jpg", "jpeg", "png", "webp", "gif", "svg"];
/// What the parser's model of an entry takes, in values.
const ENTRY_COST: usize = 20;

pub(super) fn read(text: &str, base: Option<&str>) -> Result<Parsed, Trouble> {
    let entries = text.matches("<item").count() + text.matches("<entry").count();
    Budget::default().afford(entries * ENTRY_COST + text.matches('<').count() / 2)?;
    let parser = Builder::new().base_uri(base).id_generator(|_, _, _| String::new()).build();
    let feed = parser.parse(prepared(text).as_bytes()).map_err(|error| match error {
        ParseFeedError::ParseError(ParseErrorKind::NoFeedRoot) => {
            Trouble::new("it is not an RSS or Atom feed", FORMATS)
        }
        _ => Trouble::new("the feed is cut off, or is not valid XML", "check it with a feed validator"),
    })?;
    let is_atom = feed.feed_type == FeedType::Atom;
    let base = base.or(feed.links.first().map(|link| link.href.trim())).and_then(|base| Url::parse(base).ok());
    let entries: Vec<_> = feed.entries.iter().map(|each| entry(each, is_atom, base.as_ref())).collect();
    Ok(Parsed::new(Value::from(entries), Outline::Feed))
}

fn prepared(text: &str) -> String {
    // The parser drops the thumbnails of an entry that has no `media:content`, as many a newspaper's has none.
    const THUMBNAIL: &str = "<media:thumbnail";
    let placeholder = format!("<media:content url='about:blank'/>{THUMBNAIL}");
    // The text is UTF-8 by now, whatever its declaration says.
    let text = text.trim_start();
    let mut rest = text.strip_prefix("<?xml ").and_then(|rest| rest.split_once("?>")).map_or(text, |(_, rest)| rest);
    let mut xml = String::with_capacity(rest.len());
    while text.starts_with('<') && !rest.is_empty() {
        let (markup, after) = rest.split_at(rest.find("<![CDATA[").unwrap_or(rest.len()));
        let verbatim;
        (verbatim, rest) = after.split_at(after.find("]]>").unwrap_or(after.len()));
        xml.extend([&html::escape_stray_ampersands(markup).replace(THUMBNAIL, &placeholder), verbatim]);
    }
    xml + rest
}

fn entry(entry: &Entry, is_atom: bool, base: Option<&Url>) -> Value {
    let plain = |text: &Text| match text.content_type.subty().as_str() {
        "plain" if is_atom => Plain { text: html::one_line(&text.content), image: None },
        "plain" => Plain { text: html::plain_if_marked_up(&text.content), image: None },
        _ => html::plain(&text.content),
    };
    let titles = entry.title.iter().chain(entry.media.iter().flat_map(|media| &media.title));
    let title = titles.map(|title| plain(title).text).find(|title| !title.is_empty()).unwrap_or_default();
    let content = entry.content.iter().filter_map(|content| {
        Some(Text { content: content.body.clone()?, content_type: content.content_type.clone(), src: None })
    });
    let descriptions = entry.media.iter().flat_map(|media| &media.description);
    let bodies: Vec<_> =
        entry.summary.iter().chain(descriptions).cloned().chain(content).map(|body| plain(&body)).collect();
    let summary = bodies.iter().map(|body| body.text.as_str()).find(|text| !text.is_empty()).unwrap_or_default();

    let pages = entry
        .links
        .iter()
        .filter(|link| link.target.is_none() && link.rel.as_deref().is_none_or(|rel| rel == "alternate"));
    let link = pages.map(|link| &link.href).chain([&entry.id]).find_map(|link| {
        // An id is a link only if it is a whole one.
        web_address(link, base.filter(|_| *link != entry.id))
    });
    let page = link.as_ref().or(base);
    let image = pictures(entry)
        .chain(bodies.iter().flat_map(|body| body.image.as_deref()))
        .find_map(|url| web_address(url, page));
    let link = link.map(String::from).unwrap_or_default();
    let date = entry.published.or(entry.updated).and_then(|date| Timestamp::from_second(date.timestamp()).ok());
    let id = [&entry.id, &link, &title].into_iter().find(|id| !id.is_empty()).cloned().unwrap_or_default();
    let author = entry.authors.iter().find_map(|author| author.name.as_deref()).map(html::plain_if_marked_up);
    Value::from_pairs([
        ("title", Value::from(title)),
        ("summary", Value::from(summary)),
        ("link", Value::from(link)),
        ("image", Value::from(image.map(String::from))),
        ("date", Value::from(date.map(date_time))),
        ("author", Value::from(author)),
        ("id", Value::from(id)),
    ])
}

/// An entry's own pictures, the best first: full ones before thumbnails, and the wider before the narrower.
fn pictures(entry: &Entry) -> impl Iterator<Item = &str> {
    let contents = entry.media.iter().flat_map(|media| &media.content).filter(|content| is_picture(content));
    let contents = contents.filter_map(|content| Some((true, content.width, content.url.as_ref()?.as_str())));
    let enclosures = entry.links.iter().filter(|link| {
        link.rel.as_deref() == Some("enclosure")
            && link.media_type.as_ref().is_some_and(|kind| kind.starts_with("image/"))
    });
    let thumbnails = entry.media.iter().flat_map(|media| &media.thumbnails).map(|thumbnail| &thumbnail.image);
    let mut all: Vec<_> = contents
        .chain(enclosures.map(|link| (true, None, link.href.as_str())))
        .chain(thumbnails.map(|image| (false, image.width, image.uri.as_str())))
        .collect();
    all.sort_by_key(|(is_full, width, _)| std::cmp::Reverse((*is_full, *width)));
    all.into_iter().map(|(_, _, url)| url)
}

fn is_picture(content: &MediaContent) -> bool {
    let name = content.url.as_ref().and_then(|url| url.path_segments()?.next_back()).unwrap_or_default();
    match (&content.content_type, name.rsplit_once('.')) {
        (Some(kind), _) => kind.ty() == "image",
        (None, Some((_, extension))) => PICTURE_EXTENSIONS.contains(&&*extension.to_lowercase()),
        (None, None) => content.duration.is_none() && !name.bytes().all(|byte| byte.is_ascii_digit()),
    }
}

/// Never a path, or anything else that a feed could point at the device's own files.
fn web_address(link: &str, base: Option<&Url>) -> Option<Url> {
    let url = Url::options().base_url(base).parse(link).ok()?;
    (matches!(url.scheme(), "http" | "https") && !link.trim().is_empty()).then_some(url)
}

//! RSS, Atom and Media RSS, as a list of entries in plain text.

mod date;
mod xml;

use std::cmp::Reverse;

use url::Url;

use self::xml::{Element, Entries, Entry};
use super::html::{self, Plain};
use super::{Budget, Outline, Parsed};
use crate::data::trouble::Trouble;
use crate::template::{Value, date_time};

/// The elements that may give each field, the best first.
const TITLES: &[&str] = &["title", "media:title", "dc:title", "itunes:title"];
const BODIES: &[&str] =
    &["summary", "description", "media:description", "content", "content:encoded", "itunes:summary"];
const DATES: &[&str] = &["published", "pubDate", "dc:date", "issued", "updated", "modified"];
const AUTHORS: &[&str] = &["name", "dc:creator", "itunes:author"];
const IDS: &[&str] = &["id", "guid"];
const PICTURE_EXTENSIONS: &[&str] = &["jpg", "jpeg", "png", "webp", "gif", "svg"];

pub(super) fn read(text: &str, base: Option<&str>) -> Result<Parsed, Trouble> {
    let base = base.and_then(|base| Url::parse(base).ok());
    let (mut entries, mut values, mut budget) = (Entries::new(text)?, Vec::new(), Budget::default());
    while let Some(entry) = entries.next()? {
        let fields = fields(&entry, base.clone());
        budget.spend(0, fields.iter().filter_map(|(_, value)| value.as_str()).map(str::len).sum())?;
        values.push(Value::from_pairs(fields));
    }
    Ok(Parsed::new(Value::from(values), Outline::Feed))
}

fn fields(entry: &Entry, base: Option<Url>) -> [(&'static str, Value); 7] {
    let plains = |names| named(entry, names).map(|element| plain(element, entry.is_atom));
    let words = |names| plains(names).map(|plain| plain.text).find(|text| !text.is_empty());
    let base = entry.bases.iter().flatten().fold(base, |base, inner| web_address(inner, base.as_ref()).or(base));

    let id = named(entry, IDS).map(|id| id.text().trim().to_owned()).find(|id| !id.is_empty());
    let pages = named(entry, &["link"]).filter(|link| link.attribute("rel").is_none_or(|rel| rel == "alternate"));
    let mut pages = pages.map(|link| link.attribute("href").unwrap_or_else(|| link.text()));
    let link = pages.find_map(|link| web_address(&link, base.as_ref())).or_else(|| web_address(id.as_ref()?, None));
    let mut pictures = pictures(entry).chain(plains(BODIES).filter_map(|body| body.image));
    let image = pictures.find_map(|url| web_address(&url, link.as_ref().or(base.as_ref())));

    let (title, link) = (words(TITLES).unwrap_or_default(), link.map(String::from));
    let id = id.or(link.clone()).unwrap_or(title.clone());
    [
        ("title", Value::from(title)),
        ("summary", Value::from(words(BODIES).unwrap_or_default())),
        ("link", Value::from(link)),
        ("image", Value::from(image.map(String::from))),
        ("date", Value::from(named(entry, DATES).find_map(|date| date::parse(&date.text())).map(date_time))),
        ("author", Value::from(words(AUTHORS))),
        ("id", Value::from(id)),
    ]
}

fn named<'a>(entry: &'a Entry, names: &'static [&str]) -> impl Iterator<Item = &'a Element> {
    names.iter().flat_map(|name| entry.elements.iter().filter(move |element| element.name == *name))
}

/// Atom says what its text is. In RSS, only a description is known to be HTML.
fn plain(element: &Element, is_atom: bool) -> Plain {
    let text = match element.attribute("type").as_deref() {
        Some("xhtml") => return html::plain(&element.xml),
        Some("html" | "text/html") => return html::plain(&element.text()),
        _ if matches!(&*element.name, "description" | "content:encoded") => return html::plain(&element.text()),
        _ if is_atom => html::one_line(&element.text()),
        _ => html::plain_if_marked_up(&element.text()),
    };
    Plain { text, image: None }
}

/// An entry's own pictures, the best first: full ones before thumbnails, and the wider before the narrower.
fn pictures(entry: &Entry) -> impl Iterator<Item = String> {
    let ranked = entry.elements.iter().filter_map(|element| {
        let url = element.attribute("url").or_else(|| element.attribute("href"))?;
        let is_full = match &*element.name {
            "media:thumbnail" | "itunes:image" => false,
            "media:content" | "enclosure" if is_picture(element, &url) => true,
            "link" if element.attribute("rel")? == "enclosure" && is_picture(element, &url) => true,
            _ => return None,
        };
        Some((Reverse((is_full, element.attribute("width").and_then(|width| width.parse::<u32>().ok()))), url))
    });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, url)| url)
}

fn is_picture(element: &Element, url: &str) -> bool {
    let name = url.split(['?', '#']).next().and_then(|path| path.rsplit('/').next()).unwrap_or_default();
    match element.attribute("medium").or_else(|| element.attribute("type")) {
        Some(kind) => kind.starts_with("image"),
        None => {
            name.rsplit_once('.').is_none_or(|(_, extension)| PICTURE_EXTENSIONS.contains(&&*extension.to_lowercase()))
        }
    }
}

/// Never a path, or anything else that a feed could point at the device's own files.
fn web_address(link: &str, base: Option<&Url>) -> Option<Url> {
    let url = Url::options().base_url(base).parse(link).ok()?;
    (matches!(url.scheme(), "http" | "https") && !link.trim().is_empty()).then_some(url)
}

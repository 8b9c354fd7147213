//! Walks a feed's XML with no recursion, and gives the elements of one entry at a time.

use quick_xml::events::{BytesStart, Event};
use quick_xml::name::ResolveResult;
use quick_xml::reader::NsReader;

use crate::data::format::{Budget, FORMATS, html};
use crate::data::trouble::Trouble;

/// More of one element is dropped: no text item could show it.
const MAX_TEXT_BYTES: usize = 256 << 10;
const MAX_ELEMENTS: usize = 200;
/// Elements that only hold others.
const CONTAINERS: &[&str] = &["media:group", "media:content", "author"];
/// Part of each namespace's name, and the prefix by which it is known here.
const NAMESPACES: &[(&str, &str)] = &[
    ("w3.org/2005/Atom", ""),
    ("search.yahoo.com/mrss", "media"),
    ("purl.org/dc/", "dc"),
    ("purl.org/rss/1.0/modules/content", "content"),
    ("itunes.com/dtds/podcast", "itunes"),
];

/// Something inside an entry.
pub(super) struct Element {
    /// With its usual prefix, whichever the feed uses: `title`, `media:thumbnail`.
    pub(super) name: String,
    tag: BytesStart<'static>,
    /// With its entities, and the tags inside it.
    pub(super) xml: String,
}

impl Element {
    pub(super) fn attribute(&self, name: &str) -> Option<String> {
        attribute(&self.tag, name)
    }

    pub(super) fn text(&self) -> String {
        html::unescaped(&self.xml)
    }
}

pub(super) struct Entry {
    pub(super) is_atom: bool,
    /// Each `xml:base` that applies, the outermost first.
    pub(super) bases: [Option<String>; 2],
    pub(super) elements: Vec<Element>,
}

pub(super) struct Entries<'a> {
    reader: NsReader<&'a [u8]>,
    base: Option<String>,
    depth: usize,
    budget: Budget,
}

impl<'a> Entries<'a> {
    pub(super) fn new(text: &'a str) -> Result<Self, Trouble> {
        let mut reader = NsReader::from_str(text.trim_start());
        (reader.config_mut().expand_empty_elements, reader.config_mut().allow_dangling_amp) = (true, true);
        let mut entries = Self { reader, base: None, depth: 0, budget: Budget::default() };
        match entries.next_tag(0)? {
            Some((_, root)) if matches!(root.local_name().as_ref(), "rss" | "feed" | "RDF") => {
                Ok(Self { base: attribute(&root, "xml:base"), ..entries })
            }
            _ => Err(Trouble::new("it is not an RSS or Atom feed", FORMATS)),
        }
    }

    /// `None` only once the feed has been closed.
    pub(super) fn next(&mut self) -> Result<Option<Entry>, Trouble> {
        while let Some((name, tag)) = self.next_tag(1)? {
            if matches!(&*name, "item" | "entry") {
                self.budget.spend(10, 0)?;
                let bases = [self.base.clone(), attribute(&tag, "xml:base")];
                self.budget.spend(0, bases[0].as_ref().map_or(0, String::len))?;
                return Ok(Some(Entry { is_atom: name == "entry", bases, elements: self.elements()? }));
            }
        }
        Ok(None)
    }

    fn elements(&mut self) -> Result<Vec<Element>, Trouble> {
        let (mut elements, depth) = (Vec::new(), self.depth);
        while let Some((name, tag)) = self.next_tag(depth)? {
            let xml = if CONTAINERS.contains(&&*name) { String::new() } else { self.inner_xml()? };
            if elements.len() < MAX_ELEMENTS {
                elements.push(Element { name, tag: tag.into_owned(), xml });
            }
        }
        Ok(elements)
    }

    /// The next start tag and its name, unless the element that is open at `depth` ends first.
    fn next_tag(&mut self, depth: usize) -> Result<Option<(String, BytesStart<'a>)>, Trouble> {
        loop {
            match self.event()? {
                Event::Start(tag) => return Ok(Some((self.name(&tag), tag))),
                Event::End(_) if self.depth < depth => return Ok(None),
                _ => {}
            }
        }
    }

    fn inner_xml(&mut self) -> Result<String, Trouble> {
        let (mut xml, depth) = (String::new(), self.depth);
        loop {
            match self.event()? {
                Event::End(_) if self.depth < depth => break,
                _ if xml.len() > MAX_TEXT_BYTES => {}
                Event::Text(text) => xml.push_str(&text),
                Event::GeneralRef(name) => xml.extend(["&", &name, ";"]),
                Event::CData(text) => {
                    xml.push_str(&quick_xml::escape::minimal_escape(&text[..text.floor_char_boundary(MAX_TEXT_BYTES)]));
                }
                Event::Start(tag) => xml.extend(["<", tag.local_name().as_ref(), tag.attributes_raw(), ">"]),
                Event::End(tag) => xml.extend(["</", tag.local_name().as_ref(), ">"]),
                _ => {}
            }
        }
        xml.truncate(xml.floor_char_boundary(MAX_TEXT_BYTES));
        Ok(xml)
    }

    fn event(&mut self) -> Result<Event<'a>, Trouble> {
        let event = self.reader.read_event().ok().filter(|event| *event != Event::Eof).ok_or_else(|| {
            let message =
                format!("the feed is cut off, or is not valid XML, near byte {}", self.reader.buffer_position());
            Trouble::new(message, "check it with a feed validator")
        })?;
        match event {
            Event::Start(_) => {
                self.depth += 1;
                self.budget.enter(self.depth)?;
            }
            Event::End(_) => self.depth -= 1,
            _ => {}
        }
        Ok(event)
    }

    fn name(&self, tag: &BytesStart) -> String {
        let (namespace, local) = self.reader.resolver().resolve_element(tag.name());
        let known = match namespace {
            ResolveResult::Bound(name) => NAMESPACES.iter().find(|(part, _)| name.into_inner().contains(part)),
            _ => None,
        };
        match known {
            Some((_, "")) => local.into_inner().to_owned(),
            Some((_, prefix)) => format!("{prefix}:{}", local.into_inner()),
            None => tag.name().into_inner().to_owned(),
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    tag.try_get_attribute(name).ok()?.map(|found| html::unescaped(&found.value).trim().to_owned())
}

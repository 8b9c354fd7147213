//! The headers that a source sends. Their values are secret, and are in no message.

use std::path::{Path, PathBuf};
use std::{env, fmt};

use ureq::http::{HeaderMap, HeaderName, HeaderValue};

use super::declaration::text;
use super::file;
use super::trouble::Trouble;
use crate::document::{Fault, Field, quoted, quoted_path};

const MAX_BYTES: usize = 16_384;
/// These belong to the exchange itself.
const RESERVED: &[&str] = &[
    "accept-encoding",
    "connection",
    "content-length",
    "if-modified-since",
    "if-none-match",
    "range",
    "transfer-encoding",
];

#[derive(Clone, Default, PartialEq)]
pub(super) struct Headers(Vec<Header>);

#[derive(Clone, PartialEq)]
struct Header {
    name: HeaderName,
    /// The whole value, or what goes before the part that is kept `elsewhere`.
    written: String,
    elsewhere: Option<Elsewhere>,
}

#[derive(Clone, PartialEq)]
enum Elsewhere {
    Variable(String),
    File(PathBuf),
}

impl Headers {
    pub(super) fn read(field: Field, folder: &Path) -> Option<Self> {
        let entries = field.fields("`headers`", "{ X-Api-Key: { env: MENU_KEY } }")?.entries();
        let headers: Vec<_> = entries.map(|(name, value)| Header::read(name, value, folder)).collect();
        headers.into_iter().collect::<Option<_>>().map(Self)
    }

    /// Looks up the values now, so that a key in a file can be changed while the show plays.
    pub(super) fn resolve(&self) -> Result<HeaderMap, Trouble> {
        self.0.iter().map(|header| Ok((header.name.clone(), header.value()?))).collect()
    }

    /// What the show says of them, to be hashed.
    pub(super) fn identity(&self) -> impl Iterator<Item = &[u8]> {
        self.0.iter().flat_map(|header| [header.name.as_ref(), header.written.as_bytes()])
    }
}

impl fmt::Debug for Headers {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(self.0.iter().map(|header| &header.name)).finish()
    }
}

impl Header {
    fn read(name: &str, field: Field, folder: &Path) -> Option<Self> {
        let Ok(name) = HeaderName::try_from(name) else {
            let help = "write `Name: value`, with only letters, digits and dashes in the name";
            return field.fail(Fault::new("this header's name is not valid", help));
        };
        if RESERVED.contains(&name.as_str()) {
            return field.fail(Fault::new(format!("placard sets the header `{name}` itself"), "remove it"));
        }
        if !field.is_mapping() {
            let header = Self { name, written: field.text(MAX_BYTES)?.trim().to_owned(), elsewhere: None };
            return header.value().map_or_else(|trouble| field.fail(trouble.into()), |_| Some(header));
        }
        let mut fields = field.fields("a header", "{ env: MENU_KEY }")?;
        let variable = fields.parse("env", text).map(Elsewhere::Variable);
        let file = fields
            .get("file")
            .and_then(|file| file.confined()?.parse(text))
            .map(|path| Elsewhere::File(folder.join(path)));
        let written = fields.parse("prefix", text).map(|prefix| prefix + " ").unwrap_or_default();
        fields.finish();
        match variable.xor(file) {
            None => field.fail(Fault::new("a header needs either `env` or `file`", "for example `{ env: MENU_KEY }`")),
            elsewhere => Some(Self { name, written, elsewhere }),
        }
    }

    fn value(&self) -> Result<HeaderValue, Trouble> {
        let name = &self.name;
        let rest = match &self.elsewhere {
            None => String::new(),
            // The variable's name is not repeated, in case the key itself was written there.
            Some(Elsewhere::Variable(variable)) => env::var(variable).map_err(|_| {
                let message = format!("the environment variable for the header {} is not set", quoted(name.as_str()));
                Trouble::new(message, "for the service, put `NAME=value` in /etc/placard/environment and restart it")
            })?,
            Some(Elsewhere::File(path)) => {
                let bytes = file::read(path).map_err(|trouble| trouble.of(&quoted_path(path)))?;
                encoding_rs::UTF_8.decode(&bytes).0.into_owned()
            }
        };
        let whole = format!("{}{}", self.written, rest.trim());
        let mut value = HeaderValue::try_from(&whole).ok().filter(|_| whole.is_ascii()).ok_or_else(|| {
            let message = format!("the header `{name}` holds a line break, or a character that is not ASCII");
            Trouble::new(message, "copy the key again, with nothing around it")
        })?;
        value.set_sensitive(true);
        Ok(value)
    }
}

//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, ISO_8859_4, ISO_8859_13, UTF_8, WINDOWS_1250, WINDOWS_1252, WINDOWS_1257};

use super::{Content, FORMATS};
use crate::data::trouble::Trouble;

/// A byte-order mark wins over all else. Valid UTF-8 is taken as that, whatever a server says.
pub(super) fn decode<'a>(content: &'a Content, chosen: Option<&'static Encoding>) -> Result<Cow<'a, str>, Trouble> {
    let bytes = &content.bytes;
    let encoding = chosen.unwrap_or_else(|| match str::from_utf8(bytes) {
        Ok(_) => UTF_8,
        // It stops in the middle of a character.
        Err(error) if error.error_len().is_none() && !bytes[..error.valid_up_to()].is_ascii() => UTF_8,
        Err(_) => declared(content).unwrap_or_else(|| guess(bytes)),
    });
    let (text, encoding, is_malformed) = encoding.decode(bytes);
    // A file that is still being copied may end in zeros.
    if text.ends_with("\0\0\0\0") || text.bytes().filter(|byte| *byte < b'\t').count() > 1 + text.len() / 200 {
        return Err(Trouble::new("it is not text, or is only partly written", FORMATS));
    } else if is_malformed {
        let message = format!("it is cut off, or is not {} text", encoding.name());
        return Err(Trouble::new(message, "save it again as UTF-8, or set `encoding`"));
    }
    Ok(text)
}

/// By the XML declaration, else by the server.
fn declared(content: &Content) -> Option<&'static Encoding> {
    let start = String::from_utf8_lossy(&content.bytes[..content.bytes.len().min(200)]);
    let declaration = start.trim_start().strip_prefix("<?xml").and_then(|rest| rest.split_once("encoding="));
    let charset = content.content_type.as_ref().and_then(|whole| whole.split_once("charset="));
    let label = declaration.or(charset)?.1.split(['"', '\'', ';']).find(|part| !part.is_empty())?;
    Encoding::for_label_no_replacement(label.as_bytes()).filter(|encoding| *encoding != UTF_8)
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let start = bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or(0).saturating_sub(16);
    detector.feed(&bytes[start..bytes.len().min(start + (256 << 10))], false);
    let guess = detector.guess(None, Utf8Detection::Deny);
    // A short menu misleads it: `£3` passes for Polish `Ł3`, and `Gâteau` for Baltic text, though it has no `š` or `ž`.
    let has_pounds = bytes.array_windows().any(|[sign, digit]| *sign == 0xa3 && digit.is_ascii_digit());
    let is_baltic = [WINDOWS_1257, ISO_8859_4, ISO_8859_13].contains(&guess);
    let is_misled = guess == WINDOWS_1250 && has_pounds
        || is_baltic && !bytes.iter().any(|byte| b"\xd0\xde\xf0\xfe".contains(byte));
    if is_misled { WINDOWS_1252 } else { guess }
}

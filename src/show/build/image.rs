//! The keys of an image.

use super::Builder;
use super::kinds::radius;
use crate::document::{Fault, Fields, quoted};
use crate::media::PictureFile;
use crate::scene::Item;
use crate::scene::items::Image;
use crate::show::value;

impl<'a> Builder<'a> {
    pub(super) fn image(&mut self, fields: &mut Fields<'a>) -> Option<Item> {
        let source = fields.require("source", "photo.jpg").and_then(|source| self.files.picture(source));
        let (fit, radius) = (fields.parse("fit", value::fit).unwrap_or_default(), radius(fields));
        let page = fields.parse("page", page).unwrap_or(0);
        Some(Item::new(Image { source: PictureFile { page, ..(&*source?).into() }, fit, radius }))
    }
}

/// People count pages from 1, and files from 0.
fn page(text: &str) -> Result<u32, Fault> {
    let index = text.parse::<u32>().ok().and_then(|page| page.checked_sub(1));
    index.ok_or_else(|| Fault::new(format!("{} is not a page number", quoted(text)), "count from the first page, `1`"))
}

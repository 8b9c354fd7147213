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
        let count = source.as_ref().map(|source| self.files.pages(source).count());
        let page = fields.get("page").and_then(|field| match (field.parse(page)?, count?) {
            (page, count) if page as usize >= count => {
                let fault = Fault::new(format!("there is no page {}", page + 1), format!("the file has {count}"));
                self.files.unusable(Some(field), fault);
                Some(None)
            }
            (page, _) => Some(Some(page)),
        });
        Some(Item::new(Image { source: PictureFile { page: page.unwrap_or(Some(0))?, ..source? }, fit, radius }))
    }
}

/// People count pages from 1, and files from 0.
fn page(text: &str) -> Result<u32, Fault> {
    let index = text.parse::<u32>().ok().and_then(|page| page.checked_sub(1));
    index.ok_or_else(|| Fault::new(format!("{} is not a page number", quoted(text)), "count from the first page, `1`"))
}

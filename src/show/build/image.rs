//! The keys of an image.

use super::Builder;
use super::kinds::radius;
use crate::document::Fields;
use crate::scene::Item;
use crate::scene::items::Image;
use crate::show::value;

impl<'a> Builder<'a> {
    pub(super) fn image(&mut self, fields: &mut Fields<'a>) -> Option<Item> {
        let source = fields.require("source", "photo.jpg").and_then(|source| self.files.picture(source));
        let (fit, radius) = (fields.parse("fit", value::fit).unwrap_or_default(), radius(fields));
        Some(Item::new(Image { source: (&*source?).into(), fit, radius }))
    }
}

//! SVG, drawn at the size at which it is shown.

use std::path::{Path, PathBuf};

use glam::DVec2;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{ImageHrefResolver, Options, Resolvers, Tree};
use url::Url;

use super::order::Order;
use super::svg_fonts::Fonts;
use crate::media::{Picture, PictureError};

pub(super) fn parse(bytes: &[u8], path: &Path) -> Result<Tree, PictureError> {
    let folder = path.parent().unwrap_or(Path::new("/")).canonicalize()?;
    let read = ImageHrefResolver::default_string_resolver();
    let image_href = ImageHrefResolver {
        resolve_data: ImageHrefResolver::default_data_resolver(),
        resolve_string: Box::new(|link, options, all| read(linked_file(&folder, link)?.to_str()?, options, all)),
    };
    let resolvers = Resolvers { image_href, font: &Fonts::new() };
    Tree::from_data(bytes, &Options::default(), &resolvers).map_err(PictureError::damaged)
}

pub(super) fn size(tree: &Tree) -> DVec2 {
    DVec2::new(tree.size().width().into(), tree.size().height().into())
}

pub(super) fn draw(tree: &Tree, order: Order) -> Result<Picture, PictureError> {
    let plan = order.plan_drawing(size(tree), false);
    let (scale, origin, size) = (plan.framing.scale().as_vec2(), plan.framing.origin.as_vec2(), plan.framing.size);
    let mut pixmap = Pixmap::new(size.x, size.y).ok_or(PictureError::NoRoom)?;
    let transform = Transform::from_scale(scale.x, scale.y).pre_translate(-origin.x, -origin.y);
    resvg::render(tree, transform, &mut pixmap.as_mut());
    Ok(plan.drawing(pixmap.take()))
}

/// The file that a link names, if that lies in `folder` or below it.
fn linked_file(folder: &Path, link: &str) -> Option<PathBuf> {
    let address = Url::from_directory_path(folder).ok()?.join(link).ok().filter(|url| url.scheme() == "file")?;
    let path = address.to_file_path().ok()?.canonicalize().ok()?;
    (path.starts_with(folder) && path.is_file()).then_some(path)
}

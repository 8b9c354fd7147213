//! A page of a PDF, drawn on white.

use std::sync::Arc;

use glam::{DVec2, Vec2};
use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_interpret::util::TransformExt;
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::kurbo::Affine;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::vello_cpu::{Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};
use hayro::{RenderCache, RenderSettings};

use super::order::Order;
use crate::media::picture::error::MAX_PAGES;
use crate::media::picture::file::Opened;
use crate::media::{Picture, PictureError};

/// CSS's pixels in a point.
const POINT: f64 = 96.0 / 72.0;

pub(super) fn read(opened: &Opened) -> Result<Pdf, PictureError> {
    // The reader would make what it could of half a file.
    if opened.looks_cut()? {
        return Err(PictureError::Truncated);
    }
    let pdf = Pdf::new(Arc::new(opened.map()?)).map_err(|error| match error {
        LoadPdfError::Decryption(_) => PictureError::Locked,
        LoadPdfError::Invalid => PictureError::damaged(error),
    })?;
    match pdf.pages().len() {
        0 => Err(PictureError::damaged("it has no pages")),
        pages if pages > MAX_PAGES as usize => Err(PictureError::TooManyPages(pages)),
        _ => Ok(pdf),
    }
}

pub(super) fn page(pdf: &Pdf, index: u32) -> Result<&Page<'_>, PictureError> {
    pdf.pages().get(index as usize).ok_or(PictureError::NoSuchPage(index + 1, pdf.pages().len() as u32))
}

pub(super) fn size(page: &Page) -> DVec2 {
    Vec2::from(page.render_dimensions()).as_dvec2() * POINT
}

pub(super) fn draw<'a>(page: &'a Page<'a>, order: Order) -> Picture {
    let plan = order.plan_drawing(size(page), true);
    let (scale, origin, size) = (plan.framing.scale(), plan.framing.origin, plan.framing.size.as_u16vec2());
    let transform = Affine::scale_non_uniform(scale.x, scale.y)
        * Affine::translate((-origin.x, -origin.y))
        * Affine::scale(POINT)
        * page.initial_transform(true).to_kurbo();

    let mut context = RenderContext::new(size.x, size.y);
    // Hinting would change the shapes of a designer's letters.
    let settings = RenderSettings { hinting: false, ..RenderSettings::default() };
    hayro::render_into(page, &RenderCache::new(), &InterpreterSettings::default(), &settings, &mut context, transform);
    context.flush();
    let mut pixmap = Pixmap::new(size.x, size.y);
    let on_white = RasterizerSettings { target_init: TargetInit::Clear(WHITE), ..RasterizerSettings::default() };
    context.render_with(&mut pixmap, &mut Resources::default(), on_white);
    drop(context);
    plan.drawing(pixmap.data_as_u8_slice().to_vec())
}

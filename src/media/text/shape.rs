//! Characters become glyphs. It is all in design units, so lines break alike on every screen.

use std::ops::Range;

use parley::{
    Alignment, AlignmentOptions, BaseDirection, FontFamily, FontFeatures, FontStyle, FontWeight, GenericFamily,
    LayoutContext, OverflowWrap, StyleProperty, TextWrapMode,
};

use super::fonts::Fonts;
use super::lines::{Brush, Lines, Passage};
use super::{Align, Direction, Lettering, LineHeight, Span, TextRequest, TextStyle, paragraphs};
use crate::units::Color;

const ELLIPSIS: char = '…';

pub(super) struct Shaper {
    pub(super) fonts: Fonts,
    context: LayoutContext<Brush>,
}

impl Shaper {
    pub(super) fn new() -> Self {
        Self { fonts: Fonts::new(), context: LayoutContext::new() }
    }

    /// As much of a text as fits its box, and the lines of that.
    pub(super) fn fit(&mut self, request: &TextRequest) -> (String, Lines) {
        let TextRequest { text, style, height, .. } = request;
        let width = request.width.filter(|width| width.is_finite());
        let mut lines = self.shape(text, style, width.is_some());
        let kept = lines.fit(style, width, *height);
        let Some(last) = lines.iter().nth(kept).and(lines.iter().nth(kept - 1)) else {
            return (text.to_string(), lines);
        };

        // The last line is filled up from the next, unless its paragraph has ended.
        let start = last.range().start;
        let reach = &text[start..lines.iter().nth(kept).map_or(start, |next| next.range().end)];
        let reach = reach.split(['\r', '\n']).next().unwrap_or_default();
        let ends: Vec<_> = [0].into_iter().chain(paragraphs::graphemes(reach).map(|it| it.end)).collect();
        let mut cut_at = |end: usize| {
            let rest = &text[..start + reach[..end].trim_end().len()];
            let cut = format!("{rest}{ELLIPSIS}");
            // The span of the last letter takes the ellipsis.
            let span =
                |span: &Span| Span { end: if span.end < rest.len() { span.end } else { cut.len() }, ..span.clone() };
            let style = TextStyle { spans: style.spans.iter().map(span).collect(), ..style.clone() };
            let mut shortened = self.shape(&cut, &style, width.is_some());
            shortened.wrap(width, lines.shrinkage());
            (cut, shortened)
        };
        let fitting = ends.partition_point(|&end| cut_at(end).1.iter().count() <= kept);
        cut_at(ends[fitting.saturating_sub(1)])
    }

    /// A text that is yet to be broken into lines. Unless it `wraps`, only its newlines will break it.
    pub(super) fn shape(&mut self, text: &str, style: &TextStyle, wraps: bool) -> Lines {
        // Fonts have no glyph for a tab or any other control, and would show an empty box. Spans count bytes.
        let blank = |it: char| match it {
            '\n' | '\r' => it,
            _ if it.is_ascii_control() => ' ',
            _ if it.is_control() => '\u{a0}',
            _ => it,
        };
        let text: String = text.chars().map(blank).collect();
        let line_height = match style.line_height {
            LineHeight::Normal => parley::LineHeight::NORMAL,
            LineHeight::Times(factor) => parley::LineHeight::FontSizeRelative(factor),
            LineHeight::Steady => {
                let plain =
                    TextStyle { lettering: Lettering { size: 1.0, ..style.lettering.clone() }, ..TextStyle::default() };
                let mut blank = self.shape("", &plain, false);
                blank.wrap(None, 1.0);
                parley::LineHeight::FontSizeRelative(blank.size().y)
            }
        };
        let wrap_mode = if wraps { TextWrapMode::Wrap } else { TextWrapMode::NoWrap };
        let shared = [line_height.into(), wrap_mode.into(), OverflowWrap::BreakWord.into()];
        let passages = paragraphs::passages(&text).into_iter();
        Lines::new(passages.map(|range| self.passage(&text, range, style, &shared)).collect())
    }

    fn passage(
        &mut self,
        text: &str,
        range: Range<usize>,
        style: &TextStyle,
        shared: &[StyleProperty<Brush>],
    ) -> Passage {
        let (start, text) = (range.start, &text[range]);
        let scripts = paragraphs::scripts(text);
        let mut properties = |lettering: &Lettering, color: Option<Color>| {
            let language = paragraphs::language(lettering.language, text, &scripts);
            [
                FontFamily::List(self.fonts.stack(&lettering.font, &scripts, language).into()).into(),
                StyleProperty::FontSize(lettering.size),
                FontWeight::new(lettering.weight.into()).into(),
                if lettering.italic { FontStyle::Italic } else { FontStyle::Normal }.into(),
                StyleProperty::LetterSpacing(lettering.spacing),
                FontFeatures::from(if lettering.tabular { "\"tnum\"" } else { "" }).into(),
                StyleProperty::Locale(language),
                StyleProperty::Brush(Brush { color, decoration: lettering.decoration }),
            ]
        };
        let own = properties(&style.lettering, None);
        let mut span_start = 0;
        let spans = style.spans.iter().filter_map(|span| {
            let end = text.floor_char_boundary(span.end.saturating_sub(start)).max(span_start);
            let range = std::mem::replace(&mut span_start, end)..end;
            (!range.is_empty()).then(|| (range, properties(&span.lettering, span.color)))
        });
        let spans: Vec<_> = spans.collect();

        let mut builder = self.context.ranged_builder(&mut self.fonts.context, text, 1.0, false);
        builder.set_base_direction(match style.direction {
            Direction::Auto => BaseDirection::Auto,
            Direction::LeftToRight => BaseDirection::Ltr,
            Direction::RightToLeft => BaseDirection::Rtl,
        });
        shared.iter().cloned().for_each(|property| builder.push_default(property));
        own.into_iter().for_each(|property| builder.push_default(property));
        for (range, properties) in spans {
            properties.into_iter().for_each(|property| builder.push(property, range.clone()));
        }
        // Text fonts have line drawings of some emoji, which would otherwise win over a colour font's.
        for range in paragraphs::emoji(text) {
            builder.push(GenericFamily::Emoji, range.clone());
            // As any other stand-in, it must not add to a height that has been given.
            if style.line_height != LineHeight::Normal {
                builder.push(parley::LineHeight::Absolute(0.0), range);
            }
        }
        let mut layout = builder.build(text);

        let alignment = match style.align {
            Align::Start => Alignment::Start,
            Align::End => Alignment::End,
            Align::Left => Alignment::Left,
            Align::Center => Alignment::Center,
            Align::Right => Alignment::Right,
            Align::Justify => Alignment::Justify,
        };
        layout.set_alignment(alignment, AlignmentOptions::default());
        Passage { start, layout }
    }
}

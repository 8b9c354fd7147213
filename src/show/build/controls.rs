//! The keys of sliders, text fields and maps that zoom.

use std::sync::Arc;

use super::Builder;
use super::kinds::{border, color};
use crate::document::{Fault, Field, Fields};
use crate::media::{Font, LineHeight};
use crate::scene::items::{Fill, Group, Rectangle, Slider, Text, TextField, Zoom};
use crate::scene::{Item, Keyboard, Message, Trigger};
use crate::show::action::Binding;
use crate::show::binding::Context;
use crate::show::{state, value};
use crate::template;
use crate::units::Color;

const TRACK_COLOR: Color = Color([0.5, 0.5, 0.5, 0.5]);
const LARGEST_VALUE: f64 = 1e12;
const USUAL_MAX_LENGTH: usize = 200;
const MAX_TEXT_BYTES: usize = 1000;
/// Of a keyboard that the show spells out.
const MOST_ROWS: usize = 5;
const MOST_KEYS_IN_ROW: usize = 16;
const USUAL_MOST_ZOOM: f32 = 4.0;

/// A kind's own handlers.
type Handlers = Vec<(Trigger, Message)>;

impl<'a> Builder<'a> {
    pub(super) fn slider(&mut self, fields: &mut Fields<'a>, handlers: &mut Handlers) -> Item {
        let number = |text: &str| value::number(text, -LARGEST_VALUE..=LARGEST_VALUE);
        let mut ends = [("min", 0.0), ("max", 1.0)].map(|(key, usual)| fields.parse(key, number).unwrap_or(usual));
        if ends[0] == ends[1] {
            // In a rehearsal one of them may be a template.
            let is_known = !self.context.pass.is_rehearsal();
            is_known.then(|| fields.whole.error(Fault::new("a slider's `min` and `max` are the same", "change one")));
            ends[1] += 1.0;
        }
        let step = fields.parse("step", |text| value::number(text, 1e-9..=LARGEST_VALUE));
        let shown = self.bind(fields, &[("on_change", Trigger::Change)], 0, handlers);
        let value = shown.trim().parse().ok().filter(|value: &f64| value.is_finite()).unwrap_or(ends[0]);
        let track_color = fields.parse("track_color", value::color).unwrap_or(TRACK_COLOR);
        Item::new(Slider { value, ends, step, color: color(fields), track_color })
    }

    pub(super) fn text_field(&mut self, fields: &mut Fields<'a>, handlers: &mut Handlers) -> Item {
        let max_length = fields.parse("max_length", value::count).map_or(USUAL_MAX_LENGTH, usize::from);
        let events = [("on_change", Trigger::Change), ("on_submit", Trigger::Submit)];
        let typed = self.bind(fields, &events, max_length, handlers).replace(char::is_control, " ");
        let text = if fields.switch("secret") == Some(true) { "•".repeat(typed.chars().count()) } else { typed };
        let color = fields.parse("color", value::color).unwrap_or(Color::BLACK);
        let mut style = self.default_style.clone();
        style.lettering = self.lettering(fields, &self.usual_lettering(&self.locale));
        (style.line_height, style.nearby_fonts) = (LineHeight::Steady, self.files.nearby_fonts());
        let placeholder = fields.get("placeholder").and_then(|it| it.text(MAX_TEXT_BYTES)).unwrap_or_default();
        self.files.note_text(placeholder, &style, fields.whole);
        let ground = Rectangle {
            fill: Fill::Color(fields.parse("background", value::color).unwrap_or(Color::WHITE)),
            radius: fields.parse("radius", value::extent).unwrap_or(style.lettering.size / 4.0),
            border: fields.get("border").and_then(border),
        };
        let keyboard = self.keyboard(fields.get("keyboard"), style.lettering.font.clone());
        let text = Text { text: text.into(), style, color, vertical_align: 0.5 };
        Item::new(TextField { text, placeholder: placeholder.into(), ground, keyboard })
    }

    pub(super) fn zoom(&mut self, fields: &mut Fields<'a>, depth: usize) -> Item {
        let most = fields.parse("max_zoom", |text| value::number(text, 1.0..=64.0));
        let subject = Item { children: self.children(fields.get("items"), depth + 1), ..Item::new(Group::default()) };
        Item::new(Zoom { subject: Arc::new(subject), most: most.map_or(USUAL_MOST_ZOOM, |most| most as f32) })
    }

    /// Ties a control to a place in the state, and gives what is there as text.
    fn bind(
        &mut self,
        fields: &mut Fields<'a>,
        events: &[(&'static str, Trigger)],
        max_length: usize,
        handlers: &mut Handlers,
    ) -> String {
        let written = fields.get_unresolved("bind");
        fields.require("bind", "name");
        let path = written.and_then(|field| self.references.reader.path(field.text(MAX_TEXT_BYTES)?, field));
        let binding = path.clone().map(|path| Binding { path, max_length });
        for &(key, trigger) in events {
            let handler = self.handler(fields.whole, fields.get_unresolved(key), binding.clone());
            handlers.extend(handler.map(|handler| (trigger, Message::new(handler))));
        }
        let value = Context::of(fields.whole).zip(path).map(|(context, path)| state::at(&context.pass.state, &path));
        template::print(&value.unwrap_or_default())
    }

    fn keyboard(&self, field: Option<Field>, font: Font) -> Keyboard {
        let letters = |rows: &[&str], marks| Keyboard::Letters {
            rows: rows.iter().map(|&row| row.into()).collect(),
            marks,
            font: font.clone(),
        };
        let usual = usual_rows(&self.locale.language().unwrap_or_default());
        let chosen = field.and_then(|field| match field.is_list() {
            true => Some(letters(&own_rows(field)?, [',', '.'])),
            false => field.parse(|text| {
                let names = [("text", 0), ("email", 1), ("digits", 2), ("none", 3)];
                let choices =
                    [letters(&usual, [',', '.']), letters(&usual, ['@', '.']), Keyboard::Digits, Keyboard::Hidden];
                value::keyword(text, "keyboard", &names).map(|index: usize| choices[index].clone())
            }),
        });
        chosen.unwrap_or_else(|| letters(&usual, [',', '.']))
    }
}

fn usual_rows(language: &str) -> [&'static str; 3] {
    match language.split('-').next().unwrap_or_default() {
        "de" => ["qwertzuiopü", "asdfghjklöä", "yxcvbnmß"],
        "fr" => ["azertyuiop", "qsdfghjklm", "wxcvbn'é"],
        "es" => ["qwertyuiop", "asdfghjklñ", "zxcvbnm"],
        "sv" | "fi" => ["qwertyuiopå", "asdfghjklöä", "zxcvbnm"],
        "da" | "nb" | "nn" => ["qwertyuiopå", "asdfghjklæø", "zxcvbnm"],
        "ru" => ["йцукенгшщзхъ", "фывапролджэё", "ячсмитьбю"],
        "uk" => ["йцукенгшщзхї", "фівапролджєґ", "ячсмитьбю"],
        _ => ["qwertyuiop", "asdfghjkl", "zxcvbnm"],
    }
}

fn own_rows(field: Field<'_>) -> Option<Vec<&str>> {
    let rows: Vec<_> = field.one_or_many().map(|row| row.text(MAX_TEXT_BYTES)).collect::<Option<_>>()?;
    if !(1..=MOST_ROWS).contains(&rows.len()) || rows.iter().any(|row| row.chars().count() > MOST_KEYS_IN_ROW) {
        let message = format!("a keyboard has from 1 to {MOST_ROWS} rows, of up to {MOST_KEYS_IN_ROW} letters");
        return field.fail(Fault::new(message, "for example `[qwertyuiop, asdfghjkl, zxcvbnm]`"));
    }
    Some(rows)
}

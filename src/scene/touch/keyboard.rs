//! The keyboard on the screen, made of ordinary items.

use std::sync::Arc;

use crate::media::{Align, Font, Lettering, LineHeight, TextStyle};
use crate::scene::items::{Fill, Group, Rectangle, Text};
use crate::scene::{Anchor, Interaction, Item, Length, Message, Pressed, Style, Trigger};
use crate::units::{Color, Rect, Vec2};

const SIGNS: [&str; 3] = ["1234567890", "@#&-_+/%€$", "'\":!?()"];
const ACCENTS: [&str; 3] = ["àáâäãåæçèéê", "ëìíîïñòóôöõ", "ùúûüøœß"];
const PAD: [&str; 3] = ["123", "456", "789"];
/// The height of a row, in short sides of the design, and the greatest width of a key, in such heights.
const ROW: f32 = 0.085;
const WIDEST_KEY: f32 = 1.5;
const PANEL: Color = Color([0.11, 0.12, 0.14, 1.0]);
const PLAIN_KEY: Color = Color([0.27, 0.29, 0.33, 1.0]);
const OTHER_KEY: Color = Color([0.19, 0.2, 0.23, 1.0]);
const ENTER_KEY: Color = Color([0.13, 0.42, 0.85, 1.0]);
const PRESSED_KEY: Pressed = Pressed { opacity: 0.45, ..Pressed::SAME };

/// The keys that a text field brings up.
#[derive(Clone, Debug, PartialEq)]
pub enum Keyboard {
    /// None, where there is a real keyboard or a scanner.
    Hidden,
    /// A pad of digits. Nothing else can be typed.
    Digits,
    /// Letters, with layers of capitals, signs and accents.
    Letters {
        /// In lower case, from the top.
        rows: Vec<String>,
        /// The two keys beside the space bar.
        marks: [char; 2],
        /// For the labels.
        font: Font,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layer {
    Lower,
    /// For one letter.
    Upper,
    Locked,
    Signs,
    Accents,
    UpperAccents,
}

/// What a key does.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Cap {
    Text(String),
    Layer(Layer),
    Erase(usize),
    Enter,
}

/// A label, what it does, and its width in keys.
type Key = (String, Cap, f32);

impl Keyboard {
    pub(super) fn allows(&self, character: char) -> bool {
        !character.is_control() && (*self != Self::Digits || character.is_ascii_digit())
    }

    /// Whether it would cover more of `field` at the bottom of the design than at the top.
    pub(super) fn would_hide(&self, field: Rect, design: Vec2) -> bool {
        field.max.y > design.y - self.height(design) && field.center().y > design.y / 2.0
    }

    pub(super) fn item(&self, layer: Layer, design: Vec2, is_high: bool) -> Item {
        let (rows, row) = (self.rows(layer), ROW * design.min_element());
        let (gap, width_of) = ((row / 9.0).round(), |keys: &[Key]| keys.iter().map(|key| key.2).sum::<f32>());
        let widest = rows.iter().map(|keys| width_of(keys)).fold(1.0, f32::max);
        let unit = ((design.x - gap) / widest).min(row * WIDEST_KEY);
        let font = if let Self::Letters { font, .. } = self { font.clone() } else { Lettering::default().font };
        let mut children = Vec::new();
        for (keys, index) in rows.into_iter().zip(0_u8..) {
            let mut at = Vec2::new((design.x - unit * width_of(&keys)) / 2.0, gap / 2.0 + row * f32::from(index));
            for (label, cap, width) in keys {
                children.push(key(label, cap, Rect::new(at, Vec2::new(unit * width, row)).rounded(), gap, &font));
                at.x += unit * width;
            }
        }
        let style = Style {
            anchor: Some(Anchor(Vec2::Y * f32::from(!is_high))),
            height: Some(Length::Units(self.height(design))),
            ..Style::default()
        };
        let panel = Rectangle { fill: Fill::Color(PANEL), radius: 0.0, border: None };
        if children.is_empty() { Item::new(Group::default()) } else { Item { style, children, ..Item::new(panel) } }
    }

    fn height(&self, design: Vec2) -> f32 {
        (ROW * design.min_element() * (self.rows(Layer::Lower).len() as f32 + 1.0 / 9.0)).ceil()
    }

    fn rows(&self, layer: Layer) -> Vec<Vec<Key>> {
        let is_upper = matches!(layer, Layer::Upper | Layer::Locked | Layer::UpperAccents);
        let letter = |letter: char| {
            let capital = Some(letter.to_uppercase()).filter(|capital| is_upper && capital.len() == 1);
            let text = capital.map_or(letter.into(), String::from_iter);
            (text.clone(), Cap::Text(text), 1.0)
        };
        let row = |text: &str| text.chars().map(letter).collect::<Vec<_>>();
        let (erase, enter) = (|width| ("⌫".into(), Cap::Erase(1), width), |width| ("✓".into(), Cap::Enter, width));
        let (letters, marks) = match self {
            Self::Hidden => return Vec::new(),
            Self::Digits => {
                return PAD.map(row).into_iter().chain([vec![erase(1.0), letter('0'), enter(1.0)]]).collect();
            }
            Self::Letters { rows, marks, .. } => (rows, marks),
        };
        let to = |label: &str, layer| (label.to_owned(), Cap::Layer(layer), 1.5);
        let (mut rows, shift): (Vec<_>, _) = match layer {
            Layer::Signs => (SIGNS.map(row).into(), to("àé", Layer::Accents)),
            Layer::Accents => (ACCENTS.map(row).into(), to("⇧", Layer::UpperAccents)),
            Layer::UpperAccents => (ACCENTS.map(row).into(), to("⬆", Layer::Accents)),
            Layer::Lower => (letters.iter().map(|it| row(it)).collect(), to("⇧", Layer::Upper)),
            Layer::Upper => (letters.iter().map(|it| row(it)).collect(), to("⬆", Layer::Locked)),
            Layer::Locked => (letters.iter().map(|it| row(it)).collect(), to("⇪", Layer::Lower)),
        };
        if let Some(last) = rows.last_mut() {
            last.insert(0, shift);
            last.push(erase(1.5));
        }
        let has_letters = matches!(layer, Layer::Lower | Layer::Upper | Layer::Locked);
        let other = if has_letters { to("123", Layer::Signs) } else { to("abc", Layer::Lower) };
        let marks = match layer {
            Layer::Accents | Layer::UpperAccents => &['=', '*'],
            _ => marks,
        };
        let space = (String::new(), Cap::Text(" ".into()), 5.0);
        rows.push(vec![other, letter(marks[0]), space, letter(marks[1]), enter(1.5)]);
        rows
    }
}

/// It takes touches in all of `place`, so that none is lost in the `gap` between two.
fn key(label: String, cap: Cap, place: Rect, gap: f32, font: &Font) -> Item {
    let (color, is_word) = match cap {
        Cap::Text(_) => (PLAIN_KEY, false),
        Cap::Enter => (ENTER_KEY, false),
        _ => (OTHER_KEY, label.chars().count() > 1),
    };
    let size = place.size() - gap;
    let lettering =
        Lettering { font: font.clone(), size: size.y * if is_word { 0.36 } else { 0.48 }, ..Lettering::default() };
    let style = TextStyle { lettering, align: Align::Center, line_height: LineHeight::Steady, ..TextStyle::default() };
    let label = Item::new(Text { text: label.into(), style, color: Color::WHITE, vertical_align: 0.5 });

    let erases_all = matches!(cap, Cap::Erase(_)).then(|| (Trigger::LongPress, Message::new(Cap::Erase(usize::MAX))));
    let handlers = erases_all.into_iter().chain([(Trigger::Tap, Message::new(cap))]).collect();
    let interaction = Some(Arc::new(Interaction { handlers, pressed: PRESSED_KEY, ..Interaction::default() }));
    let face = Item::new(Rectangle { fill: Fill::Color(color), radius: size.y / 8.0, border: None });
    let inset = at(Rect::new(Vec2::splat(gap / 2.0).floor(), size));
    let children = [face, label].map(|item| Item { style: inset.clone(), ..item }).into();
    Item { children, style: Style { interaction, ..at(place) }, ..Item::new(Group::default()) }
}

fn at(place: Rect) -> Style {
    let [x, y, width, height] = [place.min.x, place.min.y, place.size().x, place.size().y].map(Length::Units);
    Style { x, y, width: Some(width), height: Some(height), ..Style::default() }
}

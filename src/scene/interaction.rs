//! What an item does about touches and keys, and what passes between a scene and whoever runs it.

use std::any::Any;
use std::fmt::Debug;
use std::ops::Range;
use std::sync::Arc;

use super::{Animation, SameAs};
use crate::units::{Color, Time, Vec2};

/// The part of an item's style that is about visitors.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Interaction {
    /// What an [`Order`] calls it.
    pub id: Option<Arc<str>>,
    /// Each message is [signalled](Signal) when its trigger happens to the item.
    pub handlers: Vec<(Trigger, Message)>,
    /// How it looks under a finger.
    pub pressed: Pressed,
    /// Whether its box stops touches, or it and its children let them all pass. Without this, what it draws decides.
    pub blocks: Option<bool>,
    /// Animations that wait for [`Command::Animate`], by name.
    pub cued: Vec<(Arc<str>, Animation)>,
}

impl Interaction {
    /// What it signals at `trigger`.
    pub fn handler(&self, trigger: Trigger) -> Option<&Message> {
        self.handlers.iter().find(|(own, _)| *own == trigger).map(|(_, message)| message)
    }
}

/// How an item looks while it is held down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pressed {
    /// Multiplies its own.
    pub opacity: f32,
    /// Multiplies its own.
    pub scale: f32,
    /// In place of its own.
    pub color: Option<Color>,
}

impl Pressed {
    /// As it always does.
    pub const SAME: Self = Self { opacity: 1.0, scale: 1.0, color: None };
}

impl Default for Pressed {
    fn default() -> Self {
        Self { opacity: 0.7, ..Self::SAME }
    }
}

/// Something that can happen to an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// A finger lands and lifts.
    Tap,
    /// A finger stays.
    LongPress,
    /// A finger goes that way and lifts.
    Swipe(Direction),
    /// A finger moves.
    Drag,
    /// Two fingers part or close.
    Pinch,
    /// A slider is moved, or a text field typed in.
    Change,
    /// Enter is pressed in a text field.
    Submit,
    /// The key of that [name](crate::input::key_name) is pressed while the item shows.
    Key(&'static str),
    /// A barcode is read while the item shows.
    Scan,
    /// A video comes to its end.
    End,
}

/// In the item's own coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    /// The nearest to `way`.
    pub fn of(way: Vec2) -> Self {
        match (way.x.abs() > way.y.abs(), way.x < 0.0, way.y < 0.0) {
            (true, true, _) => Self::Left,
            (true, false, _) => Self::Right,
            (false, _, true) => Self::Up,
            (false, _, false) => Self::Down,
        }
    }
}

/// Any value that means something to whoever described the item. The scene only hands it back.
#[derive(Clone, Debug)]
pub struct Message(Arc<dyn Payload>);

trait Payload: SameAs + Debug + Send + Sync {}

impl<T: SameAs + Debug + Send + Sync> Payload for T {}

impl Message {
    /// Holds `value`.
    pub fn new(value: impl SameAs + Debug + Send + Sync) -> Self {
        Self(Arc::new(value))
    }

    /// Its value, if that is a `T`.
    pub fn get<T: Any>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl PartialEq for Message {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).same_as(&*other.0)
    }
}

/// What a scene tells whoever runs it. It has no `Debug`, since it may hold what a visitor typed.
#[derive(Clone)]
pub struct Signal {
    /// When it happened.
    pub time: Time,
    /// None if it only says that somebody is there.
    pub message: Option<Message>,
    /// What happened.
    pub detail: Detail,
}

/// The particulars of a [`Signal`]. A place is in the item's own units.
#[derive(Clone, PartialEq)]
pub enum Detail {
    /// There are none.
    None,
    /// Where the finger is.
    At(Vec2),
    /// Where the finger is, and how far it has come since the last signal, in the units of the item's parent.
    Drag(Vec2, Vec2),
    /// The point between the fingers, and the factor by which they have parted since the last signal.
    Pinch(Vec2, f32),
    /// A slider's.
    Value(f64),
    /// To be put at the end of a field's text.
    Insert(String),
    /// So many characters are to be taken from the end of a field's text.
    Erase(usize),
    /// A barcode's text.
    Scan(String),
    /// No visitor has brought it about.
    Unprompted,
    /// The rows that a long list needs. No visitor need be there.
    Rows(Range<usize>),
}

/// Something for the items on screen to do.
#[derive(Clone, Debug, PartialEq)]
pub struct Order {
    /// Their [`Interaction::id`]. Without one, it is for all that can do it.
    pub target: Option<Arc<str>>,
    /// What.
    pub command: Command,
}

/// What an [`Order`] asks.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Steers a playlist.
    Playlist(Step),
    /// Holds a playlist at its entry, or lets it go on. Without a value, it does whichever it is not doing.
    Pause(Option<bool>),
    /// Moves a list.
    Scroll(Step),
    /// Starts the [cued](Interaction::cued) animations of that name.
    Animate(Arc<str>),
    /// Gives a text field the keyboard.
    Focus,
    /// Undoes all that visitors have done.
    Reset,
}

/// A way through entries or rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Onwards.
    Next,
    /// Back.
    Previous,
    /// To the one of that index, or else to the last.
    To(usize),
}

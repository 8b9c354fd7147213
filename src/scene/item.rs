//! The description of an item, as a show file or a program gives it.

use std::sync::Arc;

use super::{BoxShadow, Glide, Interaction, ItemKind, Layout, Sizing};
use crate::motion::{Keyframe, Property, Timing};
use crate::schedule::When;
use crate::units::{Color, Vec2};

/// An item and everything inside it. A playlist makes a new copy for each turn.
#[derive(Clone, Debug)]
pub struct Item {
    /// What it shows.
    pub kind: Arc<dyn ItemKind>,
    /// Where and how it shows it.
    pub style: Style,
    /// How that changes, from the moment at which the item appears.
    pub animations: Vec<Animation>,
    /// Drawn over it, in order, in its coordinates.
    pub children: Vec<Item>,
    /// Where it starts in its show file.
    pub line: Option<u32>,
    /// Tells it from its siblings when [the content changes](super::Scene::set_content), wherever it has moved to.
    pub key: Option<u64>,
}

/// Its line does not count, as any edit above it changes that.
impl PartialEq for Item {
    fn eq(&self, other: &Self) -> bool {
        (self.key, &*self.kind, &self.style, &self.animations, &self.children)
            == (other.key, &*other.kind, &other.style, &other.animations, &other.children)
    }
}

impl Item {
    /// An item with the default style.
    pub fn new(kind: impl ItemKind) -> Self {
        let (style, animations, children, line, key) = Default::default();
        Self { kind: Arc::new(kind), style, animations, children, line, key }
    }

    /// The scale at which its pictures and text are made sharp.
    pub fn sharp_scale(&self) -> f32 {
        super::placement::reference_scale(&self.style, &self.animations)
    }

    /// Its children, or else its kind's [inner](ItemKind::inner) item.
    pub fn contents(&self) -> &[Self] {
        self.kind.inner().map_or(&self.children, std::slice::from_ref)
    }

    /// Whether it, or anything inside it, has an animation.
    pub fn is_animated(&self) -> bool {
        !self.animations.is_empty() || self.contents().iter().any(Self::is_animated)
    }
}

/// A distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    /// In design units.
    Units(f32),
    /// In hundredths of the parent's width or height.
    Percent(f32),
}

impl Length {
    /// In design units, inside a parent of that width or height.
    pub fn resolve(self, parent: f32) -> f32 {
        match self {
            Self::Units(units) => units,
            Self::Percent(percent) => parent * percent / 100.0,
        }
    }
}

/// A point of a rectangle, from (0, 0) at the top left to (1, 1) at the bottom right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Anchor(pub Vec2);

/// The properties that every item has.
#[derive(Clone, Debug, PartialEq)]
pub struct Style {
    /// The offset to the right of the anchor.
    pub x: Length,
    /// The offset below the anchor.
    pub y: Length,
    /// Without one, the kind chooses.
    pub width: Option<Length>,
    /// Without one, the kind chooses.
    pub height: Option<Length>,
    /// This point of the item lies on this point of its parent. Without one that is the top left, or its parent's
    /// layout places it.
    pub anchor: Option<Anchor>,
    /// How it places its children.
    pub layout: Option<Arc<Layout>>,
    /// What else it says of its size, and of its place in a layout.
    pub sizing: Option<Arc<Sizing>>,
    /// From front to back.
    pub shadows: Vec<BoxShadow>,
    /// Without one, a change takes effect at once.
    pub glide: Option<Glide>,
    /// Degrees clockwise about the centre.
    pub rotation: f32,
    /// A factor about the centre.
    pub scale: f32,
    /// Multiplies down the tree.
    pub opacity: f32,
    /// Draws the subtree first, so that it fades as one.
    pub layer: bool,
    /// Cuts children to the item's shape.
    pub clip: bool,
    /// Whether the item exists on screen at all. Its time starts over when it returns.
    pub visible: bool,
    /// It is visible only then.
    pub when: Option<When>,
    /// Whether it is visible only while the siblings before it show nothing.
    pub fallback: bool,
    /// What it does about touches and keys.
    pub interaction: Option<Arc<Interaction>>,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            x: Length::Units(0.0),
            y: Length::Units(0.0),
            width: None,
            height: None,
            anchor: None,
            layout: None,
            sizing: None,
            shadows: Vec::new(),
            glide: None,
            rotation: 0.0,
            scale: 1.0,
            opacity: 1.0,
            layer: false,
            clip: false,
            visible: true,
            when: None,
            fallback: false,
            interaction: None,
        }
    }
}

/// A value in an animation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// The value that the item has without the animation.
    Own,
    /// A number, or design units for a position or size.
    Number(f32),
    /// Hundredths of the parent's width for `x` and `width`, or of its height for `y` and `height`.
    Percent(f32),
    /// A colour.
    Color(Color),
}

/// How one property of an item changes.
#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    /// What changes.
    pub property: Property,
    /// At least two, in order, the first at 0 and the last at 1.
    pub keyframes: Vec<Keyframe<Target>>,
    /// When, counted from the moment at which the item appears.
    pub timing: Timing,
}

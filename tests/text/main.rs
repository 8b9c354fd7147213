//! Text, against the tables of its fonts, HarfBuzz, FriBidi and the C library.

mod boxes;
mod effects;
mod glyphs;
mod locale;
mod page;
mod scripts;

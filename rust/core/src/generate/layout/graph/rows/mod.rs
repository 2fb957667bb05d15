//! A plan for every graph that lies flat, where the search finds none or a poor one: rooms in rows,
//! and links that run down from one room to another.
//!
//! ```text
//! ┌───────────┐
//! └─┬───┬───┬─┘     Each face of the graph is a vertical line. A link has the strip between
//!   │ ┌─┴─┐ │       the faces on its two sides, and a room has the strips of all its links.
//!   │ └─┬─┘ │       So nothing can cross. This is Tamassia and Tollis's visibility drawing.
//! ┌─┴───┴───┴─┐
//! └───────────┘
//! ```

mod band;
mod plan;
mod sweep;

pub use self::plan::plan;

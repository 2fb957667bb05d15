//! Changes finished terrain in any way, and makes it sound again.
//!
//! A modifier opens, closes and covers cells through an [`Edit`], which ignores whatever would damage
//! a piece, a spot or a link that must stay. [`settle`] then joins the floor and mends walls and doors.
//!
//! ```text
//! ##########      ####~~####      ####~~####
//! #........#  ->  #...~~~..#  ->  #...===..#
//! #........#      #....~~~.#      #....~~~.#
//! ##########      #####~~###      #####~~###
//! ```

mod cells;
mod limits;
mod parts;
mod routes;
mod settling;
mod spans;
mod thin_walls;

pub use self::cells::Edit;
pub use self::limits::{Limits, Room, piece_cells};
pub use self::settling::settle;

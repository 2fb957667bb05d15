//! The stages that turn settings and a seed into a map.

mod assign;
pub mod carving;
pub mod draft;
mod edit;
mod finish;
pub mod frame;
pub mod job;
pub mod layout;
pub mod modifier;
mod modify;
pub mod piece;
mod pipeline;
pub mod populate;
mod rank;
mod resurvey;
pub mod role;
pub mod run;
pub mod script;
pub mod seams;
mod secret_doors;
pub mod stack;
pub(crate) mod stamp;
pub(crate) mod survey;
mod terrain;
pub mod world;

pub use self::pipeline::{Request, generate, generate_observed, generate_with_pauses};

//! A generator's state machine. It makes no engine call, so plain Rust tests cover it.
//!
//! Two type parameters keep the engine out: `W` is the work on a request, and `D` is a shared
//! handle to a map with its level.

mod events;
#[cfg(test)]
mod random_tests;
mod states;
#[cfg(test)]
mod transition_tests;
mod transitions;

pub use self::events::{Effect, Event, LevelEffect};
pub use self::states::{HasLevel, LevelState, Origin, Pace, RequestId};
pub use self::transitions::Machine;

//! Chooses the cells that get decoration: tiles, meshes or scenes.

mod faces;
mod rule;
mod scatter;
mod scene;

pub use self::rule::{Decoration, DecorationRule, Places, Rule, by_theme, rules_of};
pub use self::scatter::{Placed, obstacles, scatter};
pub use self::scene::SceneDecoration;

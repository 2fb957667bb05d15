//! What a theme says about its decoration.

use crate::map::AreaKind;
use crate::{Cell, CellKind, Direction, Map};

/// Kinds of cell, as the flags that `places` holds. A cell may be of several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Places(pub u8);

impl Places {
    pub const ROOMS: Self = Self(1);
    /// Room floor beside a wall.
    pub const ALONG_WALLS: Self = Self(2);
    /// Room floor with walls on two sides that meet.
    pub const CORNERS: Self = Self(4);
    pub const DEAD_ENDS: Self = Self(8);
    pub const CORRIDORS: Self = Self(16);
    /// Wall cells with floor or a surface on a side.
    pub const WALLS: Self = Self(32);
    /// The sides of walls that a player sees, away from doors and corners.
    pub const WALL_FACES: Self = Self(64);

    pub(crate) fn has(self, place: Self) -> bool {
        self.0 & place.0 != 0
    }

    /// Whether `cell` is of one of these kinds. A door or a surface is never included, and wall faces
    /// do not count.
    pub(super) fn include(self, map: &Map, cell: Cell) -> bool {
        let has = |place: Self| self.has(place);
        let is_wall = |way: Direction| map.is_rock(cell.step(way));
        let any_side = |test: &dyn Fn(Direction) -> bool| Direction::ALL.into_iter().any(test);
        let in_dead_end =
            || map.areas().at(cell).is_some_and(|id| map.areas()[id].kind == AreaKind::DeadEnd);
        match map.cell(cell) {
            CellKind::Solid | CellKind::Door => false,
            _ if map.surface(cell).is_some() => false,
            CellKind::Wall => has(Self::WALLS) && any_side(&|way| !is_wall(way)),
            CellKind::Corridor => has(Self::CORRIDORS) || has(Self::DEAD_ENDS) && in_dead_end(),
            CellKind::Room => {
                has(Self::ROOMS)
                    || has(Self::ALONG_WALLS) && any_side(&is_wall)
                    || has(Self::CORNERS) && any_side(&|way| is_wall(way) && is_wall(way.turned(1)))
                    || has(Self::DEAD_ENDS) && in_dead_end()
            }
        }
    }
}

/// One rule for scattering.
#[derive(Clone, Debug, PartialEq)]
pub struct DecorationRule<B> {
    pub brush: Option<B>,
    /// Any number by which the caller knows a scene. A rule may have a brush and a scene.
    pub scene: Option<i64>,
    pub places: Places,
    /// The share of the cells in `places` that get this decoration.
    pub density: f64,
    /// On wall faces, the steps from one decoration to the next. At 0, `density` decides.
    pub spacing: i32,
    /// Whether the decoration blocks its cell. An obstacle is placed only where a player can walk
    /// around the cell.
    pub is_obstacle: bool,
}

/// A [`DecorationRule`] that has a brush, and no scene or spacing.
#[derive(Clone, Debug, PartialEq)]
pub struct Decoration<B> {
    pub brush: B,
    pub places: Places,
    pub density: f64,
    pub is_obstacle: bool,
}

pub type Rule<'a, B> = DecorationRule<&'a B>;

/// Both lists of one theme, in the order in which they are tried.
pub fn rules_of<'a, B>(
    plain: &'a [Decoration<B>],
    rules: &'a [DecorationRule<B>],
) -> Vec<Rule<'a, B>> {
    let plain = plain.iter().map(|&Decoration { ref brush, places, density, is_obstacle }| Rule {
        brush: Some(brush),
        scene: None,
        places,
        density,
        spacing: 0,
        is_obstacle,
    });
    let rules = rules.iter().map(|rule| {
        let DecorationRule { ref brush, scene, places, density, spacing, is_obstacle } = *rule;
        Rule { brush: brush.as_ref(), scene, places, density, spacing, is_obstacle }
    });
    plain.chain(rules).collect()
}

/// The rules of the level's theme, then those of each role's theme, or the level's if it has none.
pub fn by_theme<'a, B>(
    level: Vec<Rule<'a, B>>,
    roles: impl Iterator<Item = Vec<Rule<'a, B>>>,
) -> Vec<Vec<Rule<'a, B>>> {
    let roles = roles.map(|own| if own.is_empty() { level.clone() } else { own });
    std::iter::once(level.clone()).chain(roles).collect()
}

//! Scatters decoration by density on chosen kinds of cell.

use super::role_themes::ThemeGrid;
use crate::base::grid::BitGrid;
use crate::base::random::Noise;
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

    /// Whether `cell` is of one of these kinds. A door or a surface is never included.
    fn include(self, map: &Map, cell: Cell) -> bool {
        let has = |place: Self| self.0 & place.0 != 0;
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
pub struct Decoration<B> {
    pub brush: B,
    pub places: Places,
    /// The share of the cells in `places` that get this decoration.
    pub density: f64,
    /// Whether the decoration blocks its cell. An obstacle is placed only where a player can walk
    /// around the cell.
    pub is_obstacle: bool,
}

/// The cells to decorate, each with the first rule that chooses the cell. Cells under
/// spawns are never decorated. `rules` has the rules of each theme.
pub fn scatter<'a, B>(
    rules: &[&'a [Decoration<B>]],
    themes: &ThemeGrid,
    map: &Map,
) -> Vec<(Cell, &'a Decoration<B>)> {
    let most = rules.iter().map(|rules| rules.len()).max().unwrap_or(0);
    if most == 0 {
        return Vec::new();
    }
    let mut taken = BitGrid::new(map.size());
    map.spawns().iter().for_each(|spawn| taken.fill(spawn.rect, true));
    let noises: Vec<_> = (0..most as u32).map(|rule| Noise::new(map.seed(), 1000 + rule)).collect();

    let mut placed = Vec::new();
    for cell in map.cells().cells_where(|kind| kind != CellKind::Solid) {
        let wants = |(rule, noise): &(&Decoration<B>, &Noise)| {
            noise.chance(rule.density, cell)
                && !taken.get(cell)
                && rule.places.include(map, cell)
                && (!rule.is_obstacle || !map.is_walkable(cell) || has_way_round(map, &taken, cell))
        };
        if let Some((rule, _)) = rules[themes.at(cell)].iter().zip(&noises).find(wants) {
            taken.fill(crate::Rect::of(cell), rule.is_obstacle);
            placed.push((cell, rule));
        }
    }
    placed
}

/// The cells that [`scatter`] gives an obstacle.
pub fn obstacles<B>(rules: &[&[Decoration<B>]], themes: &ThemeGrid, map: &Map) -> Vec<Cell> {
    let needed = |rules: &[Decoration<B>]| {
        rules.iter().rposition(|rule| rule.is_obstacle).map_or(0, |last| last + 1)
    };
    let rules: Vec<_> = rules.iter().map(|rules| &rules[..needed(rules)]).collect();
    let placed = scatter(&rules, themes, map).into_iter();
    placed.filter_map(|(cell, rule)| rule.is_obstacle.then_some(cell)).collect()
}

/// The rules of the level's theme, then those of each role's theme, or the level's if it has none.
pub fn by_theme<'a, B>(
    level: &'a [Decoration<B>],
    roles: impl Iterator<Item = &'a [Decoration<B>]>,
) -> Vec<&'a [Decoration<B>]> {
    std::iter::once(level)
        .chain(roles.map(|own| if own.is_empty() { level } else { own }))
        .collect()
}

/// Whether the floor around `cell` is one unbroken arc with no door or other obstacle on it.
fn has_way_round(map: &Map, taken: &BitGrid, cell: Cell) -> bool {
    let ring = Cell::AROUND.map(|offset| cell + offset);
    let arcs =
        (0..8).filter(|&i| map.is_walkable(ring[i]) && !map.is_walkable(ring[(i + 1) % 8])).count();
    arcs <= 1 && ring.iter().all(|&near| !taken.get(near) && map.cell(near) != CellKind::Door)
}

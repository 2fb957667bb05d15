//! Scatters decoration by density on chosen kinds of cell.

use rustc_hash::{FxHashMap, FxHashSet};

use super::faces::{self, Face};
use super::rule::Rule;
use super::scene::SceneDecoration;
use crate::base::grid::BitGrid;
use crate::base::random::Noise;
use crate::tiling::role_themes::ThemeGrid;
use crate::{Cell, CellKind, Direction, Map};

/// One decoration on a map.
pub struct Placed<'a, B> {
    pub cell: Cell,
    /// For `Places::WALL_FACES`, the side of the wall at `cell` that it hangs on.
    pub face: Option<Direction>,
    pub rule: &'a Rule<'a, B>,
}

impl<B> Placed<'_, B> {
    /// The instance of its rule's scene. `facing` is for one that hangs on no face.
    pub fn scene(&self, facing: impl FnOnce() -> Direction) -> Option<SceneDecoration> {
        let (scene, is_on_face) = (self.rule.scene?, self.face.is_some());
        let facing = self.face.unwrap_or_else(facing);
        Some(SceneDecoration { cell: self.cell, facing, is_on_face, standout: 0, scene })
    }
}

/// The cells to decorate in reading order, each with the first rule that chooses the cell. Cells under
/// spawns are never decorated. `rules` has the rules of each theme, and `facings` the sides of a
/// wall that can be seen. A wall may have decoration on several faces.
pub fn scatter<'a, B>(
    rules: &'a [Vec<Rule<'a, B>>],
    themes: &ThemeGrid,
    map: &Map,
    facings: &[Direction],
) -> Vec<Placed<'a, B>> {
    // Edits keep the decoration of the original map.
    if map.window_corner.is_some() {
        return Vec::new();
    }
    let mut cells = by_density(rules, themes, map);
    let mut faces = faces::hang(rules, themes, map, facings);
    if !faces.is_empty() {
        let mut rule_at: FxHashMap<_, _> = cells.iter().copied().collect();
        faces.retain(|face| rule_at.get(&face.cell).is_none_or(|&other| face.rule <= other));
        faces.iter().for_each(|face| _ = rule_at.remove(&face.cell));
        cells.retain(|(cell, _)| rule_at.contains_key(cell));
    }
    let on_cell =
        |(cell, rule): (_, usize)| Placed { cell, face: None, rule: &rules[themes.at(cell)][rule] };
    let mut placed: Vec<_> = cells.into_iter().map(on_cell).collect();
    placed.extend(faces.into_iter().map(|Face { cell, facing, theme, rule }| Placed {
        cell,
        face: Some(facing),
        rule: &rules[theme][rule],
    }));
    placed.sort_by_key(|it| (it.cell.y, it.cell.x));
    placed
}

/// Each cell that is decorated as a whole, with the index of its rule.
fn by_density<B>(rules: &[Vec<Rule<B>>], themes: &ThemeGrid, map: &Map) -> Vec<(Cell, usize)> {
    let most = rules.iter().map(|rules| rules.len()).max().unwrap_or(0);
    if most == 0 {
        return Vec::new();
    }
    let mut taken = BitGrid::new(map.size());
    map.spawns().iter().for_each(|spawn| taken.fill(spawn.rect, true));
    map.border_floor().for_each(|cell| taken.set(cell, true));
    let secrets = map.secret_doors();
    let by_secrets: FxHashSet<_> = secrets.flat_map(|door| door.rect.grown(1).cells()).collect();
    let noises: Vec<_> = (0..most as u32).map(|rule| map.noise(1000 + rule)).collect();

    let mut placed = Vec::new();
    for cell in map.cells().cells_where(|kind| kind != CellKind::Solid) {
        let wants = |(rule, noise): (&Rule<B>, &Noise)| {
            noise.chance(rule.density, cell)
                && !taken.get(cell)
                && rule.places.include(map, cell)
                && (!rule.is_obstacle
                    || !map.is_walkable(cell)
                    || has_way_round(map, &taken, cell) && !by_secrets.contains(&cell))
        };
        let own = &rules[themes.at(cell)];
        if let Some(rule) = own.iter().zip(&noises).position(wants) {
            taken.fill(crate::Rect::of(cell), own[rule].is_obstacle);
            placed.push((cell, rule));
        }
    }
    placed
}

/// The cells that [`scatter`] gives an obstacle.
pub fn obstacles<B>(mut rules: Vec<Vec<Rule<B>>>, themes: &ThemeGrid, map: &Map) -> Vec<Cell> {
    for own in &mut rules {
        own.truncate(own.iter().rposition(|rule| rule.is_obstacle).map_or(0, |last| last + 1));
    }
    let placed = scatter(&rules, themes, map, &[]).into_iter();
    placed.filter_map(|placed| placed.rule.is_obstacle.then_some(placed.cell)).collect()
}

/// Whether the floor around `cell` is one unbroken arc with no door or other obstacle on it.
fn has_way_round(map: &Map, taken: &BitGrid, cell: Cell) -> bool {
    let ring = Cell::AROUND.map(|offset| cell + offset);
    let arcs =
        (0..8).filter(|&i| map.is_walkable(ring[i]) && !map.is_walkable(ring[(i + 1) % 8])).count();
    arcs <= 1 && ring.iter().all(|&near| !taken.get(near) && map.cell(near) != CellKind::Door)
}

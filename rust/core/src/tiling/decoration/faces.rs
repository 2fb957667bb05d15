//! Hangs decoration on the faces of walls.
//!
//! A run is a straight face from one corner or door to the next. Its two end cells stay bare, and
//! the rest is decorated from the middle outward:
//!
//! ```text
//! ##t###t###t##+##t##      t = a torch with spacing 4
//! #.................#
//! ```
//!
//! A closed secret door is rock, so it is part of its run like any other wall.

use super::rule::{Places, Rule};
use crate::base::random::Noise;
use crate::tiling::role_themes::ThemeGrid;
use crate::{Cell, CellKind, Direction, Map};

/// A decorated side of a wall cell.
pub struct Face {
    pub cell: Cell,
    pub facing: Direction,
    /// The theme of the floor that it faces, and an index into that theme's rules.
    pub theme: usize,
    pub rule: usize,
}

/// The decorated faces among those that point in one of the directions `facings`.
pub fn hang<B>(
    rules: &[Vec<Rule<B>>],
    themes: &ThemeGrid,
    map: &Map,
    facings: &[Direction],
) -> Vec<Face> {
    let mut faces = Vec::new();
    if !rules.iter().flatten().any(|rule| rule.places.has(Places::WALL_FACES)) {
        return faces;
    }
    for &facing in facings {
        let along = facing.across();
        let theme_at = |cell: Cell| {
            let front = cell.step(facing);
            let is_face = map.is_rock(cell) && !map.is_rock(front);
            (is_face && map.cell(front) != CellKind::Door).then(|| themes.at(front))
        };
        let noise_of = |rule: usize| map.noise(2000 + 4 * rule as u32 + facing as u32);
        for first in map.cells().cells_where(|kind| kind == CellKind::Wall) {
            let Some(theme) = theme_at(first) else { continue };
            if theme_at(first.step(along.opposite())) == Some(theme) {
                continue;
            }
            let cells = (0..).map(|steps| first + along.offset() * steps);
            let run: Vec<_> = cells.take_while(|&cell| theme_at(cell) == Some(theme)).collect();
            let chosen = run.iter().zip(choose(&run, &rules[theme], noise_of));
            faces.extend(
                chosen.filter_map(|(&cell, rule)| Some(Face { cell, facing, theme, rule: rule? })),
            );
        }
    }
    faces
}

/// The index of the rule for each cell of `run`.
fn choose<B>(
    run: &[Cell],
    rules: &[Rule<B>],
    noise_of: impl Fn(usize) -> Noise,
) -> Vec<Option<usize>> {
    let mut chosen = vec![None; run.len()];
    for (index, rule) in rules.iter().enumerate() {
        let mut places: Vec<_> = match rule.spacing as usize {
            _ if !rule.places.has(Places::WALL_FACES) || run.len() < 3 => continue,
            0 => {
                let noise = noise_of(index);
                (1..run.len() - 1).filter(|&at| noise.chance(rule.density, run[at])).collect()
            }
            spacing => evenly_spaced(run.len(), spacing).collect(),
        };
        // Banners with the spacing of the torches go between the torches.
        if rule.spacing > 1 && places.iter().all(|&at| chosen[at].is_some()) {
            places = places.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect();
        }
        places.into_iter().for_each(|at| _ = chosen[at].get_or_insert(index));
    }
    chosen
}

/// About half a spacing stays free at each end of a run of that `length`.
fn evenly_spaced(length: usize, spacing: usize) -> impl Iterator<Item = usize> {
    let count = ((length + spacing / 2) / spacing).min((length - 3) / spacing + 1);
    let first = (length - 1 - count.saturating_sub(1) * spacing) / 2;
    (0..count).map(move |index| first + index * spacing)
}

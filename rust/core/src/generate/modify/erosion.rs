//! Crumbles walls into ruins.
//!
//! Decay comes in patches, so some walls stand whole while others have fallen. Inside a patch, walls
//! lose their faces, thin ones break, and rubble gathers at their feet.

use super::curve::scatter;
use crate::base::grid::BitGrid;
use crate::base::random::Stream;
use crate::generate::edit::Edit;
use crate::{CellKind, Direction};

pub fn apply(strength: f64, edit: &mut Edit, rng: &mut Stream) {
    if strength == 0.0 {
        return;
    }
    let (size, inner) = (edit.size(), edit.carving.frame.inner());
    let mut noise = |chance: f64| scatter(size, inner, chance, rng);
    let decay = (0..5).fold(noise(0.36 + 0.22 * strength), |cells, _| cells.smoothed(inner));
    let (rock, open) = (edit.rock().without(&edit.fixed), edit.open.clone());

    let faces = beside(&open).and(&rock).and(&decay);
    let fallen = faces.and(&noise(0.6 + 0.3 * strength));
    let behind = beside(&fallen).and(&rock).without(&beside(&open)).and(&decay.interior());
    let fallen = behind.and(&noise(0.6 * strength)).or(&fallen);

    // Rubble lies only where floor is all round it, or where it fills a corner, so it blocks no way.
    let bare = BitGrid::of(&edit.carving.cells, |kind| kind == CellKind::Room)
        .without(&edit.carving.surfaces.cells());
    let is_clear = open.clone().or(&fallen).inverted().grown().inverted().and(&bare);
    let rubble = is_clear.and(&fallen.grown().grown()).and(&noise(0.02 + 0.06 * strength));
    let corners = corners_of(&rock, &bare).without(&fallen.grown()).and(&noise(0.6 * strength));

    edit.widen(&fallen, |_| 0);
    if edit.carving.frame.min_wall_thickness == 1 {
        edit.close_all(&without_neighbors(rubble).without(&corners.grown()), 0);
    }
    edit.close_all(&corners, 0);
    if !edit.keeps_links {
        edit.mark_all_whole();
    }
}

/// The cells that share a side with one of `cells`.
fn beside(cells: &BitGrid) -> BitGrid {
    Direction::ALL
        .into_iter()
        .fold(BitGrid::new(cells.size()), |it, way| it.or(&cells.shifted(way)))
}

/// The cells of `bare` in the corner of a wide floor.
fn corners_of(rock: &BitGrid, bare: &BitGrid) -> BitGrid {
    let inside = bare.interior();
    let corner = |way: Direction| {
        let walls = rock.shifted(way).and(&rock.shifted(way.turned(1)));
        inside.shifted(way.opposite()).shifted(way.turned(3)).and(bare).and(&walls)
    };
    Direction::ALL.into_iter().fold(BitGrid::new(rock.size()), |all, way| all.or(&corner(way)))
}

/// Drops each cell that touches a cell in the row above it, so that no rubble forms a wall.
fn without_neighbors(cells: BitGrid) -> BitGrid {
    let below = cells.shifted(Direction::Down);
    cells.without(&below.shifted(Direction::Left).or(&below.shifted(Direction::Right)))
}

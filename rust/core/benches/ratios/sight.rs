//! Sight, fog and limited distance fields must not cost more on a larger map.

use std::cell::LazyCell;
use std::hint::black_box;

use dungeon_core::fog_of_war::{FogOfWar, FogPicture, Terrain};
use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::map::{EditedMap, MapEdit};
use dungeon_core::{Cell, Request, generate};

use crate::measure::{Report, Target, Work};

struct Game {
    map: EditedMap,
    fog: FogOfWar,
    picture: FogPicture,
}

/// A hall of pillars, which looks the same at any size. One pillar is dug away.
fn game(side: i32) -> Game {
    let letter = |x, y| match (x, y) {
        (1, 1) => '<',
        (2, 1) => '>',
        _ if x % (side - 1) == 0 || y % (side - 1) == 0 || x % 5 == 0 && y % 7 == 0 => '#',
        _ => '.',
    };
    let rows = (0..side).map(|y| (0..side).map(move |x| letter(x, y)).chain(['\n']));
    let layout = DrawnLayout::new(rows.flatten().collect::<String>());
    let map = EditedMap::from(generate(&Request::new(layout, 1)).expect("the drawing is valid"));
    let map = map.edit(&[Cell::new(50, 49)], &MapEdit::Dig).expect("it is a pillar").map;
    let fog = FogOfWar::new(Terrain::Level(&map));
    Game { picture: FogPicture::new(fog.memory(), 0, 0), fog, map }
}

pub fn run(report: &mut Report) {
    let mut compare = |name: &str, step: fn(&mut Game, Cell)| {
        let [large, small] = [2048, 128].map(|side| {
            let mut game = LazyCell::new(move || game(side));
            Work::new(move |_| (30..90).for_each(|x| step(&mut game, Cell::new(x, 50))))
        });
        report.ratio(&format!("{name}, time at 2048 over 128"), Target::AtMost(1.5), large, small);
    };
    compare("sight, visible cells at radius 10", |game, cell| {
        black_box(game.map.visible_cells(cell, 10, &[]));
    });
    compare("sight, a field of 20 steps and a step away", |game, cell| {
        black_box(game.map.distance_field(&[cell], &[], Some(20), false).step_away(cell, &[]));
    });
    compare("sight, a step in the fog", |game, cell| {
        game.fog.look_from(cell, 10, &[]);
        black_box(game.picture.update(&game.fog, 1.0));
    });
}

//! Digging, filling and laying surfaces during play.

mod cells;
mod painting;
mod saving;
mod secret_doors;
mod storeys;
#[path = "../support/mod.rs"]
mod support;
mod worlds;

use std::sync::Arc;

use dungeon_core::base::random::{Stage, Stream};
use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::modifier::{Modifier, ModifierKind, SurfaceModifier, SurfaceShape};
use dungeon_core::generate::populate::Population;
use dungeon_core::generate::role::{Location, Role};
use dungeon_core::map::{EditResult, EditedMap, MapEdit, Surface};
use dungeon_core::{Cell, Rect, Request, generate};

fn drawn(text: &str) -> EditedMap {
    support::drawn(text).into()
}

fn lay(id: &str) -> MapEdit {
    MapEdit::SetSurface(Surface::built_in().into_iter().find(|it| it.id == id).unwrap())
}

fn cells(list: &[(i32, i32)]) -> Vec<Cell> {
    list.iter().map(|&(x, y)| Cell::new(x, y)).collect()
}

/// A small, populated map. Some seeds give a river, and some the role "camp".
fn level(seed: i64) -> EditedMap {
    let frame = Frame::new(44, 34);
    let layout: Arc<dyn Layout> = match seed % 2 {
        0 => Arc::new(BspLayout { frame, ..BspLayout::default() }),
        _ => Arc::new(CaveLayout { frame, ..CaveLayout::default() }),
    };
    let mut request = Request::of_shared(layout, seed);
    request.population = Some(Population::default());
    if seed % 3 > 0 {
        let river = SurfaceModifier { shape: SurfaceShape::River, ..SurfaceModifier::default() };
        request.modifiers.push(Modifier::new(ModifierKind::Surface(river)));
    }
    if seed % 4 >= 2 {
        request.roles.push(Role::new("camp", Location::Start));
    }
    generate(&request).unwrap().into()
}

/// Random edits of `map`, each made to the result of the one before. Refused edits are left out.
fn random_edits(map: &EditedMap, seed: i64, count: usize) -> Vec<EditResult> {
    let mut rng = Stream::new(seed, 1, Stage::Layout, 0);
    let ice = MapEdit::SetSurface(Surface::new("cold", '%'));
    let edits = [MapEdit::Dig, MapEdit::Dig, MapEdit::Fill, MapEdit::Fill, MapEdit::RemoveSurface];
    let edits = [&edits[..], &[ice], &["water", "bridge", "bridge", "pit"].map(lay)].concat();
    let (mut results, mut map, size) = (Vec::new(), map.clone(), map.size());
    while results.len() < count {
        let mut rect = || {
            let [x, y] = [size.width, size.height].map(|side| rng.between(1, side - 2));
            let (long, short) = (rng.between(1, 9), rng.between(1, 2));
            let rect = Rect::new(0, 0, long, short);
            (if rng.chance(0.5) { rect } else { rect.transposed() }).moved(Cell::new(x, y))
        };
        let cells: Vec<_> = rect().cells().chain(rect().cells().take(1)).collect();
        if let Ok(result) = map.edit(&cells, &edits[rng.index(edits.len())]) {
            map = result.map.clone();
            results.push(result);
        }
    }
    results
}

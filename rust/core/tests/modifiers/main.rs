//! Surfaces and modifiers, one behaviour at a time. The contract test tries random lists of them.

mod looks;
mod pieces;
mod scripts;
#[path = "../support/mod.rs"]
mod support;
mod surfaces;

use std::sync::Arc;

use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::layout::connector::ConnectorLayout;
use dungeon_core::generate::layout::maze::MazeLayout;
use dungeon_core::generate::layout::room_grid::RoomGridLayout;
use dungeon_core::generate::modifier::{Modifier, ModifierKind, SurfaceModifier, SurfaceShape};
use dungeon_core::{Map, Request, generate};

fn layouts() -> [Arc<dyn Layout>; 5] {
    [
        Arc::new(BspLayout::default()),
        Arc::new(CaveLayout::default()),
        Arc::new(MazeLayout::default()),
        Arc::new(ConnectorLayout::default()),
        Arc::new(RoomGridLayout::default()),
    ]
}

fn request(layout: &Arc<dyn Layout>, kinds: &[ModifierKind], seed: i64) -> Request {
    let modifiers = kinds.iter().cloned().map(Modifier::new).collect();
    Request { modifiers, ..Request::of_shared(layout.clone(), seed) }
}

fn on_bsp(kinds: &[ModifierKind], seed: i64) -> Request {
    request(&layouts()[0], kinds, seed)
}

/// The maps of every layout, for the first seeds.
fn maps(kinds: &[ModifierKind], seeds: i64) -> Vec<Map> {
    let of_layout = |layout| (0..seeds).map(move |seed| generate(&request(&layout, kinds, seed)));
    layouts().into_iter().flat_map(of_layout).map(Result::unwrap).collect()
}

fn error_of(request: &Request) -> String {
    generate(request).map(|map| map.to_text()).unwrap_err().to_string()
}

fn surface(id: &str, shape: SurfaceShape) -> ModifierKind {
    ModifierKind::Surface(SurfaceModifier { surface: id.into(), shape, ..Default::default() })
}

//! What each built-in modifier adds to a generation, and how that grows with the map.

use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::modifier::{
    Modifier, ModifierKind, SurfaceModifier, SurfaceShape, VaultModifier,
};
use dungeon_core::generate::piece::{Outline, Piece};
use dungeon_core::map::AreaKind;
use dungeon_core::{Request, generate};

use crate::measure::{Report, Target, Work};
use crate::shared::LAYOUTS;

const SMALL: i32 = 256;
const LARGE: i32 = 2048;

const SHRINE: &str = "
    ###########
    #^^^...^^^#
    +....$....+
    #^^^...^^^#
    ###########
";

pub fn run(report: &mut Report) {
    let layouts =
        LAYOUTS.into_iter().filter(|it| matches!(it.0, "bsp" | "cave" | "maze" | "connector"));
    for (layout, request) in layouts {
        for (name, kind) in modifiers() {
            let with =
                |side| Request { modifiers: vec![Modifier::new(kind.clone())], ..request(side) };
            // A cave has no rectangular rooms to reshape.
            if generate(&with(64)).is_err() {
                continue;
            }
            report.excess_ratio(
                &format!("modifier {name} on {layout} {SMALL}, added time over a cave"),
                Target::AtMost(1.0),
                [with(SMALL), request(SMALL)].map(Work::request),
                Work::layout(CaveLayout {
                    frame: Frame::new(SMALL, SMALL),
                    ..CaveLayout::default()
                }),
            );
            let count = (LARGE / SMALL).pow(2);
            report.ratio(
                &format!("modifier {name} on {layout}, time per cell at {LARGE} over {SMALL}"),
                Target::AtMost(2.5),
                Work::request(with(LARGE)).per(count as usize),
                Work::request(with(SMALL)).times(count.into()),
            );
        }
    }
}

fn modifiers() -> [(&'static str, ModifierKind); 7] {
    let surface = |id: &str, shape| {
        ModifierKind::Surface(SurfaceModifier { surface: id.into(), shape, ..Default::default() })
    };
    let pieces = vec![Piece::new("shrine", AreaKind::Room, Outline::Text(SHRINE.into()))];
    [
        ("lakes", surface("water", SurfaceShape::Lake)),
        ("rivers", surface("water", SurfaceShape::River)),
        ("patches", surface("grass", SurfaceShape::Patches)),
        ("vault", ModifierKind::Vault(VaultModifier { pieces })),
        ("room shapes", ModifierKind::RoomShape(Default::default())),
        ("erosion", ModifierKind::Erosion(Default::default())),
        ("blend", ModifierKind::Blend(Default::default())),
    ]
}

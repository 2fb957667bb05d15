//! Draws a minimap.

use dungeon_core::fog_of_war::FogMemory;
use dungeon_core::map::SpawnKind;
use dungeon_core::{Cell, Rect};
use godot::classes::Control;
use godot::prelude::*;

use super::textures::{Style, Textures};
use super::view::View;
use crate::util::convert::ToEngine;

/// All that decides what is drawn, beside the revealed cells.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Picture {
    pub view: View,
    /// The cells that may be drawn: those of one storey.
    pub bounds: Rect,
    pub style: Style,
    pub background: Color,
    /// The colours of the start and the exit.
    pub ends: [Color; 2],
    pub marker: Option<(Cell, Color)>,
}

impl Picture {
    pub fn draw(self, canvas: &mut Gd<Control>, memory: &FogMemory, textures: &mut Textures) {
        let Self { view, bounds, style, background, ends, marker } = self;
        canvas.draw_rect(Rect2::new(Vector2::ZERO, view.size), background);
        for (texture, cells) in textures.visible(memory, style, view.cells_in(bounds)) {
            let part = cells.intersection(bounds);
            let region = part.moved(cells.top_left() * -1).to_engine().to_rect2();
            canvas.draw_texture_rect_region(&texture, view.rect_of(part), region);
        }
        let dot = Vector2::splat(view.dot_side());
        for (corner, map) in memory.maps() {
            let kinds = [SpawnKind::Start, SpawnKind::Exit].into_iter().zip(ends);
            for (end, (kind, color)) in map.original().spawns().iter().zip(kinds) {
                let cell = end.cell() + corner;
                if end.kind == kind
                    && bounds.contains(cell)
                    && (style.shows_all || memory.is_revealed(cell))
                {
                    canvas.draw_rect(Rect2::new(view.center_of(cell) - dot / 2.0, dot), color);
                }
            }
        }
        if let Some((cell, color)) = marker {
            canvas.draw_circle(view.center_of(cell), 0.75 * dot.x, color);
        }
    }
}

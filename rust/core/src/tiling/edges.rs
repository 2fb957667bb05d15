//! Wall panels, doorways and pillars that stand on the edges of cells.
//!
//! Each cell owns its top edge, its left edge and the corner between them. So every edge has one
//! owner whatever is dug, and no panel is doubled.
//!
//! ```text
//! o───      o the corner    ─ the top edge    │ the left edge
//! │ .
//! ```

use super::art::check_cell_count;
use super::block::{Block, EdgePlace, EdgeSpot};
use super::item_brush::{ItemBrush, turns_to_face};
use super::role_themes::ThemeGrid;
use crate::base::random::Noise;
use crate::map::edges::{EdgeCells, around_corner};
use crate::{Cell, CellKind, Direction, Map, Result};

/// A mesh that runs along X, with its origin in the middle of an edge and its front toward +Z.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Panel {
    pub brush: ItemBrush,
    /// For a panel without thickness, the mesh that covers its back where floor lies on both sides.
    pub back: Option<ItemBrush>,
}

/// Walls that stand between floor cells and rock.
///
/// ```
/// use dungeon_core::generate::layout::drawn::DrawnLayout;
/// use dungeon_core::tiling::{Art, EdgeKit, ItemBrush, KitArt, Panel, Variants};
/// use dungeon_core::{Request, generate};
///
/// let map = generate(&Request::new(DrawnLayout::new("#####\n#<.>#\n#####"), 1))?;
/// let brush = ItemBrush { items: Variants::new([(0, 1.0)]).unwrap(), quarter_turns: 0 };
/// let edge_kit = EdgeKit { wall: Some(Panel { brush, back: None }), ..EdgeKit::default() };
/// let art = KitArt { edge_kit, wall_height: 1, ..KitArt::default() };
/// assert_eq!(art.paint(&map)?.edges.len(), 8, "a panel on each side that faces rock");
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EdgeKit {
    /// A level has edge walls if its theme has this panel.
    pub wall: Option<Panel>,
    pub door: Option<Panel>,
    pub pillar: Option<ItemBrush>,
}

impl EdgeKit {
    pub fn is_used(&self) -> bool {
        self.wall.is_some()
    }

    /// The brushes of `role`, with this kit's where the role has none.
    pub(super) fn under(&self, role: &Self) -> Self {
        Self {
            wall: role.wall.clone().or_else(|| self.wall.clone()),
            door: role.door.clone().or_else(|| self.door.clone()),
            pillar: role.pillar.clone().or_else(|| self.pillar.clone()),
        }
    }
}

/// `kits` has the kit of each theme. `painted` cells count towards the limit already.
pub(super) fn paint(
    kits: &[&EdgeKit],
    themes: &ThemeGrid,
    map: &Map,
    wall_height: u8,
    painted: usize,
) -> Result<Vec<Block>> {
    let noises = |level: u8| [0, 1, 2].map(|spot| map.noise(200 + 3 * u32::from(level) + spot));
    let noises = (0..wall_height).map(noises).collect();
    let mut painter =
        EdgePainter { kits, themes, cells: EdgeCells::new(map), noises, blocks: Vec::new() };
    // Rock that touches no floor has nothing on its edges.
    let has_surfaces = !map.surfaces().is_empty();
    for (cell, &kind) in map.cells().bounds().cells().zip(map.cells().values()) {
        if kind != CellKind::Solid || has_surfaces && !painter.cells.is_rock(cell) {
            painter.add_edge(cell, Direction::Up, EdgeSpot::Top);
            painter.add_edge(cell, Direction::Left, EdgeSpot::Left);
            painter.add_pillar(cell);
            check_cell_count(painted + painter.blocks.len(), map)?;
        }
    }
    Ok(painter.blocks)
}

struct EdgePainter<'a> {
    kits: &'a [&'a EdgeKit],
    themes: &'a ThemeGrid,
    cells: EdgeCells,
    /// For each level, those of the top edges, the left edges and the corners.
    noises: Vec<[Noise; 3]>,
    blocks: Vec<Block>,
}

impl EdgePainter<'_> {
    fn add_edge(&mut self, cell: Cell, side: Direction, spot: EdgeSpot) {
        let other = cell.step(side);
        // The cell whose theme counts, and the way that the panel faces.
        let (owner, facing, is_door) = match (self.cells.is_rock(cell), self.cells.is_rock(other)) {
            (true, true) => return,
            (false, true) => (cell, side.opposite(), false),
            (true, false) => (other, side, false),
            _ if self.cells.door_side(cell) == Some(side) => (cell, side, true),
            _ if self.cells.door_side(other) == Some(side.opposite()) => {
                (other, side.opposite(), true)
            }
            _ => return,
        };
        let kit = self.kits[self.themes.at(owner)];
        for level in 0..self.noises.len() as u8 {
            let panel = if is_door && level == 0 { &kit.door } else { &kit.wall };
            let Some(Panel { brush, back }) = panel else { return };
            // Thick panels overlap at corners, where their tops would flicker at the same height.
            let sunk = if back.is_some() { 0 } else { 1 + u8::from(spot == EdgeSpot::Left) };
            self.add(cell, level, EdgePlace { spot, sunk }, brush, turns_to_face(facing));
            if let Some(back) = back.as_ref().filter(|_| is_door) {
                let place = EdgePlace { spot, sunk: EdgePlace::MOST_SUNK };
                self.add(cell, level, place, back, turns_to_face(facing.opposite()));
            }
        }
    }

    fn add_pillar(&mut self, cell: Cell) {
        if !self.cells.has_corner(cell) {
            return;
        }
        let floor = around_corner(cell).into_iter().filter(|&near| !self.cells.is_rock(near));
        let kit = self.kits[floor.map(|near| self.themes.at(near)).max().unwrap_or(0)];
        let Some(brush) = &kit.pillar else { return };
        for level in 0..self.noises.len() as u8 {
            self.add(cell, level, EdgePlace { spot: EdgeSpot::Corner, sunk: 0 }, brush, 0);
        }
    }

    fn add(&mut self, cell: Cell, level: u8, place: EdgePlace, brush: &ItemBrush, turns: u8) {
        let noise = self.noises[usize::from(level)][place.spot as usize];
        self.blocks.push(Block { edge: Some(place), ..brush.block(cell, level, turns, noise) });
    }
}

//! A piece's meshes.

use super::look::PieceCell;
use super::piece_art::PieceArt;
use crate::map::{Placement, Storey};
use crate::tiling::art::Painting;
use crate::tiling::block::Block;
use crate::tiling::decoration::Places;
use crate::tiling::item_brush::turns_to_face;
use crate::tiling::kit::KitArt;
use crate::tiling::stairs;
use crate::tiling::tall_pieces::{self, TallPiece};
use crate::{Cell, Direction, Map, Rect};

/// What each of GridMap's orientations becomes by a clockwise quarter turn, as seen from above.
const TURNED: [u8; 24] =
    [22, 13, 18, 7, 23, 1, 17, 11, 20, 5, 16, 15, 21, 9, 19, 3, 0, 12, 8, 4, 2, 6, 10, 14];

/// A cell of a GridMap in a piece's scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MeshContent {
    pub item: u16,
    /// One of GridMap's 24 orientations.
    pub orientation: u8,
}

fn turn(orientation: u8, turns: i32) -> u8 {
    (0..turns).fold(orientation, |own, _| TURNED.get(usize::from(own)).copied().unwrap_or(own))
}

impl PieceArt for KitArt {
    type Content = MeshContent;

    const WALLS_SHOW_PASSAGES: bool = false;

    fn hangs_toward(&self, block: &Block, facing: Direction) -> bool {
        let arts = std::iter::once(self).chain(self.roles.iter().map(|role| &role.1));
        let is_turned = |turns: u8| (turns_to_face(facing) + turns) % 4 == block.quarter_turns;
        let mut hung = arts.clone().flat_map(|art| &art.wall_faces[facing as usize].items);
        let rules = arts.flat_map(Self::rules).filter(|rule| rule.places.has(Places::WALL_FACES));
        let mut brushes = rules.filter_map(|rule| rule.brush);
        hung.any(|it| it.by_level.contains(&block.item) && is_turned(it.quarter_turns))
            || brushes.any(|it| it.items.contains(block.item) && is_turned(it.quarter_turns))
    }

    fn has_walls_on_edges(&self) -> bool {
        self.edge_kit.is_used()
    }

    fn ceiling_level(&self, map: &Map) -> Option<u8> {
        let of_roles = self.roles.iter().any(|(_, role)| role.ceiling.is_some());
        (of_roles || self.ceiling_on(map).is_some()).then_some(self.wall_height)
    }

    fn raise_ceiling(&self, map: &Map, pieces: &[TallPiece], painting: &mut Painting<Block>) {
        tall_pieces::raise_ceiling(self, map, pieces, painting);
    }

    fn add_stairs(&self, map: &Map, storey: &Storey, painting: &mut Painting<Block>) {
        stairs::cut_holes(map, storey, self.wall_height, painting);
        self.stairs.iter().for_each(|kit| kit.add(map, storey, &mut painting.edges));
    }

    fn move_by(block: &mut Block, offset: Cell) {
        block.cell = block.cell + offset;
    }

    fn turned(content: &MeshContent, placement: Placement) -> MeshContent {
        MeshContent { orientation: turn(content.orientation, placement.turns), ..*content }
    }

    /// Never, because the mesh beside a gap may be a wall's end.
    fn can_continue(_: &MeshContent) -> bool {
        false
    }

    fn painted(&PieceCell { cell, level, content, .. }: &PieceCell<MeshContent>) -> Option<Block> {
        let quarter_turns = (0..4).find(|&turns| turn(content.orientation, turns.into()) == 0)?;
        let level = level.try_into().ok()?;
        Some(Block { cell, level, item: content.item, quarter_turns, edge: None })
    }

    fn place_of(block: &Block) -> (Cell, u8) {
        (block.cell, block.level)
    }

    fn cells_at_edge(block: &Block) -> Rect {
        block.edge.map_or(Rect::of(block.cell), |edge| edge.spot.cells(block.cell))
    }

    fn floor_goes_under_walls(&self) -> bool {
        self.has_floor_under_walls()
    }

    fn walls_were_given_a_layer(&self) -> bool {
        self.separate_walls
    }
}

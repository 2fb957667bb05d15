//! The addon's own tiles and meshes for surfaces, which stand in where a theme has none.
//!
//! They come from a library of their own, and so go into a layer of their own. `tools/art` draws
//! them at the ids that are used here.

use super::block::Block;
use super::bridge::Bridge;
use super::sides::{LEFT, RIGHT, Sides, UP, sides_where, turns_to_fit};
use super::tile::{PlacedTile, Tile};
use crate::base::random::Noise;
use crate::map::Surface;
use crate::{Cell, Direction, Map};

/// The pictures or meshes of one kind of surface. The number is the id of a TileSet's source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SurfaceSheet {
    Water = 0,
    Lava = 1,
    Pit = 2,
    Shallows = 3,
    Grass = 4,
    Bridge = 5,
    /// For any other surface that is not walkable. It is grey, to be tinted.
    Liquid = 6,
    /// For any other surface that is walkable. It is grey, to be tinted.
    Patch = 7,
    /// Only tiles have this sheet and the next.
    StairUp = 9,
    StairDown = 10,
}

/// A sheet's items have the ids from its number times this.
pub const ITEMS_PER_SHEET: u16 = 8;
/// The source of water whose shores are shallows.
pub const DEEP_WATER: u16 = 8;
/// Items that are only a collision shape.
const BARRIER: u16 = 8 * ITEMS_PER_SHEET;
const FOOTING: u16 = BARRIER + 1;
/// The meshes of a pit that does not reach down into the storey below.
const SHALLOW_PIT: u16 = 9;
const FIRST_COPY: u16 = 16;

/// The bits of the four sides in a set of neighbours.
const SIDES: u8 = 0b0101_0101;
const ATLAS_COLUMNS: usize = 8;
/// The last of the 47 shapes has no shore, and this many pictures.
const OPEN_PICTURES: u64 = 4;
/// The sides with a bank of a sheet's first items. The next item is flat, to lie on a floor.
const SHAPES: [Sides; 6] = [0, UP, UP | LEFT, LEFT | RIGHT, LEFT | UP | RIGHT, 15];

/// The built-in art for one of a map's surfaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SurfaceArt {
    pub sheet: SurfaceSheet,
    /// The sheet's number, or else the number that a copy of the sheet must have. A copy has the
    /// surface's colour if the sheet is grey, and collision if the surface is not walkable.
    pub number: u16,
    pub is_walkable: bool,
}

impl SurfaceArt {
    /// One for each of the map's surfaces, in their order.
    ///
    /// ```
    /// use dungeon_core::generate::layout::drawn::DrawnLayout;
    /// use dungeon_core::tiling::{SurfaceSheet, SurfaceArt};
    /// use dungeon_core::{Request, generate};
    ///
    /// let map = generate(&Request::new(DrawnLayout::new("######\n#<.>^#\n######"), 1))?;
    /// assert_eq!(SurfaceArt::of(&map)[0].sheet, SurfaceSheet::Lava);
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    pub fn of(map: &Map) -> Vec<Self> {
        Self::of_types(map.surfaces().types())
    }

    /// One for each of `types`, which are those of a map.
    pub fn of_types(types: &[Surface]) -> Vec<Self> {
        let art = |(index, &Surface { ref id, is_walkable, .. }): (u16, &Surface)| {
            let (sheet, is_usual) = match id.as_str() {
                "water" => (SurfaceSheet::Water, !is_walkable),
                "lava" => (SurfaceSheet::Lava, !is_walkable),
                "pit" => (SurfaceSheet::Pit, !is_walkable),
                "shallows" => (SurfaceSheet::Shallows, is_walkable),
                "grass" => (SurfaceSheet::Grass, is_walkable),
                Surface::BRIDGE => (SurfaceSheet::Bridge, true),
                Surface::STAIR_UP => (SurfaceSheet::StairUp, true),
                Surface::STAIR_DOWN => (SurfaceSheet::StairDown, true),
                Surface::OPENING => (SurfaceSheet::Pit, true),
                _ => (if is_walkable { SurfaceSheet::Patch } else { SurfaceSheet::Liquid }, false),
            };
            let number = if is_usual { sheet as u16 } else { FIRST_COPY + index };
            Self { sheet, number, is_walkable }
        };
        (0..).zip(types).map(art).collect()
    }

    pub fn is_copy(self) -> bool {
        self.number != self.sheet as u16
    }

    pub fn is_grey(self) -> bool {
        matches!(self.sheet, SurfaceSheet::Liquid | SurfaceSheet::Patch)
    }

    /// Whether its meshes need a floor mesh under them. The others replace the floor.
    pub(super) fn lies_on_floor(self) -> bool {
        matches!(self.sheet, SurfaceSheet::Grass | SurfaceSheet::Patch | SurfaceSheet::StairUp)
    }

    fn joins(self, other: Self) -> bool {
        let is_water =
            |art: Self| matches!(art.sheet, SurfaceSheet::Water | SurfaceSheet::Shallows);
        self == other || is_water(self) && is_water(other)
    }
}

/// Chooses the built-in tiles and meshes on one map.
pub struct SurfacePainter<'a> {
    map: &'a Map,
    arts: Vec<SurfaceArt>,
    /// For each set of neighbours in which a corner has both its sides, in rising order.
    shapes: Vec<u8>,
    noise: Noise,
}

impl<'a> SurfacePainter<'a> {
    pub fn new(map: &'a Map) -> Self {
        let shapes = (0..=u8::MAX).filter(|&mask| without_lone_corners(mask) == mask).collect();
        Self { map, arts: SurfaceArt::of(map), shapes, noise: map.noise(3) }
    }

    pub fn art_at(&self, cell: Cell) -> Option<SurfaceArt> {
        self.map.surfaces().index_at(cell).map(|index| self.arts[index])
    }

    /// The tile that is drawn over the floor of `cell`.
    pub fn tile(&self, cell: Cell) -> Option<PlacedTile> {
        let art = self.art_at(cell)?;
        let (source, index) = match Bridge::at(self.map, cell) {
            Some(bridge) => {
                let first = if bridge.is_sideways { Direction::Up } else { Direction::Left };
                (art.number, 4 * usize::from(bridge.is_sideways) + self.rails(cell, first))
            }
            None if matches!(art.sheet, SurfaceSheet::StairUp | SurfaceSheet::StairDown) => {
                (art.number, self.stair_picture(cell)?)
            }
            None => {
                let (source, mask) = self.shore(cell, art);
                let variant =
                    if mask == u8::MAX { self.noise.below(OPEN_PICTURES, cell) } else { 0 };
                (source, self.shapes.partition_point(|&shape| shape < mask) + variant as usize)
            }
        };
        let atlas = [index % ATLAS_COLUMNS, index / ATLAS_COLUMNS].map(|it| it as u16);
        Some(PlacedTile { cell, tile: Tile { source, atlas, alternative: 0 } })
    }

    /// The meshes and the collision of `cell`. Their levels all lie at the same height. `has_art`
    /// tells the cells that get built-in art, and `has_floor` whether `cell` keeps its floor mesh.
    pub fn blocks(
        &self,
        cell: Cell,
        has_art: impl Fn(usize) -> bool,
        has_floor: bool,
    ) -> impl Iterator<Item = Block> {
        let own = self.map.surfaces().index_at(cell).filter(|&it| has_art(it));
        let own = own.map(|index| self.arts[index]);
        let collision = own.and_then(|art| match art.is_walkable {
            true => (!has_floor).then_some((FOOTING, 0)),
            false => Some((BARRIER, 0)),
        });
        let bridge = Bridge::at(self.map, cell);
        let bottom = match &bridge {
            Some(bridge) => bridge.over.filter(|&over| has_art(over)).map(|over| self.arts[over]),
            None => own,
        };
        let bottom = bottom.filter(|art| bridge.is_none() || !art.lies_on_floor() && !has_floor);
        let deck = bridge.zip(own).map(|(bridge, art)| {
            let first = if bridge.is_sideways { Direction::Down } else { Direction::Left };
            let rails = self.rails(cell, first) as u16;
            (art.number * ITEMS_PER_SHEET + rails, u8::from(bridge.is_sideways))
        });
        let parts = [collision, bottom.map(|art| self.item(cell, art, has_floor)), deck];
        (0..).zip(parts).filter_map(move |(level, part)| {
            part.map(|(item, quarter_turns)| Block { cell, level, item, quarter_turns, edge: None })
        })
    }

    /// A stair has four pictures for each way onto it, from its landing to its far end.
    fn stair_picture(&self, cell: Cell) -> Option<usize> {
        let stair = self.map.as_storey()?.stairs.iter().find(|it| it.cells.contains(cell))?;
        let (steps, length) = (stair.landing.steps_to(cell) - 1, stair.cells.size().area());
        Some(4 * stair.facing as usize + steps as usize * 3 / (length - 1).max(1))
    }

    /// The source for `cell`, and a bit for each neighbour that its surface goes on into.
    fn shore(&self, cell: Cell, art: SurfaceArt) -> (u16, u8) {
        let around = Cell::AROUND.map(|offset| (cell + offset, self.bottom_at(cell + offset)));
        let mask_where = |is_same: &dyn Fn(SurfaceArt) -> bool| {
            // A pit shows its sides below a wall too. All else reaches right up to the wall.
            let goes_on = |(near, other): (Cell, Option<SurfaceArt>)| {
                other.map_or(art.sheet != SurfaceSheet::Pit && self.map.is_rock(near), is_same)
            };
            without_lone_corners(
                (0..8).filter(|&bit| goes_on(around[bit])).map(|bit| 1 << bit).sum(),
            )
        };
        let (wet, own) = (mask_where(&|other| art.joins(other)), mask_where(&|other| other == art));
        // A tile has one kind of shore. Land at a corner alone matters less than shallows.
        let is_deep =
            art.number == SurfaceSheet::Water as u16 && wet & SIDES == SIDES && wet != own;
        if is_deep { (DEEP_WATER, own) } else { (art.number, wet) }
    }

    /// The item of `art` whose banks fit `cell`, and its turns.
    fn item(&self, cell: Cell, art: SurfaceArt, has_floor: bool) -> (u16, u8) {
        let is_over_storey = self.map.as_storey().is_some_and(|storey| storey.has_storey_below);
        let is_shallow = is_over_storey && art.sheet == SurfaceSheet::Pit;
        let first = if is_shallow { SHALLOW_PIT } else { art.number } * ITEMS_PER_SHEET;
        if has_floor && !art.lies_on_floor() {
            return (first + SHAPES.len() as u16, 0);
        }
        let banks = sides_where(|way| match self.bottom_at(cell.step(way)) {
            Some(other) => !art.joins(other),
            None => !(art.lies_on_floor() && self.map.is_rock(cell.step(way))),
        });
        if banks == 0 {
            return (first, self.noise.below(4, cell) as u8);
        }
        let fit = |(item, shape)| Some((item, turns_to_fit(shape, banks)?));
        (first..).zip(SHAPES).find_map(fit).expect("the shapes cover every set of sides")
    }

    /// The surface of `cell`, or the one that its bridge crosses.
    fn bottom_at(&self, cell: Cell) -> Option<SurfaceArt> {
        match Bridge::at(self.map, cell) {
            Some(bridge) => bridge.over.map(|over| self.arts[over]),
            None => self.art_at(cell),
        }
    }

    /// 1 for a rail toward `first`, plus 2 for one on the other side.
    fn rails(&self, cell: Cell, first: Direction) -> usize {
        let has_rail = |way| usize::from(!self.map.is_walkable(cell.step(way)));
        has_rail(first) + 2 * has_rail(first.opposite())
    }
}

/// The odd bits of `mask` are corners, each between two sides.
fn without_lone_corners(mask: u8) -> u8 {
    mask & (SIDES | mask.rotate_left(1) & mask.rotate_right(1))
}

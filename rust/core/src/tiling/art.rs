//! What 2D and 3D themes share: the trait that paints a map, and its result.

use std::hash::{BuildHasher, Hash};

use xxhash_rust::xxh3::Xxh3DefaultBuilder;

use super::decoration::SceneDecoration;
use crate::{Map, Result, refuse};

/// The most cells in one painting. The engine needs hundreds of bytes for each cell.
pub const MAX_PAINTED_CELLS: usize = 2_000_000;

/// A theme and its tile set or mesh library, as plain data that any thread may use.
pub trait Art: Send + Sync + 'static {
    /// One painted cell.
    type Painted: Copy + Hash + PartialEq + Send;

    /// Chooses the tile or mesh for every cell of `map`. Fails above [`MAX_PAINTED_CELLS`].
    ///
    /// ```
    /// use dungeon_core::generate::layout::drawn::DrawnLayout;
    /// use dungeon_core::tiling::{Art, Tile, TileArt, TileBrush, Variants};
    /// use dungeon_core::{Request, generate};
    ///
    /// let layout = DrawnLayout::new("#######\n#<...>#\n#######");
    /// let map = generate(&Request::new(layout, 1))?;
    /// let floor = Variants::new([(Tile::default(), 1.0)]).map(TileBrush::Tiles);
    /// let painting = TileArt { floor, ..TileArt::default() }.paint(&map)?;
    /// assert_eq!(painting.ground.len(), 5, "one tile for each floor cell");
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    fn paint(&self, map: &Map) -> Result<Painting<Self::Painted>>;

    /// The cells that the theme's decoration blocks.
    fn obstacles(&self, map: &Map) -> Vec<crate::Cell>;
}

/// What to write into the engine. Each list is in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Painting<S> {
    /// The floor, and the walls too unless they need or were given a layer of their own.
    pub ground: Vec<S>,
    pub walls: Vec<S>,
    pub decoration: Vec<S>,
    /// The surfaces that the theme has no brush for, in the ids of the built-in surface art.
    pub surface_art: Vec<S>,
    pub scenes: Vec<SceneDecoration>,
    /// In 3D, the meshes that need a finer grid: edge walls, and the arms of thin walls. In 2D,
    /// the wall tiles that cover a secret passage.
    pub edges: Vec<S>,
    pub warnings: Vec<String>,
}

impl<S> Default for Painting<S> {
    fn default() -> Self {
        let [ground, walls, decoration, surface_art, edges] = Default::default();
        Self {
            ground,
            walls,
            decoration,
            surface_art,
            edges,
            scenes: Vec::new(),
            warnings: Vec::new(),
        }
    }
}

impl<S> Painting<S> {
    /// A hash of the cells that does not depend on the layer that holds each.
    pub fn fingerprint(&self) -> i64
    where
        S: Hash,
    {
        let hashes = self.layers().into_iter().flatten().map(|it| Xxh3DefaultBuilder.hash_one(it));
        // The number of a scene may differ in the next run.
        let places = self.scenes.iter().map(|it| Xxh3DefaultBuilder.hash_one((it.cell, it.facing)));
        hashes.chain(places).fold(0, u64::wrapping_add).cast_signed()
    }

    pub fn layers(&self) -> [&[S]; 5] {
        [&self.ground, &self.walls, &self.decoration, &self.surface_art, &self.edges]
    }

    pub fn layers_mut(&mut self) -> [&mut Vec<S>; 5] {
        [
            &mut self.ground,
            &mut self.walls,
            &mut self.decoration,
            &mut self.surface_art,
            &mut self.edges,
        ]
    }
}

/// Refuses more than [`MAX_PAINTED_CELLS`] for `map`.
pub fn check_cell_count(count: usize, map: &Map) -> Result<()> {
    if count > MAX_PAINTED_CELLS {
        refuse!(
            "Painting size {} takes {count} cells, over the limit of {MAX_PAINTED_CELLS}. Lower the \
             layout's size, or use a DungeonGenerator, which makes the map without painting it.",
            map.storey_size()
        );
    }
    Ok(())
}

/// For each of the map's surfaces, the first of `brushes` that has its id.
pub(super) fn by_surface<'a, B>(map: &Map, brushes: &'a [(String, B)]) -> Vec<Option<&'a B>> {
    let brush_of = |id: &str| brushes.iter().find(|brush| brush.0 == id).map(|brush| &brush.1);
    map.surfaces().types().iter().map(|surface| brush_of(&surface.id)).collect()
}

//! The paths and names of release 0.1, so that code written against that release still compiles.
//! Nothing in this project uses them.

pub use crate::base::{check, error, geometry, grid, random, seed};
pub use crate::debug::playback;
pub use crate::generate::{job, populate, run};
pub use crate::map::drawing;
pub use crate::query::{fog, navigation};

use crate::Map;
use crate::generate::populate::Entry;
use crate::map::SpawnKind;
use crate::tiling::{
    Art, Block, KeptCells, KitArt, MeshContent, Painting, PieceArt, PieceCell, PieceLooks,
    PlacedTile, TileArt, TileContent,
};

#[doc(hidden)]
pub mod carving {
    pub use crate::generate::carving::*;
    pub use crate::map::Spot;
}

#[doc(hidden)]
pub mod layout {
    pub use crate::base::geometry::MAX_SIDE;
    pub use crate::generate::frame::{Frame, MAX_WALL_THICKNESS};
    pub use crate::generate::layout::*;
}

#[doc(hidden)]
pub mod sketch {
    use crate::Map;
    use crate::base::grid::Grid;
    use crate::debug::overlay::OverlayPicture;
    pub use crate::debug::overlay::{Bar, Color, Overlays};
    use crate::debug::playback::Moment;

    /// A struct of its own, because a re-export cannot rename the field `tint`.
    #[derive(Clone, Debug, Default, PartialEq)]
    pub struct Sketch {
        pub wash: Option<Grid<Color>>,
        pub bars: Vec<Bar>,
    }

    impl Sketch {
        pub fn of_overlays(map: &Map, overlays: Overlays) -> Self {
            Self::of(OverlayPicture::of_overlays(map, overlays))
        }

        pub fn of_moment(map: &Map, moment: &Moment) -> Self {
            Self::of(OverlayPicture::of_moment(map, moment))
        }

        fn of(OverlayPicture { tint, bars }: OverlayPicture) -> Self {
            Self { wash: tint, bars }
        }
    }
}

/// The module `tiling` re-exports these names.
pub(crate) mod tiling_names {
    pub use crate::tiling::{
        CellUsage as Part, KeptCells as Outfit, LayerKind as Home, MeshContent as MeshInk,
        PieceArt as Tailor, PieceCell as Dab, PieceLayer as Sheet, PieceLook as Look,
        PieceLooks as Looks, TileContent as TileInk,
    };
}

impl Entry {
    #[doc(hidden)]
    pub fn stand_in(kind: SpawnKind) -> Self {
        Self::default_for(kind)
    }
}

impl<C: Clone> PieceLooks<C> {
    #[doc(hidden)]
    pub fn dress<A: PieceArt<Content = C>>(
        &self,
        art: &A,
        map: &Map,
        painting: &mut Painting<<A as Art>::Painted>,
    ) -> Vec<KeptCells<C>> {
        self.paint_over(art, map, painting)
    }
}

impl TileArt {
    #[doc(hidden)]
    pub fn stroke(cell: &PieceCell<TileContent>) -> Option<PlacedTile> {
        Self::painted(cell)
    }
}

impl KitArt {
    #[doc(hidden)]
    pub fn stroke(cell: &PieceCell<MeshContent>) -> Option<Block> {
        Self::painted(cell)
    }
}

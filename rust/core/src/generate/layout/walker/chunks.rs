//! Walks that go on from chunk to chunk.
//!
//! Each chunk starts one walk at a random place, in a frame that reaches into its neighbours. The floor
//! of a chunk is what its own walk and the eight around it have dug there.

use super::settings::WalkerLayout;
use super::walk::Walk;
use crate::base::grid::BitGrid;
use crate::base::random::{Stage, Stream, share_of};
use crate::generate::carving::Carving;
use crate::generate::frame::Frame;
use crate::generate::layout::cave::CaveLayout;
use crate::generate::seams::Site;
use crate::map::ChunkGrid;
use crate::{Cell, Rect, Size};

/// The margin around a chunk in which its chambers are measured.
const MARGIN: i32 = 8;

impl WalkerLayout {
    /// The inner rectangle of the frame is the chunk.
    pub(super) fn carve_site(&self, site: &Site) -> Carving {
        let allowed = site.field_space(MARGIN, self.frame.min_wall_thickness);
        let mut field = BitGrid::new(allowed.size());
        for offset in Rect::of(Cell::default()).grown(1).cells() {
            for rect in self.walk_of(site, offset) {
                field.fill(rect.moved(Cell::new(MARGIN, MARGIN)), true);
            }
        }
        let (frame, narrows_width) = (self.frame, self.narrows_width);
        let passage_radius = self.corridor_width / 2;
        let cave = CaveLayout { frame, narrows_width, passage_radius, ..CaveLayout::default() };
        cave.carve_field(site, &field.and(&allowed), MARGIN)
    }

    /// What the walk of the chunk at that `offset` digs, in the cells of `site`.
    fn walk_of(&self, site: &Site, offset: Cell) -> Vec<Rect> {
        let (grid, stride, Size { width, height }) =
            (ChunkGrid(site.size), self.stride(), site.size);
        let seed = site.noise.below(u64::MAX, grid.corner(offset));
        let mut rng = Stream::new(seed as i64, 0, Stage::Layout, 0);
        // All walks use the same squares of the world, so that no wall between two is thinner.
        let world = grid.corner(site.place);
        let wanted = world + grid.corner(offset)
            - Cell::new(rng.between(0, width - stride), rng.between(0, height - stride));
        let corner =
            wanted - Cell::new(wanted.x.rem_euclid(stride), wanted.y.rem_euclid(stride)) - world;

        let border = self.frame.inner().x;
        let size = Size::new(2 * (width + border), 2 * (height + border));
        let layout = Self { frame: Frame { size, ..self.frame }, ..self.clone() };
        // Walks overlap, so each digs a little more than its share.
        let once = share_of(width * height, self.coverage);
        let twice = share_of(once, self.coverage);
        let cells = once + twice / 2 + share_of(twice, self.coverage) / 3;
        let count = ((cells / (stride * stride)) as usize).clamp(1, layout.squares().area());
        let mut walk = Walk::new(&layout, count, rng);
        walk.dig_until(count);
        let rows = walk.ground.dug.runs().into_iter();
        rows.map(|run| {
            Rect::at(corner + run.first() * stride, Size::new(run.width() as i32 * stride, stride))
        })
        .collect()
    }
}

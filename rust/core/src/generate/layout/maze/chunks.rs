//! A maze that goes on from chunk to chunk.

use super::perfect;
use super::settings::MazeLayout;
use crate::base::pausing;
use crate::base::random::Stage;
use crate::generate::carving::Carving;
use crate::generate::job::Job;
use crate::generate::layout::lattice::{Groups, Lattice, Links, ONWARD};
use crate::generate::seams::{LatticeSeam, Site};
use crate::{Cell, Rect, Result, Size};

/// Most algorithms leave long corridors along the edge of a maze. So this many nodes are cut off.
const CUT_NODES: i32 = 2;

impl MazeLayout {
    pub(super) fn lattice_seam(&self) -> LatticeSeam {
        LatticeSeam {
            node_size: Size::square(self.corridor_width),
            wall: self.wall_thickness.max(self.frame.min_wall_thickness),
            // A perfect maze links half of all pairs, and each link here keeps a corridor open.
            link_share: 0.42 - 0.36 * self.sparseness,
            room_size: None,
        }
    }

    pub(super) fn carve_site(
        &self,
        lattice: &Lattice,
        site: &Site,
        job: &mut Job,
    ) -> Result<Carving> {
        let rng = &mut job.branch(Stage::Layout, 0);
        let nodes = Rect::at(Cell::new(CUT_NODES, CUT_NODES), lattice.count);
        let whole = perfect::maze(self.algorithm, nodes.grown(CUT_NODES).size(), rng, job)?;
        let mut links = Links::from_fn(lattice.count, |node| {
            let node = node + nodes.top_left();
            whole[node].iter().filter(|&way| nodes.contains(node.step(way))).collect()
        });
        let mut pairs: Vec<_> =
            links.bounds().cells().flat_map(|it| ONWARD.map(|way| (it, way))).collect();
        pairs.retain(|&(node, way)| links.bounds().contains(node.step(way)));
        rng.shuffle(&mut pairs);
        let mut groups = Groups::of(&links);
        for (node, way) in pairs {
            if groups.are_apart(node, node.step(way)) {
                groups.link_run(&mut links, node, way, 1);
            }
        }
        let seam = self.lattice_seam();
        let exits =
            site.openings.iter().map(|it| (seam.node_near(site.size, it.rect.center()), it.side));
        pausing::finish(self.carve_links(lattice, links, &exits.collect::<Vec<_>>(), job))
    }
}

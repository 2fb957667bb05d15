//! Steers the choice of tiles, so that the map has as much of each as the example.
//!
//! Patterns alone say only what may be next to what. A map that follows nothing else drifts toward
//! narrow, busy shapes, and one tile can crowd out the others.

use super::tiles::{MAX_TILES, Tiles, index_of};
use crate::base::grid::{BitGrid, Grid};

/// Factors are whole multiples of 1 / `ONE`.
const ONE: u64 = 256;

#[derive(Default)]
struct Counts {
    cells: u64,
    tiles: [u64; MAX_TILES],
    /// Pairs of neighbours with different tiles. Fewer of them mean larger shapes.
    edges: u64,
}

pub struct Balance {
    drawn: Counts,
    /// Of the latest cells of the map.
    placed: Counts,
}

impl Balance {
    pub fn of(example: &Grid<Tiles>) -> Self {
        let edges = [BitGrid::changes_in_rows, BitGrid::changes_in_columns];
        let edges = edges.iter().map(|changes| changes(example).count() as u64).sum();
        let mut drawn = Counts { cells: example.size().area() as u64, edges, ..Counts::default() };
        example.values().iter().for_each(|&tile| drawn.tiles[index_of(tile)] += 1);
        Self { drawn, placed: Counts::default() }
    }

    /// Notes a new cell, which differs from that many of its decided neighbours.
    pub fn add(&mut self, tile: Tiles, edges: u32) {
        self.placed.cells += 1;
        self.placed.tiles[index_of(tile)] += 1;
        self.placed.edges += u64::from(edges);
    }

    /// Makes the cells so far count half.
    pub fn fade(&mut self) {
        let Counts { cells, tiles, edges } = &mut self.placed;
        tiles.iter_mut().chain([cells, edges]).for_each(|count| *count /= 2);
    }

    /// `weight`, raised if such a cell is what the map lacks and lowered if not. It is at least 1.
    pub fn adjusted(&self, weight: u32, tile: Tiles, edges: u32) -> u64 {
        let Self { drawn, placed } = self;
        // With `slack`, the first few cells change little.
        let lack = |in_example: u64, on_map: u64, slack: u64| {
            let due = in_example * placed.cells + slack * drawn.cells;
            ONE * due / ((on_map + slack) * drawn.cells)
        };
        let of_tile = lack(drawn.tiles[index_of(tile)], placed.tiles[index_of(tile)], 8);
        let of_tile = of_tile.clamp(ONE / 2, 2 * ONE).pow(3) / ONE.pow(2);
        let of_edge = lack(drawn.edges, placed.edges, 16);
        let of_edge = of_edge.clamp(5 * ONE / 8, 8 * ONE / 5).pow(4) / ONE.pow(3);
        (0..edges).fold(u64::from(weight) * of_tile, |weight, _| weight * of_edge / ONE).max(1)
    }
}

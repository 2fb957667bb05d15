//! Replaces a level's cells a few at a time.
//!
//! The engine rebuilds a whole quadrant or octant when one of its cells changes, and that costs
//! more than the writing. So each step takes one square that is aligned with them.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use dungeon_core::tiling::Painting;
use dungeon_core::{Result, refuse};

use super::{Easel, Medium, Stroke};

/// The side of a square: a TileMapLayer's default quadrant, and two of a GridMap's octants.
const SQUARE: i32 = 16;
/// How many old cells one step sorts into squares.
const CELLS_PER_SORT: usize = 8192;

/// A cell of a layer: X and Y of the map's plane, then the level.
pub type Place = [i16; 3];

/// One step. A number is the index of a layer.
enum Chore<S> {
    /// Lists the cells that a layer has.
    Survey(usize),
    Sort(usize, Vec<Place>, BTreeMap<[i16; 2], Vec<Place>>),
    Erase(usize, Vec<Place>),
    /// Makes the layers and gives them their libraries.
    Prepare,
    /// Divides a row of squares.
    Band(usize, Range<usize>),
    Paint(usize, Vec<S>),
}

pub struct Repaint<M: Medium> {
    painting: Painting<Stroke<M>>,
    chores: VecDeque<Chore<Stroke<M>>>,
    painted: usize,
}

impl<M: Medium> Repaint<M> {
    pub fn new(painting: Painting<Stroke<M>>) -> Self {
        let chores = (0..3).map(Chore::Survey).chain([Chore::Prepare]).collect();
        Self { painting, chores, painted: 0 }
    }

    pub fn is_done(&self) -> bool {
        self.chores.is_empty()
    }

    /// The share of the new cells that are written.
    pub fn progress(&self) -> f32 {
        self.painted as f32
            / self.painting.layers().iter().map(|layer| layer.len()).sum::<usize>().max(1) as f32
    }

    /// Does a little. Fails only if a target was freed meanwhile.
    pub fn step(&mut self, easel: &Easel<M>) -> Result<()> {
        if !easel.targets.are_alive() {
            refuse!(
                "A target was freed while it was being painted. Call cancel() and clear() before you free one."
            );
        }
        let layer = |index| easel.targets.layer(index);
        match self.chores.pop_front() {
            Some(Chore::Survey(index)) => {
                let places = layer(index).map(|layer| M::places(&layer)).unwrap_or_default();
                self.chores.push_front(Chore::Sort(index, places, BTreeMap::new()));
            }
            Some(Chore::Sort(index, places, squares)) => self.sort(index, places, squares),
            Some(Chore::Erase(index, places)) => {
                layer(index).iter_mut().for_each(|layer| M::erase(layer, &places))
            }
            Some(Chore::Prepare) => {
                for (index, mut layer) in easel.prepare(&self.painting).into_iter().enumerate() {
                    // The game may have added cells since the survey.
                    layer.iter_mut().for_each(|layer| M::replace(layer, &[]));
                    self.chores
                        .push_back(Chore::Band(index, 0..self.painting.layers()[index].len()));
                }
            }
            Some(Chore::Band(index, rest)) => self.divide(index, rest),
            Some(Chore::Paint(index, strokes)) => {
                layer(index).iter_mut().for_each(|layer| M::add(layer, &strokes));
                self.painted += strokes.len();
            }
            None => {}
        }
        Ok(())
    }

    fn sort(
        &mut self,
        index: usize,
        mut places: Vec<Place>,
        mut squares: BTreeMap<[i16; 2], Vec<Place>>,
    ) {
        let square = |&[x, y, _]: &Place| [y, x].map(|at| at.div_euclid(SQUARE as i16));
        let batch = places.split_off(places.len().saturating_sub(CELLS_PER_SORT));
        for run in batch.chunk_by(|a, b| square(a) == square(b)) {
            squares.entry(square(&run[0])).or_default().extend(run);
        }
        if places.is_empty() {
            squares
                .into_values()
                .rev()
                .for_each(|places| self.chores.push_front(Chore::Erase(index, places)));
        } else {
            self.chores.push_front(Chore::Sort(index, places, squares));
        }
    }

    /// Turns the first row of squares of those strokes, which are in reading order, into chores.
    fn divide(&mut self, index: usize, rest: Range<usize>) {
        let strokes = &self.painting.layers()[index][rest.clone()];
        let Some(first) = strokes.first() else { return };
        let band = M::cell_of(first).y / SQUARE;
        let length = strokes.partition_point(|stroke| M::cell_of(stroke).y / SQUARE == band);
        let column = |stroke: &Stroke<M>| M::cell_of(stroke).x / SQUARE;
        let mut band = strokes[..length].to_vec();
        band.sort_by_key(column);
        self.chores.push_front(Chore::Band(index, rest.start + length..rest.end));
        for square in band.chunk_by(|a, b| column(a) == column(b)).rev() {
            self.chores.push_front(Chore::Paint(index, square.to_vec()));
        }
    }
}

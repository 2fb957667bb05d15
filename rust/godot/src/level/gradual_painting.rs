//! Replaces a level's cells a few at a time.
//!
//! The engine rebuilds a whole quadrant or octant when one of its cells changes, and that costs
//! more than the writing. So each step takes one square that is aligned with the quadrants.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};

use super::painter::Painter;
use crate::backend::{PaintBackend, Painted, Place, SurfaceArtBackend};

/// The side of a square: a TileMapLayer's default quadrant, and two of a GridMap's octants.
const SQUARE: i32 = 16;
/// How many old cells one step sorts into squares.
const CELLS_PER_SORT: usize = 8192;

/// Old cells by the row and column of their square.
type Squares = BTreeMap<[i16; 2], Vec<Place>>;

/// `layer` is an index into the painter's layers.
enum Step<P> {
    ListOldCells {
        layer: usize,
    },
    SortOldCells {
        layer: usize,
        unsorted: Vec<Place>,
        squares: Squares,
    },
    Erase {
        layer: usize,
        places: Vec<Place>,
    },
    /// Makes the nodes and gives them their libraries.
    Prepare,
    /// Divides the row of squares that begins at this index of the layer's cells.
    DivideRow {
        layer: usize,
        first: usize,
    },
    Write {
        layer: usize,
        cells: Vec<P>,
    },
}

pub struct GradualPainting<B: PaintBackend> {
    steps: RefCell<VecDeque<Step<Painted<B>>>>,
    written: Cell<usize>,
}

impl<B: SurfaceArtBackend> GradualPainting<B> {
    pub fn new(painter: &Painter<B>) -> Self {
        let erase = (0..painter.layers.len()).map(|layer| Step::ListOldCells { layer });
        Self { steps: RefCell::new(erase.chain([Step::Prepare]).collect()), written: Cell::new(0) }
    }

    /// The share of the new cells that are written.
    pub fn progress(&self, painter: &Painter<B>) -> f32 {
        let count: usize = painter.layers.iter().map(|it| it.cells.borrow().count()).sum();
        self.written.get() as f32 / count.max(1) as f32
    }

    /// Takes one step, and returns whether it was the last. The painter's targets must be alive.
    pub fn step(&self, painter: &Painter<B>) -> bool {
        let Some(step) = self.steps.borrow_mut().pop_front() else { return true };
        let node = |layer: usize| painter.targets.layer(painter.layers[layer].target);
        let follow_ups = match step {
            Step::ListOldCells { layer } => {
                let unsorted = node(layer).map(|node| B::places(&node)).unwrap_or_default();
                vec![Step::SortOldCells { layer, unsorted, squares: Squares::new() }]
            }
            Step::SortOldCells { layer, unsorted, squares } => sort(layer, unsorted, squares),
            Step::Erase { layer, places } => {
                node(layer).iter_mut().for_each(|node| B::erase(node, &places));
                Vec::new()
            }
            Step::Prepare => prepare(painter),
            Step::DivideRow { layer, first } => {
                divide_row::<B>(layer, first, &painter.layers[layer].cells.borrow().all())
            }
            Step::Write { layer, cells } => {
                node(layer).iter_mut().for_each(|node| B::add(node, &cells));
                self.written.set(self.written.get() + cells.len());
                Vec::new()
            }
        };
        let mut steps = self.steps.borrow_mut();
        follow_ups.into_iter().rev().for_each(|step| steps.push_front(step));
        steps.is_empty()
    }
}

fn sort<P>(layer: usize, mut unsorted: Vec<Place>, mut squares: Squares) -> Vec<Step<P>> {
    let square = |&[x, y, _]: &Place| [y, x].map(|at| at.div_euclid(SQUARE as i16));
    let batch = unsorted.split_off(unsorted.len().saturating_sub(CELLS_PER_SORT));
    for run in batch.chunk_by(|a, b| square(a) == square(b)) {
        squares.entry(square(&run[0])).or_default().extend(run);
    }
    if !unsorted.is_empty() {
        return vec![Step::SortOldCells { layer, unsorted, squares }];
    }
    squares.into_values().map(|places| Step::Erase { layer, places }).collect()
}

fn prepare<B: SurfaceArtBackend>(painter: &Painter<B>) -> Vec<Step<Painted<B>>> {
    painter.targets.clear_unused();
    for layer in &painter.layers {
        // The game may have added cells since the old ones were listed.
        painter.prepare(layer).iter_mut().for_each(|node| B::replace(node, &[]));
    }
    (0..painter.layers.len()).map(|layer| Step::DivideRow { layer, first: 0 }).collect()
}

fn divide_row<B: PaintBackend>(
    layer: usize,
    first: usize,
    cells: &[Painted<B>],
) -> Vec<Step<Painted<B>>> {
    let Some(row) = cells.get(first).map(|cell| B::cell_of(cell).y / SQUARE) else { return vec![] };
    let end = cells.partition_point(|cell| B::cell_of(cell).y / SQUARE <= row);
    let column = |cell: &Painted<B>| B::cell_of(cell).x / SQUARE;
    let mut in_row = cells[first..end].to_vec();
    in_row.sort_by_key(column);
    let squares = in_row.chunk_by(|a, b| column(a) == column(b));
    let writes = squares.map(|square| Step::Write { layer, cells: square.to_vec() });
    writes.chain([Step::DivideRow { layer, first: end }]).collect()
}

//! The windows that occur in an example, and which of them fit a window that is partly decided.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::settings::ExampleLayout;
use super::tiles::{Example, MAX_TILES, ROCK, each, index_of};
use super::window::{Window, places};
use crate::{Rect, Result, refuse};

/// The most different patterns of an example, with the turned and mirrored ones.
const MAX_PATTERNS: usize = 4096;
/// The most answers that are kept at one time.
const MAX_KNOWN: usize = 100_000;

/// The patterns that fit a window.
#[derive(Clone, Copy, Default)]
pub struct Fit {
    /// The tiles that they have in each cell.
    pub window: Window,
    /// How often they occur in the example. It is 0 if none fits.
    pub weight: u32,
}

pub struct Patterns {
    pub side: i32,
    list: Vec<Fit>,
    /// For each 64 patterns, each cell of a window and each tile: the patterns with that tile there.
    having: Vec<[[u64; MAX_TILES]; 16]>,
    /// The same few questions come again and again, all over the map.
    known: FxHashMap<Window, Fit>,
}

impl Patterns {
    /// Rock surrounds the example, as it does every map. So solid rock is always a pattern.
    pub fn learn(example: &Example, layout: &ExampleLayout) -> Result<Self> {
        let (side, bounds) = (layout.pattern_size, example.cells.bounds());
        let solid = Window::from_fn(side, |_| ROCK);
        let mut drawn = FxHashMap::from_iter([(solid, 1)]);
        let corners =
            Rect::new(1 - side, 1 - side, bounds.width + side - 1, bounds.height + side - 1);
        for corner in corners.cells() {
            let window = Window::at(&example.cells, corner, side);
            if window != solid || bounds.encloses(Rect::new(corner.x, corner.y, side, side)) {
                *drawn.entry(window).or_default() += 1;
                check_count(drawn.len(), layout)?;
            }
        }
        let mut weights = BTreeMap::new();
        for (window, count) in drawn {
            window
                .orientations(side, layout)
                .for_each(|it| *weights.entry(it).or_default() += count);
        }
        check_count(weights.len(), layout)?;

        let list: Vec<_> =
            weights.into_iter().map(|(window, weight)| Fit { window, weight }).collect();
        let mut having = vec![[[0; MAX_TILES]; 16]; list.len().div_ceil(64)];
        for (number, pattern) in list.iter().enumerate() {
            for (sets, place) in having[number / 64].iter_mut().zip(places(side)) {
                sets[index_of(pattern.window.get(place))] |= 1 << (number % 64);
            }
        }
        Ok(Self { side, list, having, known: FxHashMap::default() })
    }

    #[inline]
    pub fn fit(&mut self, window: Window) -> Fit {
        match self.known.get(&window) {
            Some(&fit) => fit,
            None => self.search(window),
        }
    }

    #[cold]
    fn search(&mut self, window: Window) -> Fit {
        let (mut cells, mut fit) = ([0; 16], Fit::default());
        cells.iter_mut().zip(places(self.side)).for_each(|(it, place)| *it = window.get(place));
        for (having, patterns) in self.having.iter().zip(self.list.chunks(64)) {
            let mut word = u64::MAX;
            for (sets, &tiles) in having.iter().zip(&cells[..self.side.pow(2) as usize]) {
                word &= each(tiles).fold(0, |any, tile| any | sets[index_of(tile)]);
                if word == 0 {
                    break;
                }
            }
            while word != 0 {
                let pattern = &patterns[word.trailing_zeros() as usize];
                fit.window.0.iter_mut().zip(pattern.window.0).for_each(|(all, row)| *all |= row);
                fit.weight += pattern.weight;
                word &= word - 1;
            }
        }
        if self.known.len() == MAX_KNOWN {
            self.known.clear();
        }
        self.known.insert(window, fit);
        fit
    }
}

fn check_count(count: usize, layout: &ExampleLayout) -> Result<()> {
    if count > MAX_PATTERNS {
        let side = layout.pattern_size;
        let or_lower = if side > 2 { ", or lower pattern_size" } else { "" };
        let turns = layout.can_rotate || layout.can_mirror;
        let or_turn_off = if turns { ", or turn off can_rotate and can_mirror" } else { "" };
        refuse!(
            "text has more than {MAX_PATTERNS} different patterns of pattern_size {side}. \
             Draw a smaller or more regular example{or_lower}{or_turn_off}."
        );
    }
    Ok(())
}

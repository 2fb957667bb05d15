//! Walks the grid from the top left and draws a type of room, a set of exits, for each slot.

use crate::Direction::{self, Down, Right};
use crate::base::random::Stream;
use crate::generate::job::Job;
use crate::generate::layout::lattice::Links;
use crate::map::Exits;
use crate::{Cell, Result, Size};

/// The exits above and to the left are already decided, so a slot chooses only among these exits.
const CHOICES: [&[Direction]; 4] = [&[], &[Right], &[Down], &[Right, Down]];

/// The exits of every slot. At least two slots hold rooms.
pub fn draw(slots: Size, weights: [f64; 5], rng: &mut Stream, job: &mut Job) -> Result<Links> {
    let mut links = Links::new(slots, Exits::NONE);
    for y in 0..slots.height {
        for slot in (0..slots.width).map(|x| Cell::new(x, y)) {
            for &way in choose(&links, slot, weights, rng) {
                links.link(slot, way);
            }
        }
        job.progress(0.2 * y as f32 / slots.height as f32)?;
    }
    if links.values().iter().all(|exits| exits.is_empty()) {
        let middle = Cell::new((slots.width - 1) / 2, (slots.height - 1) / 2);
        links.link(middle, if slots.width > 1 { Right } else { Down });
    }
    Ok(links)
}

/// The exits to add to `slot`: none if no type that fits has any weight.
fn choose(links: &Links, slot: Cell, weights: [f64; 5], rng: &mut Stream) -> &'static [Direction] {
    let weights = CHOICES.map(|ways| {
        let stays_on_map = ways.iter().all(|&way| links.bounds().contains(slot.step(way)));
        if stays_on_map { weights[links[slot].count() + ways.len()] } else { 0.0 }
    });
    CHOICES[rng.weighted(weights.into_iter()).unwrap_or(0)]
}

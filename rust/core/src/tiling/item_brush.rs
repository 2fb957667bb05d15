//! The meshes for one kind of cell, and the turns that make one fit.

use super::block::Block;
use super::sides::{Sides, turns_to_fit};
use super::variants::Variants;
use crate::base::random::Noise;
use crate::{Cell, Direction};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ItemBrush {
    pub items: Variants<u16>,
    /// Added to every turn, for meshes that face another way.
    pub quarter_turns: u8,
}

impl ItemBrush {
    pub fn item_ids(&self) -> impl Iterator<Item = u16> {
        self.items.choices()
    }

    pub(super) fn block(&self, cell: Cell, level: u8, turns: u8, noise: Noise) -> Block {
        let quarter_turns = (turns + self.quarter_turns) % 4;
        Block { cell, level, item: self.items.pick(noise, cell), quarter_turns, edge: None }
    }
}

/// A brush and the turns that make it fit.
pub type Fit<'a> = (&'a ItemBrush, u8);

/// A slot of a kit: the sides of its unturned mesh, its name, and its brush.
pub type Slot<'a> = (Sides, &'static str, &'a Option<ItemBrush>);

/// The slot whose mesh can be turned to have `sides`, and the number of turns needed.
pub fn slot_for<'a>(slots: &[Slot<'a>], sides: Sides) -> Option<(Slot<'a>, u8)> {
    slots.iter().find_map(|&slot| Some((slot, turns_to_fit(slot.0, sides)?)))
}

/// The turns that point a mesh's +Z along `facing`.
pub fn turns_to_face(facing: Direction) -> u8 {
    (Direction::Down as u8 + 4 - facing as u8) % 4
}

//! The marked spots that stayed empty while their kind was placed elsewhere.

use super::cell_kind::CellKind;
use super::dungeon::Map;
use super::spawn::{SpawnKind, Spot};
use crate::Rect;
use crate::base::grid::BitGrid;

impl Map {
    /// The marked spots that no spawn covers, of the kinds that the map has spawns of.
    pub fn passed_over_spots(&self) -> Vec<Spot> {
        let mut covered = BitGrid::new(self.size());
        let mut is_placed = [false; SpawnKind::ALL.len()];
        for spawn in &self.spawns {
            covered.fill(spawn.rect, true);
            is_placed.get_mut(spawn.kind as usize).into_iter().for_each(|it| *it = true);
        }
        let spots = self.plan.spots.iter().copied();
        spots.filter(|spot| is_placed[spot.kind as usize] && !covered.get(spot.cell)).collect()
    }

    /// A message for the exit and one for treasure, if it stands on an unmarked cell although a
    /// piece has an empty spot for it. The settings allow that, so the messages are for the editor.
    pub fn passed_over_spot_warnings(&self) -> Vec<String> {
        let empty = self.passed_over_spots();
        let warning = |(kind, name, rule): (SpawnKind, &str, &str)| {
            let mut marked = BitGrid::new(self.size());
            let spots = self.plan.spots.iter().filter(|spot| spot.kind == kind);
            spots.for_each(|spot| marked.fill(Rect::of(spot.cell), true));
            self.spawns.iter().find(|spawn| spawn.kind == kind && !marked.get(spawn.cell()))?;
            let is_usable =
                |spot: &&Spot| spot.kind == kind && self.cell(spot.cell) != CellKind::Door;
            let cell = empty.iter().find(is_usable)?.cell;
            let piece = self.piece_of(self.areas.at(cell)?)?;
            Some(format!(
                "DungeonConnectorLayout: the {name} of piece \"{}\" at {} stays empty, because \
                 {rule}, marked or not. Turn on prefer_marked_spots to use marked spots first.",
                piece.id,
                self.describe_cell(cell)
            ))
        };
        [
            (SpawnKind::Exit, "exit spot (>)", "the exit goes far from the start"),
            (SpawnKind::Treasure, "treasure spot ($)", "treasure goes to the highest scores"),
        ]
        .into_iter()
        .filter_map(warning)
        .collect()
    }
}

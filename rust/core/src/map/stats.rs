//! Counts and lengths that describe a map.

use super::area::AreaKind;
use super::dungeon::Map;
use super::spawn::SpawnKind;
use crate::Cell;
use crate::base::grid::{BitGrid, RegionIndex};

/// One number about a map. The help of `DungeonMap.get_stats` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stat {
    Rooms,
    Corridors,
    DeadEnds,
    Doors,
    Loops,
    WalkableCells,
    MainPathLength,
    Enemies,
    Treasure,
    Items,
    Gates,
    Locks,
    Props,
}

impl Stat {
    pub const ALL: [Self; 13] = [
        Self::Rooms,
        Self::Corridors,
        Self::DeadEnds,
        Self::Doors,
        Self::Loops,
        Self::WalkableCells,
        Self::MainPathLength,
        Self::Enemies,
        Self::Treasure,
        Self::Items,
        Self::Gates,
        Self::Locks,
        Self::Props,
    ];

    /// The name that users see.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rooms => "rooms",
            Self::Corridors => "corridors",
            Self::DeadEnds => "dead_ends",
            Self::Doors => "doors",
            Self::Loops => "loops",
            Self::WalkableCells => "walkable_cells",
            Self::MainPathLength => "main_path_length",
            Self::Enemies => "enemies",
            Self::Treasure => "treasure",
            Self::Items => "items",
            Self::Gates => "gates",
            Self::Locks => "locks",
            Self::Props => "props",
        }
    }
}

impl Map {
    /// Measures one number on demand, so that a seed search measures only the numbers in its query.
    pub fn stat(&self, stat: Stat) -> i32 {
        let areas = |kind| self.areas.of_kind(kind).count();
        let spawns = |kind| self.spawns.iter().filter(|spawn| spawn.kind == kind).count();
        let count = match stat {
            Stat::Rooms => areas(AreaKind::Room),
            Stat::Corridors => areas(AreaKind::Corridor),
            Stat::DeadEnds => areas(AreaKind::DeadEnd),
            Stat::Doors => self.doors.len(),
            Stat::Loops => {
                self.loop_count()
                    + self.stack().map_or(0, |it| it.stairs.len() + 1 - it.storey_count)
            }
            Stat::WalkableCells => self.areas.list.iter().map(|it| it.cell_count as usize).sum(),
            Stat::MainPathLength => self.main_path().len().saturating_sub(1),
            Stat::Enemies => self.spawns.iter().filter(|spawn| spawn.kind.is_enemy()).count(),
            Stat::Treasure => spawns(SpawnKind::Treasure),
            Stat::Items => spawns(SpawnKind::Item),
            Stat::Gates => spawns(SpawnKind::Gate),
            Stat::Locks => spawns(SpawnKind::Lock),
            Stat::Props => spawns(SpawnKind::Prop),
        };
        count as i32
    }

    /// Counts the masses of rock that can be walked around, except pillars inside one room.
    fn loop_count(&self) -> usize {
        // Nobody can walk between two corners, so rock that touches diagonally is one mass.
        let rock = BitGrid::of(&self.cells, |kind| !kind.is_walkable());
        let masses = RegionIndex::by_corners(&rock);

        let mut rooms = vec![None; masses.count];
        let mut is_loop = vec![false; masses.count];
        let runs = rock.runs().into_iter().zip(masses.labels.iter().map(|&mass| mass as usize));
        // The first mass is the border.
        for (run, mass) in runs.filter(|&(_, mass)| mass > 0) {
            let mut around = run.rect().cells().flat_map(Cell::neighbors);
            let is_another_place = |cell| {
                self.areas.at(cell).is_some_and(|id| {
                    self.areas[id].kind != AreaKind::Room || *rooms[mass].get_or_insert(id) != id
                })
            };
            is_loop[mass] = is_loop[mass] || around.any(is_another_place);
        }
        is_loop.into_iter().filter(|&is_loop| is_loop).count()
    }
}

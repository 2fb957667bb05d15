//! The doorways that a lock could close, from the best to the worst.

use super::cuts::Cuts;
use super::doorways::{self, Doorway};
use super::floor::Floor;
use crate::Rect;
use crate::base::grid::BitGrid;
use crate::base::random::Stream;
use crate::map::{AreaKind, SpawnKind};

const KIND: SpawnKind = SpawnKind::Lock;

/// A wider lock is a last resort.
const MAX_PREFERRED_WIDTH: i32 = 4;

/// It matters most that a lock guards something, and then that it is in a door.
const GROUPS: [Group; 4] = [
    Group { guards: true, is_narrow: false },
    Group { guards: true, is_narrow: true },
    Group { guards: false, is_narrow: false },
    Group { guards: false, is_narrow: true },
];

#[derive(Clone, Copy)]
struct Group {
    guards: bool,
    is_narrow: bool,
}

/// What lies behind a lock. Earlier variants are preferred.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LockPriority {
    /// Two such locks have a whole room between them for the next key.
    RoomBeforeExit,
    Loot,
    CorridorBeforeExit,
    Nothing,
}

struct Site {
    doorway: Doorway,
    /// Within a group, the lowest tier is the best: an early [`LockPriority`], and not too wide.
    tier: (LockPriority, bool),
}

pub struct Sites<'a> {
    floor: &'a Floor<'a>,
    cuts: Cuts<'a>,
    to_exit: &'a BitGrid,
    to_loot: BitGrid,
    left_out: BitGrid,
    /// The first of [`GROUPS`]. Most maps never need the later ones, which are far larger.
    groups: Vec<Vec<Site>>,
}

impl<'a> Sites<'a> {
    pub fn new(floor: &'a Floor<'a>, to_exit: &'a BitGrid) -> Self {
        let (cuts, to_loot) = (Cuts::of(floor.map), floor.routes(SpawnKind::is_pickup));
        let left_out = BitGrid::new(floor.map.size());
        Self { floor, cuts, to_exit, to_loot, left_out, groups: Vec::new() }
    }

    /// Up to `count` doorways that do not touch. The best tiers come first, and the choices within a
    /// tier are spread over its distances.
    pub fn choose(&mut self, count: usize, rng: &mut Stream) -> Vec<Doorway> {
        let (mut locks, mut locked) = (Vec::new(), BitGrid::new(self.floor.map.size()));
        for (index, group) in GROUPS.into_iter().enumerate() {
            if locks.len() == count {
                break;
            }
            if index == self.groups.len() {
                self.groups.push(self.find(group));
            }
            for tier in self.groups[index].chunk_by(|a, b| a.tier == b.tier) {
                let shares = (count - locks.len()).min(tier.len());
                let bound = |it: usize| (it as u64 * tier.len() as u64 / shares as u64) as usize;
                let spread = (0..shares).filter_map(|it| rng.pick(&tier[bound(it)..bound(it + 1)]));
                for Site { doorway, .. } in spread.chain(tier) {
                    if locks.len() < count && doorway.keeps_clear_of(&locked, 1) {
                        locked.fill(doorway.rect, true);
                        locks.push(*doorway);
                    }
                }
            }
        }
        locks
    }

    /// Drops the doorways that have one of `cells`.
    pub fn leave_out(&mut self, cells: &BitGrid) {
        self.left_out = cells.clone().or(&self.left_out);
        for sites in &mut self.groups {
            sites.retain(|site| !cells.any_in(site.doorway.rect));
        }
    }

    /// The sites of `group`, by tier and then by distance.
    fn find(&self, group: Group) -> Vec<Site> {
        let floor = self.floor;
        let belongs = |rect: Rect| {
            group.guards == (self.to_exit.any_in(rect) || self.to_loot.any_in(rect))
                && !self.left_out.any_in(rect)
        };
        let mut doorways = match group.is_narrow {
            true => doorways::narrows_where(floor, KIND, belongs),
            false => doorways::doors(floor, KIND),
        };
        doorways.retain(|it| {
            belongs(it.rect) && self.cuts.parts_the_map(it) && it.is_vacant(floor, KIND)
        });
        let site = |doorway: Doorway| Site {
            doorway,
            tier: (self.priority(&doorway), doorway.width() > MAX_PREFERRED_WIDTH),
        };
        let mut sites: Vec<_> = doorways.into_iter().map(site).collect();
        sites.sort_by_cached_key(|site| (site.tier, site.doorway.distance(floor)));
        sites
    }

    fn priority(&self, doorway: &Doorway) -> LockPriority {
        let areas = self.floor.map.areas();
        let beyond = areas.id_of_walkable(doorway.beyond(self.floor.map));
        let opens_on_room =
            areas[beyond].kind == AreaKind::Room && beyond != self.floor.start_area();
        match (self.to_exit.any_in(doorway.rect), opens_on_room) {
            (true, true) => LockPriority::RoomBeforeExit,
            (true, false) => LockPriority::CorridorBeforeExit,
            _ if self.to_loot.any_in(doorway.rect) => LockPriority::Loot,
            _ => LockPriority::Nothing,
        }
    }
}

//! The settings of a world, and which of them serve each chunk.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::base::check;
use crate::generate::layout::bsp::BspLayout;
use crate::generate::pipeline::Request;
use crate::generate::role::Location;
use crate::generate::run::{self, Floor, Parts};
use crate::generate::seams::{AUTOMATIC_COUNT, MAX_OPENING_COUNT};
use crate::{Cell, Result, Size, Span, refuse};

/// How long a side of a chunk may be.
pub const CHUNK_SIDES: RangeInclusive<i32> = 16..=256;

/// The settings of `DungeonWorld2D` and `DungeonWorld3D`, whose help describes each.
#[derive(Clone, Debug)]
pub struct WorldSettings {
    /// The seed, the depth of chunk (0, 0), and the resources where no floor has its own.
    pub request: Request,
    pub floors: Vec<WorldFloor>,
    pub chunk_size: Size,
    pub opening_count: Span,
    /// With 0, every chunk has the same depth.
    pub chunks_per_depth: i32,
}

/// One of a world's `floors`.
#[derive(Clone, Debug)]
pub struct WorldFloor {
    pub floor: Floor,
    /// Only the resources that `floor` sets count.
    pub resources: Request,
}

impl Default for WorldSettings {
    fn default() -> Self {
        Self {
            request: Request::new(BspLayout::default(), 0),
            floors: Vec::new(),
            // The nodes of most mazes and room grids divide it evenly.
            chunk_size: Size::square(48),
            opening_count: AUTOMATIC_COUNT,
            chunks_per_depth: 2,
        }
    }
}

impl WorldSettings {
    /// The depth grows in square rings around chunk (0, 0).
    ///
    /// ```
    /// use dungeon_core::Cell;
    /// use dungeon_core::generate::world::WorldSettings;
    ///
    /// let settings = WorldSettings { chunks_per_depth: 2, ..WorldSettings::default() };
    /// assert_eq!([0, 1, 2, -5].map(|x| settings.depth_of(Cell::new(x, 1))), [1, 1, 2, 3]);
    /// ```
    pub fn depth_of(&self, chunk: Cell) -> i64 {
        let distance = i64::from(chunk.x).abs().max(i64::from(chunk.y).abs());
        let rings = distance.checked_div(self.chunks_per_depth.into()).unwrap_or(0);
        self.request.depth.saturating_add(rings)
    }

    /// For each resource, the floor that supplies it at `depth`.
    pub(super) fn choose(&self, depth: i64) -> Result<Parts<Option<usize>>> {
        let floors: Vec<_> = self.floors.iter().map(|it| it.floor).collect();
        run::choose(&floors, self.request.seed, depth)
    }

    /// Choices of floors that together use every resource that any chunk can get, each with a depth.
    /// The first is that of chunk (0, 0).
    pub(super) fn samples(&self) -> Result<Vec<(i64, Parts<Option<usize>>)>> {
        let first = self.request.depth;
        let edges = self
            .floors
            .iter()
            .flat_map(|it| [it.floor.min_depth, it.floor.max_depth.saturating_add(1)]);
        let later = edges.filter(|&depth| depth > first && self.chunks_per_depth > 0);
        let mut samples: Vec<(i64, Parts<_>)> = Vec::new();
        for depth in later.chain([first]).collect::<BTreeSet<_>>() {
            let drawn = self.choose(depth)?;
            let floors = self.floors.iter().map(|it| it.floor).enumerate();
            let rivals = floors.filter(|(_, it)| it.serves(depth) && it.weight > 0.0);
            for parts in [drawn]
                .into_iter()
                .chain(rivals.map(|(index, it)| with_floor(drawn, index, it.sets)))
            {
                if samples.iter().all(|it| it.1 != parts) {
                    samples.push((depth, parts));
                }
            }
        }
        Ok(samples)
    }

    pub(super) fn resources(&self, floor: Option<usize>) -> &Request {
        floor.map_or(&self.request, |index| &self.floors[index].resources)
    }

    pub(super) fn check(&self) -> Result<()> {
        check::size("chunk_size", self.chunk_size, CHUNK_SIDES)?;
        check::within("chunks_per_depth", self.chunks_per_depth, 0..=1_000_000)?;
        if self.opening_count != AUTOMATIC_COUNT {
            check::span("opening_count", self.opening_count, 1..=MAX_OPENING_COUNT)?;
        }
        Ok(())
    }

    /// Refuses the resources that need an exit.
    pub(super) fn check_without_exit(&self, parts: Parts<Option<usize>>) -> Result<()> {
        for role in self.resources(parts.room_roles).roles.iter().filter(|it| it.max_count != 0) {
            if matches!(role.location, Location::Exit | Location::BeforeExit) {
                refuse!(
                    "{}: location is {}, but a world has no exit. Use LOCATION_LEAF, or remove the role.",
                    role.owner(),
                    role.location.name()
                );
            }
        }
        let population = self.resources(parts.population).population.as_ref();
        if population.is_some_and(|it| it.lock_exit && it.lock_count > 0) {
            refuse!("DungeonPopulation: lock_exit is on, but a world has no exit. Turn it off.");
        }
        Ok(())
    }
}

/// `parts`, with the floor at `index` for each resource that it `sets`.
fn with_floor(
    parts: Parts<Option<usize>>,
    index: usize,
    sets: Parts<bool>,
) -> Parts<Option<usize>> {
    let pick = |is_set: bool, other| is_set.then_some(index).or(other);
    Parts {
        layout: pick(sets.layout, parts.layout),
        population: pick(sets.population, parts.population),
        theme_2d: pick(sets.theme_2d, parts.theme_2d),
        theme_3d: pick(sets.theme_3d, parts.theme_3d),
        room_roles: pick(sets.room_roles, parts.room_roles),
        layout_modifiers: pick(sets.layout_modifiers, parts.layout_modifiers),
    }
}

//! From a world node's properties to the core's world.

use dungeon_core::base::check;
use dungeon_core::generate::run::Parts;
use dungeon_core::generate::world::{World, WorldFloor, WorldSettings};
use dungeon_core::tiling::MAX_PAINTED_CELLS;
use dungeon_core::{Result, Size, Span, refuse};
use godot::prelude::*;

use crate::backend::Backend;
use crate::generator::settings::{DepthSettings, Settings};
use crate::util::convert;

const MAX_LOAD_RADIUS: i32 = 16;

/// For each resource, the index of the floor that supplies it.
pub type Choice = Parts<Option<usize>>;

/// A copy of the properties that are read once for a world.
pub struct Properties<B: Backend> {
    pub settings: Settings,
    pub chunk_size: Size,
    pub opening_count: Span,
    pub chunks_per_depth: i64,
    pub theme: Option<Gd<B::Theme>>,
    /// The user's layer that the chunks' layers copy.
    pub model: Option<Gd<B::Layer>>,
    pub spawn_parent: Option<Gd<Node>>,
    /// `None` builds no navigation.
    pub agent_radius: Option<f64>,
    /// A preview leaves out the scripts that the editor does not run.
    pub is_preview: bool,
}

/// A copy of the properties that are read in every frame.
pub struct Following {
    pub follow: Option<Gd<Node>>,
    pub load_radius: i64,
    pub origin_shift_distance: i64,
    pub frame_budget_ms: f64,
}

impl<B: Backend> Properties<B> {
    /// The resources of `choice`.
    pub fn chosen(&self, choice: Choice) -> DepthSettings {
        let mut chosen = self.settings.of_floors(choice);
        if self.is_preview {
            chosen.skip_scripts_without_tool();
        }
        chosen
    }

    /// This may instantiate the scenes of pieces, so the caller must have nothing bound.
    pub fn world(&self, seed: i64) -> Result<World> {
        let request = |choice| self.chosen(choice).request(seed, self.settings.depth);
        let own = request(Choice::default())?;
        let floors = self.settings.core_floors().into_iter().enumerate().map(|(index, floor)| {
            let pick = |is_set: bool| is_set.then_some(index);
            let resources = request(Choice {
                layout: pick(floor.sets.layout),
                layout_modifiers: pick(floor.sets.layout_modifiers),
                population: pick(floor.sets.population),
                room_roles: pick(floor.sets.room_roles),
                ..Choice::default()
            });
            let resources = resources.map_err(|error| error.within(format!("floors[{index}]")))?;
            Ok(WorldFloor { floor, resources })
        });
        World::new(WorldSettings {
            request: own,
            floors: floors.collect::<Result<_>>()?,
            chunk_size: self.chunk_size,
            opening_count: self.opening_count,
            chunks_per_depth: convert::int("chunks_per_depth", self.chunks_per_depth)?,
        })
    }
}

impl Following {
    pub fn check(&self, chunk_size: Size) -> Result<()> {
        check::within("frame_budget_ms", self.frame_budget_ms, 0.0..=60_000.0)?;
        check::within("origin_shift_distance", self.origin_shift_distance, 0..=1_000_000)?;
        check::within("load_radius", self.load_radius, 1..=MAX_LOAD_RADIUS.into())?;
        let radius = self.radius(chunk_size);
        if i64::from(radius) != self.load_radius {
            refuse!(
                "load_radius is {}, which loads more than {MAX_PAINTED_CELLS} cells. Lower it to \
                 {radius}, or lower chunk_size.",
                self.load_radius
            );
        }
        Ok(())
    }

    /// `load_radius` within its limits, since a script may change it while the world runs.
    pub fn radius(&self, chunk_size: Size) -> i32 {
        let fits = |radius: &i32| {
            (radius * 2 + 1).pow(2) as usize * chunk_size.area() <= MAX_PAINTED_CELLS
        };
        (1..=self.load_radius.min(MAX_LOAD_RADIUS.into()).max(1) as i32).rfind(fits).unwrap_or(1)
    }
}

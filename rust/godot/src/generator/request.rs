//! Reads everything that a level needs from the generator, before anything is changed.
//!
//! Reading instantiates the scenes of pieces, whose scripts may use the generator and its
//! resources. So each setting is copied first, and nothing stays bound.

use dungeon_core::Result;
use dungeon_core::map::EditedMap;
use godot::prelude::*;

use super::settings::{DepthSettings, Settings};
use super::state::Generator;
use crate::backend::Backend;
use crate::level::{BuildRequest, MapSource, Output};

/// A request whose settings have been read.
pub struct LevelRequest<B: Backend> {
    /// The part that stays on the main thread. `None` for a generator that only makes maps.
    pub output: Option<Output<B>>,
    /// The part that any thread may run.
    pub build: BuildRequest<B>,
}

/// The request for a new map with that seed.
pub fn for_seed<G: Generator>(this: &Gd<G>, seed: i64) -> Result<LevelRequest<G::Backend>> {
    let settings = this.bind().settings();
    for_settings(this, &settings.at_depth(seed, settings.depth)?, seed, settings.depth)
}

/// As [`for_seed`], with resources that the caller has chosen.
pub fn for_settings<G: Generator>(
    this: &Gd<G>,
    chosen: &DepthSettings,
    seed: i64,
    depth: i64,
) -> Result<LevelRequest<G::Backend>> {
    let request = chosen.request(seed, depth)?;
    let stair_length = request.layout.as_stack().and_then(|stack| stack.stair_length());
    let output =
        read_output(this, chosen, None)?.map(|it| it.with_stairs(stair_length)).transpose()?;
    let source = MapSource::New(request);
    Ok(LevelRequest { build: BuildRequest::new(source, output.as_ref()), output })
}

/// The request for showing `map`.
pub fn for_map<G: Generator>(this: &Gd<G>, map: EditedMap) -> Result<LevelRequest<G::Backend>> {
    let output = read_output(this, &settings_for(this, &map)?, Some(&map))?;
    output.iter().try_for_each(|output| output.check(&map))?;
    Ok(LevelRequest { build: BuildRequest::new(MapSource::Made(map), output.as_ref()), output })
}

/// The request for a map whose cells, pieces and spawns are in the scene already.
pub fn for_baked<G: Generator>(this: &Gd<G>, map: EditedMap) -> Result<LevelRequest<G::Backend>> {
    let chosen = DepthSettings { population: None, ..settings_for(this, &map)? };
    let output = read_output(this, &chosen, Some(&map))?.map(Output::without_spawns);
    let build = BuildRequest::new(MapSource::Painted(map), output.as_ref());
    Ok(LevelRequest { build, output })
}

/// The resources that serve the depth of `map`.
pub fn settings_for(this: &Gd<impl Generator>, map: &EditedMap) -> Result<DepthSettings> {
    let settings: Settings = this.bind().settings();
    settings.at_depth(map.original().seed(), map.original().depth())
}

fn read_output<G: Generator>(
    this: &Gd<G>,
    chosen: &DepthSettings,
    map: Option<&EditedMap>,
) -> Result<Option<Output<G::Backend>>> {
    let Some(mut settings) = this.bind().output_settings()? else { return Ok(None) };
    settings.theme = G::Backend::pick_theme(&chosen.theme_2d, &chosen.theme_3d).or(settings.theme);
    let (population, surface_ids) = (chosen.population.as_ref(), chosen.surface_ids(map));
    let output =
        Output::read(settings, &chosen.pieces()?, population, &chosen.roles, &surface_ids)?;
    let stack = map.and_then(|map| map.original().stack());
    output.with_stairs(stack.map(|stack| stack.stairs[0].length())).map(Some)
}

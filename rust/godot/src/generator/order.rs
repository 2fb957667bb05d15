//! Everything that a level takes, read from the node before anything is changed.

use std::sync::Arc;

use dungeon_core::job::Observer;
use dungeon_core::navigation::NavigationMesh;
use dungeon_core::tiling::{Art, Painting};
use dungeon_core::{Map, Request, Result};
use godot::prelude::*;

use super::settings::Chosen;
use super::worker::Task;
use super::{Dimension, Host};
use crate::navigation::Clearance;
use crate::paint::{Easel, Stroke};
use crate::spawn::Cast;

/// The half of an order that stays on the main thread: where the level goes.
pub struct Stage<M: Dimension> {
    pub easel: Easel<M>,
    pub cast: Cast,
    pub spawn_parent: Gd<Node>,
}

/// The half that any thread may do.
pub struct Work<M: Dimension> {
    source: Source,
    art: Option<Arc<M::Art>>,
    clearance: Option<Clearance>,
}

enum Source {
    New(Request),
    Made(Arc<Map>),
}

/// What the work gives.
pub struct Product<M: Dimension> {
    pub map: Arc<Map>,
    /// What made the map, if it is new.
    pub request: Option<Request>,
    pub painting: Option<Painting<Stroke<M>>>,
    pub mesh: Option<NavigationMesh>,
    /// What the painting and the mesh fell short of.
    pub warnings: Vec<String>,
}

/// A plain generator has no stage.
pub type Order<M> = (Option<Stage<M>>, Work<M>);

/// An order whose work a worker has.
pub type Started<M> = (Option<Stage<M>>, Task<Product<M>>);

/// The order for a new map with that seed.
pub fn for_seed<H: Host>(this: &Gd<H>, seed: i64) -> Result<Order<H::Medium>> {
    let settings = this.bind().settings();
    let chosen = settings.choose(seed, settings.depth)?;
    order(this, &chosen, Source::New(chosen.request(seed, settings.depth)?))
}

/// The order for showing `map`.
pub fn for_map<H: Host>(this: &Gd<H>, map: Arc<Map>) -> Result<Order<H::Medium>> {
    let chosen = this.bind().settings().choose(map.seed(), map.depth())?;
    let (stage, work) = order(this, &chosen, Source::Made(map.clone()))?;
    stage.as_ref().map_or(Ok(()), |stage| stage.cast.check(&map))?;
    Ok((stage, work))
}

/// The order for a map whose cells and spawns are in the scene already.
pub fn for_baked<H: Host>(this: &Gd<H>, map: Arc<Map>) -> Result<Order<H::Medium>> {
    let chosen = this.bind().settings().choose(map.seed(), map.depth())?;
    order(this, &Chosen { population: None, ..chosen }, Source::Made(map))
}

fn order<H: Host>(this: &Gd<H>, chosen: &Chosen, source: Source) -> Result<Order<H::Medium>> {
    let Some(scenery) = this.bind().scenery()? else {
        return Ok((None, Work { source, art: None, clearance: None }));
    };
    let easel = Easel::new(scenery.targets, H::Medium::theme_of(chosen).or(scenery.theme))?;
    let cast = Cast::new::<H::Medium>(chosen.population.as_ref())?;
    let clearance =
        |radius| Clearance::new::<H::Medium>(radius, &easel.targets.ground(), &easel.libraries[0]);
    let work = Work {
        source,
        art: Some(easel.art.clone()),
        clearance: scenery.agent_radius.map(clearance).transpose()?,
    };
    let spawn_parent = scenery.spawn_parent.unwrap_or_else(|| this.clone().upcast());
    Ok((Some(Stage { easel, cast, spawn_parent }), work))
}

impl<M: Dimension> Work<M> {
    pub fn run(self, observer: &mut dyn Observer) -> Result<Product<M>> {
        let (map, request) = match self.source {
            Source::New(request) => {
                (Arc::new(dungeon_core::generate_observed(&request, observer)?), Some(request))
            }
            Source::Made(map) => (map, None),
        };
        let mut painting = self.art.as_ref().map(|art| art.paint(&map)).transpose()?;
        let mut warnings = painting
            .as_mut()
            .map(|painting| std::mem::take(&mut painting.warnings))
            .unwrap_or_default();
        let mesh = self.clearance.zip(self.art).map(|(clearance, art)| {
            let (mesh, warning) = clearance.mesh(&map, &art.obstacles(&map));
            warnings.extend(warning);
            mesh
        });
        Ok(Product { map, request, painting, mesh, warnings })
    }
}

//! The stages in order.

use std::sync::Arc;

use super::job::{Job, Observer};
use super::layout::Layout;
use super::populate::{self, Population};
use super::{finish, survey};
use crate::{Map, Result};

/// Everything that decides a map.
#[derive(Clone, Debug)]
pub struct Request {
    pub layout: Arc<dyn Layout>,
    /// With `None`, only the start and the exit are placed.
    pub population: Option<Population>,
    pub seed: i64,
    /// The level's number in a run, from 1.
    pub depth: i64,
}

impl Request {
    /// The first floor of `layout`, with only a start and an exit.
    pub fn new(layout: impl Layout + 'static, seed: i64) -> Self {
        Self { layout: Arc::new(layout), population: None, seed, depth: 1 }
    }
}

/// Makes the map that `request` describes. An error names the setting that cannot be met.
///
/// ```
/// use dungeon_core::generate::layout::bsp::BspLayout;
/// use dungeon_core::{Request, generate};
///
/// let request = Request::new(BspLayout::default(), 7);
/// let map = generate(&request)?;
/// assert!(map.is_walkable(map.start()));
/// assert_eq!(generate(&request)?, map, "a seed always gives the same map");
/// # Ok::<(), dungeon_core::Error>(())
/// ```
pub fn generate(request: &Request) -> Result<Map> {
    generate_observed(request, &mut ())
}

/// As [`generate`], with an observer that can follow and cancel the work.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use dungeon_core::generate::job::Observer;
/// use dungeon_core::generate::layout::bsp::BspLayout;
/// use dungeon_core::{Error, Request, generate_observed};
///
/// struct StopHalfway;
///
/// impl Observer for StopHalfway {
///     fn progress(&mut self, ratio: f32) -> ControlFlow<()> {
///         if ratio < 0.5 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
///     }
/// }
///
/// let request = Request::new(BspLayout::default(), 7);
/// assert_eq!(generate_observed(&request, &mut StopHalfway), Err(Error::Cancelled));
/// # Ok::<(), dungeon_core::Error>(())
/// ```
pub fn generate_observed(request: &Request, observer: &mut dyn Observer) -> Result<Map> {
    let mut job = Job::new(request.seed, request.depth, observer);
    let name = request.layout.name();
    let population = request.population.as_ref();
    population.map_or(Ok(()), Population::check)?;

    job.begin_stage(0.5)?;
    let mut carving = request.layout.carve(&mut job).map_err(|error| error.within(name))?;
    job.begin_stage(0.6)?;
    finish::finish(&mut carving, &mut job)?;
    job.begin_stage(0.8)?;
    let (mut map, marks) = survey::survey(carving, &mut job)?;
    for warning in &mut job.warnings {
        *warning = format!("{name}: {warning}");
    }
    job.begin_stage(1.0)?;
    populate::populate(&mut map, &marks, population, &mut job)
        .map_err(|error| error.within(name))?;
    job.progress(1.0)?;

    map.warnings = job.warnings;
    map.unsaved_warnings.0 = job.unsaved_warnings;
    Ok(map)
}

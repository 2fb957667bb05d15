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
    /// Without one, only the start and the exit are placed.
    pub population: Option<Population>,
    pub seed: i64,
    /// Which floor of a run this is.
    pub depth: i64,
}

impl Request {
    /// The first floor of `layout`, with only a start and an exit.
    pub fn new(layout: impl Layout + 'static, seed: i64) -> Self {
        Self { layout: Arc::new(layout), population: None, seed, depth: 1 }
    }
}

/// Makes the map that `request` describes, or says which setting stands in the way.
pub fn generate(request: &Request) -> Result<Map> {
    generate_observed(request, &mut ())
}

/// As [`generate`], with an observer that can follow and cancel the work.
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
    Ok(map)
}

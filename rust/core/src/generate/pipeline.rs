//! The stages in order.

use std::sync::Arc;

use super::assign::{self, CheckedRoles};
use super::carving::Marks;
use super::job::{Job, Observer};
use super::layout::Layout;
use super::modifier::Modifier;
use super::modify::{self, ModifiedLayout};
use super::populate::{self, Contents, Population};
use super::role::Role;
use super::terrain;
use crate::base::pausing;
use crate::map::{Surface, SurfaceTypes};
use crate::{Map, Result};

/// Everything that decides a map.
#[derive(Clone, Debug)]
pub struct Request {
    pub layout: Arc<dyn Layout>,
    /// With `None`, only the start and the exit are placed.
    pub population: Option<Population>,
    pub roles: Vec<Role>,
    /// They run in order, after the layout.
    pub modifiers: Vec<Modifier>,
    /// They add to the built-in surfaces, or replace those of the same id.
    pub surface_types: Vec<Surface>,
    pub seed: i64,
    /// The level's number in a run, from 1.
    pub depth: i64,
}

impl Request {
    /// The first floor of `layout`, with only a start and an exit.
    pub fn new(layout: impl Layout + 'static, seed: i64) -> Self {
        Self::of_shared(Arc::new(layout), seed)
    }

    /// As [`Self::new`], for a layout that other requests may use too.
    pub fn of_shared(layout: Arc<dyn Layout>, seed: i64) -> Self {
        let (roles, modifiers, surface_types) = Default::default();
        Self { layout, population: None, roles, modifiers, surface_types, seed, depth: 1 }
    }

    /// Whether a script may be called, on the thread that generates.
    pub fn has_script(&self) -> bool {
        let of_roles = self.roles.iter().flat_map(|role| &role.modifiers);
        self.layout.has_script() || self.modifiers.iter().chain(of_roles).any(Modifier::is_script)
    }

    /// Refuses roles and modifiers that no seed could serve, with the error that [`generate`] would give. It makes
    /// no map, except that it reads the text of a drawn layout.
    ///
    /// ```
    /// use dungeon_core::Request;
    /// use dungeon_core::generate::layout::bsp::BspLayout;
    /// use dungeon_core::generate::role::{Location, Role};
    ///
    /// let roles = ["hall", "camp"].map(|id| Role::new(id, Location::Start)).into();
    /// let request = Request { roles, ..Request::new(BspLayout::default(), 7) };
    /// assert!(request.check_roles().unwrap_err().to_string().contains("LOCATION_START"));
    /// ```
    pub fn check_roles(&self) -> Result<()> {
        match self.modifications()? {
            Some(settings) => {
                let layout = ModifiedLayout::new(&*self.layout, &settings, self.seed, self.depth);
                self.with_roles_for(&settings).checked_roles(&layout).map(drop)
            }
            None => self.checked_roles(&*self.layout)?.map_or(Ok(()), |it| it.check_drawn_rooms()),
        }
    }

    /// `None` without roles.
    fn checked_roles<'a>(&'a self, layout: &'a dyn Layout) -> Result<Option<CheckedRoles<'a>>> {
        let Self { population, roles, depth, .. } = self;
        let check = || CheckedRoles::new(layout, roles, population.as_ref(), *depth);
        (!roles.is_empty()).then(check).transpose()
    }

    /// `None` if the request has no modifier, no surface of its own, and only plain pieces.
    fn modifications(&self) -> Result<Option<modify::Settings>> {
        let Self { layout, population, roles, modifiers, surface_types, .. } = self;
        if surface_types.is_empty() && modify::Settings::are_idle(&**layout, modifiers, roles) {
            return Ok(None);
        }
        assign::check_settings(roles, population.as_ref())?;
        let types = SurfaceTypes::with(surface_types)?;
        modify::Settings::new(&**layout, modifiers, roles, types).map(Some)
    }

    fn with_roles_for(&self, settings: &modify::Settings) -> Self {
        Self { roles: settings.roles_with_space(&self.roles), ..self.clone() }
    }

    /// The terrain of `layout` with its roles, and what those put into their rooms.
    async fn make_rooms(
        &self,
        layout: &dyn Layout,
        job: &mut Job<'_>,
    ) -> Result<(Map, Marks, Contents)> {
        if let Some(roles) = self.checked_roles(layout)? {
            return roles.assign(job).await;
        }
        let (map, marks, _) = terrain::make(layout, &[], job).await?;
        Ok((map, marks, Contents::default()))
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
    pausing::finish(generate_with_pauses(request, observer))
}

/// As [`generate_observed`], as work that [pauses](pausing) where the observer wants it to.
///
/// ```
/// use dungeon_core::base::pausing::resume;
/// use dungeon_core::generate::job::{Observer, Pause};
/// use dungeon_core::generate::layout::bsp::BspLayout;
/// use dungeon_core::{Request, generate, generate_with_pauses};
///
/// struct StageByStage;
///
/// impl Observer for StageByStage {
///     fn wants_pause(&self, point: Pause) -> bool {
///         point == Pause::BetweenStages
///     }
/// }
///
/// let (request, mut observer) = (Request::new(BspLayout::default(), 7), StageByStage);
/// let mut work = Box::pin(generate_with_pauses(&request, &mut observer));
/// for stage in ["layout", "finish", "survey"] {
///     assert_eq!(resume(work.as_mut()), None, "after the {stage}");
/// }
/// assert_eq!(resume(work.as_mut()), Some(generate(&request)));
/// ```
pub async fn generate_with_pauses(request: &Request, observer: &mut dyn Observer) -> Result<Map> {
    let mut job = Job::new(request.seed, request.depth, observer);
    let name = request.layout.name();
    let population = request.population.as_ref();
    population.map_or(Ok(()), Population::check)?;

    let (mut map, marks, contents) = match request.modifications()? {
        Some(settings) => {
            let layout = ModifiedLayout::new(&*request.layout, &settings, job.seed, job.depth);
            let request = request.with_roles_for(&settings);
            let rooms =
                request.make_rooms(&layout, &mut job).await.map_err(|it| layout.cause_of(it))?;
            settings.modify_rooms(&request.roles, rooms, &mut job).await?
        }
        None => request.make_rooms(&*request.layout, &mut job).await?,
    };
    job.end_stage().await;
    job.begin_stage(1.0)?;
    populate::populate(&mut map, &marks, &contents, population, &mut job)
        .await
        .map_err(|error| error.within(name))?;
    job.progress(1.0)?;

    map.surfaces.drop_unused_types();
    map.warnings = job.warnings;
    map.unsaved_warnings.0 = job.unsaved_warnings;
    Ok(map)
}

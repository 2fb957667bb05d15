//! A world whose settings have passed their checks.

use std::sync::Arc;

use super::chunk_layout::ChunkLayout;
use super::finish::finish;
use super::fitting::FittedLayout;
use super::settings::WorldSettings;
use crate::base::pausing;
use crate::base::random::{Noise, Stage, Stream};
use crate::base::seed::json_safe;
use crate::generate::carving::Carving;
use crate::generate::job::{Job, Observer};
use crate::generate::pipeline::{Request, generate_observed, generate_with_pauses};
use crate::generate::role::Location;
use crate::generate::run::Parts;
use crate::generate::seams::{Site, draw_openings};
use crate::map::{ChunkGrid, SurfaceTypes};
use crate::{Cell, Direction, Error, Map, Result, refuse};

/// How often a chunk is drawn before it makes do with corridors.
const MOST_DRAWINGS: u32 = 12;

/// The branches of the world's noise. Each drawing of a chunk has a further one.
const FIELD: u32 = 0;
const BORDERS: u32 = 1;
const DRAWINGS: u32 = 3;

/// For each resource, the index of the floor that supplies it.
type Choice = Parts<Option<usize>>;

/// Makes any chunk, in any order and on any thread.
///
/// ```
/// use dungeon_core::generate::world::{World, WorldSettings};
/// use dungeon_core::Cell;
///
/// let world = World::new(WorldSettings::default())?;
/// let left = world.make_chunk(Cell::new(-1, 7), &mut ())?;
/// let right = world.make_chunk(Cell::new(0, 7), &mut ())?;
/// let opening = right.chunk().unwrap().openings.iter().find(|cell| cell.x == 0).unwrap();
/// assert!(left.is_walkable(Cell::new(left.size().width - 1, opening.y)));
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Debug)]
pub struct World {
    settings: WorldSettings,
    surface_types: SurfaceTypes,
    samples: Vec<(i64, Choice)>,
    /// Each layout that a chunk can get, with the floor that supplies it.
    layouts: Vec<(Option<usize>, Arc<FittedLayout>)>,
    /// What all random numbers start from.
    key: i64,
}

impl World {
    /// Refuses the settings that suit no world. It makes no map: see [`Self::try_out`].
    pub fn new(settings: WorldSettings) -> Result<Self> {
        settings.check()?;
        let (samples, mut layouts) = (settings.samples()?, Vec::<(_, _)>::new());
        for &(depth, choice) in &samples {
            let within = |error| at_depth(&settings, depth, error);
            settings.check_without_exit(choice).map_err(within)?;
            if layouts.iter().all(|it| it.0 != choice.layout) {
                let layout = &*settings.resources(choice.layout).layout;
                let fitted = FittedLayout::new(layout, settings.chunk_size).map_err(within)?;
                layouts.push((choice.layout, Arc::new(fitted)));
            }
        }
        let Request { seed, depth, .. } = settings.request;
        let key = Stream::new(seed, depth, Stage::Chunks, 0).bits() as i64;
        let surface_types = SurfaceTypes::with(&settings.request.surface_types)?;
        Ok(Self { settings, surface_types, samples, layouts, key })
    }

    pub fn settings(&self) -> &WorldSettings {
        &self.settings
    }

    pub fn grid(&self) -> ChunkGrid {
        ChunkGrid(self.settings.chunk_size)
    }

    pub fn surface_types(&self) -> &SurfaceTypes {
        &self.surface_types
    }

    /// Choices of floors that together use every resource that a chunk can get. The first is that of
    /// chunk (0, 0).
    pub fn sample_choices(&self) -> impl Iterator<Item = Choice> {
        self.samples.iter().map(|it| it.1)
    }

    /// The floors that supply the resources of `chunk`.
    pub fn choice_for(&self, chunk: Cell) -> Choice {
        self.settings.choose(self.settings.depth_of(chunk)).expect("the floors were checked")
    }

    /// Whether making a chunk may call a script, on the thread that makes it.
    pub fn has_script(&self) -> bool {
        let floors = self.settings.floors.iter().map(|floor| &floor.resources);
        floors.chain([&self.settings.request]).any(Request::has_script)
    }

    /// Advice on settings with which the borders between chunks show.
    pub fn seam_warnings(&self) -> Vec<String> {
        self.layouts.iter().filter_map(|it| it.1.seam_warning()).collect()
    }

    /// Makes one chunk with the resources of each floor. So settings that would fail far from the start
    /// fail now, while their designer is watching.
    pub fn try_out(&self, observer: &mut dyn Observer) -> Result<()> {
        self.samples.iter().try_for_each(|&(depth, choice)| {
            let layout = self.layout_of(choice);
            let made = self.draw(
                self.chunk_layout(Cell::default(), &|_| layout)?,
                choice,
                depth,
                observer,
            );
            pausing::finish(made).map(drop).map_err(|error| at_depth(&self.settings, depth, error))
        })
    }

    /// The map of a chunk. If its settings fail, it gets only corridors between its openings, and a
    /// warning that says why. So the only errors are a cancellation and a chunk outside the world.
    pub fn make_chunk(&self, chunk: Cell, observer: &mut dyn Observer) -> Result<Map> {
        pausing::finish(self.make_chunk_with_pauses(chunk, observer))
    }

    /// As [`Self::make_chunk`], as work that [pauses](pausing) where the observer wants it to.
    pub async fn make_chunk_with_pauses(
        &self,
        chunk: Cell,
        observer: &mut dyn Observer,
    ) -> Result<Map> {
        let all = self.grid().chunks();
        if !all.contains(chunk) {
            refuse!(
                "chunk {chunk} is outside the world. Use one from {} to {}.",
                all.top_left(),
                all.top_left() * -1
            );
        }
        let layout = || self.chunk_layout(chunk, &|it| self.layout_of(self.choice_for(it)));
        let depth = self.settings.depth_of(chunk);
        match self.draw(layout()?, self.choice_for(chunk), depth, observer).await {
            Err(Error::Cancelled) => Err(Error::Cancelled),
            Err(error) => {
                let mut map = self.draw_plain(layout()?, depth)?;
                map.warnings.push(format!("A chunk was left plain. {error}"));
                Ok(map)
            }
            map => map,
        }
    }

    fn layout_of(&self, choice: Choice) -> &Arc<FittedLayout> {
        let found = self.layouts.iter().find(|it| it.0 == choice.layout);
        &found.expect("the samples use every layout").1
    }

    fn seed_at(&self, chunk: Cell, branch: u32) -> i64 {
        json_safe(Noise::new(self.key, branch).below(u64::MAX, chunk))
    }

    fn site<'a>(&self, chunk: Cell, layout_at: &dyn Fn(Cell) -> &'a Arc<FittedLayout>) -> Site {
        let WorldSettings { chunk_size: size, opening_count, .. } = self.settings;
        let openings = Direction::ALL.into_iter().flat_map(|side| {
            let [first, second] = [chunk.min(chunk.step(side)), chunk.max(chunk.step(side))];
            let seed = self.seed_at(first, BORDERS + u32::from(side.is_horizontal()));
            let styles = [first, second].map(|it| layout_at(it).style);
            draw_openings(
                size,
                side,
                styles,
                opening_count,
                &mut Stream::new(seed, 0, Stage::Chunks, 0),
            )
        });
        Site {
            place: chunk,
            size,
            openings: openings.collect(),
            corner: layout_at(chunk).corner,
            noise: Noise::new(self.key, FIELD).from_corner(self.grid().corner(chunk)),
            fields: Cell::AROUND.map(|offset| layout_at(chunk + offset).style.is_field()),
        }
    }

    fn chunk_layout<'a>(
        &self,
        chunk: Cell,
        layout_at: &dyn Fn(Cell) -> &'a Arc<FittedLayout>,
    ) -> Result<ChunkLayout> {
        // A field depends on its site alone, so a neighbour's can be carved to see where the two meet.
        let field = |site: &Site| {
            let fitted = Some(layout_at(site.place)).filter(|it| it.style.is_field());
            let carve =
                |it: &Arc<FittedLayout>| it.layout.carve_chunk(site, &mut Job::new(0, 0, &mut ()));
            fitted.and_then(carve).transpose()
        };
        let site = self.site(chunk, layout_at);
        let carving = field(&site)?;
        let mut openings: Vec<Cell> = site.openings.iter().flat_map(|it| it.rect.cells()).collect();
        for side in Direction::ALL {
            let Some(own) = &carving else { break };
            let next = self.site(chunk.step(side), layout_at);
            let Some(theirs) = field(&next)? else { continue };
            let across = |cell: Cell| self.grid().locate(cell.step(side)).1;
            let meets = |&it: &Cell| {
                own.is_open(it - site.corner) && theirs.is_open(across(it) - next.corner)
            };
            openings.extend(site.bounds().edge(side).cells().filter(meets));
        }
        openings.sort_unstable_by_key(|cell| (cell.y, cell.x));
        openings.dedup();
        Ok(ChunkLayout { fitted: layout_at(chunk).clone(), site, openings, carving })
    }

    async fn draw(
        &self,
        layout: ChunkLayout,
        choice: Choice,
        depth: i64,
        observer: &mut dyn Observer,
    ) -> Result<Map> {
        let (settings, chunk, layout) = (&self.settings, layout.site.place, Arc::new(layout));
        let mut request = Request {
            population: settings.resources(choice.population).population.clone(),
            roles: settings.resources(choice.room_roles).roles.clone(),
            modifiers: settings.resources(choice.layout_modifiers).modifiers.clone(),
            layout: layout.clone(),
            depth,
            ..settings.request.clone()
        };
        request.roles.retain(|role| role.location != Location::Start || chunk == Cell::default());
        let mut failure = no_way();
        for drawing in 0..MOST_DRAWINGS {
            request.seed = self.seed_at(chunk, DRAWINGS + drawing);
            match generate_with_pauses(&request, observer).await.map(|map| finish(map, &layout)) {
                Ok(Some(map)) => return Ok(map),
                Ok(None) => {}
                Err(error @ Error::SeedRefused(_)) => failure = error,
                Err(error) => return Err(layout.fitted.explain(error)),
            }
        }
        Err(layout.fitted.explain(failure))
    }

    fn draw_plain(&self, mut layout: ChunkLayout, depth: i64) -> Result<Map> {
        let mut rock = Carving::new(layout.fitted.frame());
        rock.hangs_doors = layout.fitted.dig_style.doors;
        layout.carving.get_or_insert(rock);
        let (seed, layout) = (self.seed_at(layout.site.place, DRAWINGS), Arc::new(layout));
        let map = generate_observed(
            &Request { depth, ..Request::of_shared(layout.clone(), seed) },
            &mut (),
        )?;
        finish(map, &layout).ok_or_else(no_way)
    }
}

fn no_way() -> Error {
    Error::Refused(
        "A lock or a secret door always bars the way across the chunk. Remove those that the layout \
         or a script draws."
            .into(),
    )
}

fn at_depth(settings: &WorldSettings, depth: i64, error: Error) -> Error {
    if settings.floors.is_empty() { error } else { error.within(format!("At depth {depth}")) }
}

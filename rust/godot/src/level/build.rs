//! The part of making a level that any thread may do: the map, its cells and its navigation mesh.

use std::sync::Arc;

use dungeon_core::base::pausing;
use dungeon_core::generate::job::{Observer, OneThread, Pause};
use dungeon_core::map::EditedMap;
use dungeon_core::query::navigation::NavigationMesh;
use dungeon_core::tiling::{KeptCells, Painting, PieceLooks, check_cell_count};
use dungeon_core::{Request, Result};

use super::navigation::Clearance;
use super::navigation_parts::NavigationSource;
use super::output::Output;
use crate::backend::{Backend, Content, Painted};

pub enum MapSource {
    New(Request),
    Made(EditedMap),
    /// A map whose cells are in the targets already.
    Painted(EditedMap),
}

pub struct BuildRequest<B: Backend> {
    source: MapSource,
    /// `None` makes only the map.
    look: Option<LevelLook<B>>,
    /// The spawns that get no node, and so no hole in the navigation mesh.
    skipped_spawns: Vec<usize>,
}

/// The plain data of an [`Output`].
struct LevelLook<B: Backend> {
    art: Arc<B::Art>,
    pieces: Arc<PieceLooks<Content<B>>>,
    clearance: Option<Clearance>,
    /// These count only if the level is painted.
    theme_warnings: Vec<String>,
}

pub struct BuildResult<B: Backend> {
    pub map: EditedMap,
    /// What made the map, if it is new.
    pub request: Option<Request>,
    pub painting: Option<Painting<Painted<B>>>,
    /// The cells that stay in the scene of each piece.
    pub kept_cells: Vec<KeptCells<Content<B>>>,
    pub navigation: Option<(NavigationMesh, NavigationSource)>,
    /// What the painting and the mesh fell short of.
    pub warnings: Vec<String>,
    /// For a level with storeys, the result of each.
    pub storeys: Vec<BuildResult<B>>,
}

impl<B: Backend> BuildRequest<B> {
    pub fn new(source: MapSource, output: Option<&Output<B>>) -> Self {
        let look = output.map(|output| LevelLook {
            art: output.theme.art.clone(),
            pieces: output.piece_scenes.looks.clone(),
            clearance: output.clearance,
            theme_warnings: output.theme.warnings.clone(),
        });
        Self { source, look, skipped_spawns: Vec::new() }
    }

    pub fn without_spawns(self, skipped: &[usize]) -> Self {
        Self { skipped_spawns: skipped.to_vec(), ..self }
    }

    pub fn without_navigation(self) -> Self {
        Self { look: self.look.map(|look| LevelLook { clearance: None, ..look }), ..self }
    }

    /// Whether it may call a script, which only the main thread may do.
    pub fn has_script(&self) -> bool {
        matches!(&self.source, MapSource::New(request) if request.has_script())
    }

    /// With `use_thread`, other threads may help with a large map.
    pub fn run(self, use_thread: bool) -> Result<BuildResult<B>> {
        let observer: &mut dyn Observer = if use_thread { &mut () } else { &mut OneThread };
        pausing::finish(self.run_with_pauses(observer))
    }

    pub async fn run_with_pauses(self, observer: &mut dyn Observer) -> Result<BuildResult<B>> {
        let needs_painting = !matches!(self.source, MapSource::Painted(_));
        let (map, request) = match self.source {
            MapSource::New(request) => (
                dungeon_core::generate_with_pauses(&request, observer).await?.into(),
                Some(request),
            ),
            MapSource::Made(map) | MapSource::Painted(map) => (map, None),
        };
        let mut result = BuildResult { request, ..BuildResult::of(map) };
        let Some(mut look) = self.look else { return Ok(result) };
        if needs_painting {
            result.warnings = std::mem::take(&mut look.theme_warnings);
        }
        if result.request.is_some() {
            Pause::BetweenStages.offer(observer).await;
        }
        let skipped = &self.skipped_spawns;
        match result.map.original().stack() {
            None => look.build(&mut result, needs_painting, skipped, observer).await?,
            Some(_) => look.build_storeys(&mut result, needs_painting, skipped, observer).await?,
        }
        Ok(result)
    }
}

impl<B: Backend> BuildResult<B> {
    fn of(map: EditedMap) -> Self {
        let (kept_cells, warnings, storeys) = Default::default();
        Self { map, request: None, painting: None, kept_cells, navigation: None, warnings, storeys }
    }

    /// Its own painting, and that of each storey.
    pub fn paintings(&self) -> impl Iterator<Item = &Painting<Painted<B>>> {
        self.painting.iter().chain(self.storeys.iter().flat_map(|storey| &storey.painting))
    }

    /// The number of cells in [`Self::paintings`].
    pub fn cell_count(&self) -> usize {
        self.paintings().flat_map(Painting::layers).map(<[_]>::len).sum()
    }
}

impl<B: Backend> LevelLook<B> {
    /// Fills in the result of a flat map.
    async fn build(
        &self,
        result: &mut BuildResult<B>,
        paints: bool,
        skipped: &[usize],
        observer: &dyn Observer,
    ) -> Result<()> {
        if paints {
            self.paint(result)?;
        }
        self.add_navigation(result, skipped, observer).await;
        Ok(())
    }

    /// The level's own painting stays empty.
    async fn build_storeys(
        &self,
        result: &mut BuildResult<B>,
        paints: bool,
        skipped: &[usize],
        observer: &dyn Observer,
    ) -> Result<()> {
        result.painting = paints.then(Painting::default);
        for index in 0..result.map.original().storey_count() {
            Pause::WithinStage.offer(observer).await;
            let mut storey = BuildResult::of(result.map.storey(index)?);
            if paints {
                self.paint(&mut storey)?;
            }
            if B::STOREYS_OVERLAP {
                self.add_navigation(&mut storey, skipped, observer).await;
            }
            for warning in storey.warnings.drain(..) {
                if !result.warnings.contains(&warning) {
                    result.warnings.push(warning);
                }
            }
            result.storeys.push(storey);
            check_cell_count(result.cell_count(), result.map.original())?;
        }
        if !B::STOREYS_OVERLAP {
            self.add_navigation(result, skipped, observer).await;
        }
        Ok(())
    }

    fn paint(&self, result: &mut BuildResult<B>) -> Result<()> {
        let (mut painting, kept_cells) = self.pieces.paint_edited(&*self.art, &result.map)?;
        result.warnings.append(&mut painting.warnings);
        (result.painting, result.kept_cells) = (Some(painting), kept_cells);
        Ok(())
    }

    async fn add_navigation(
        &self,
        result: &mut BuildResult<B>,
        skipped: &[usize],
        observer: &dyn Observer,
    ) {
        let Some(clearance) = self.clearance else { return };
        Pause::BetweenStages.offer(observer).await;
        let original = result.map.original();
        let mut obstacles = self.pieces.obstacles(&*self.art, original);
        obstacles.retain(|&cell| !result.map.was_edited(cell));
        let props = original.obstacle_cells_without(skipped);
        obstacles.extend(&props);
        let floor = clearance.floor(result.map.whole(), &obstacles);
        Pause::WithinStage.offer(observer).await;
        let mesh = NavigationMesh::of_floor(&floor, result.map.whole());
        result.warnings.extend(clearance.warnings(&mesh, original));
        let props = props.into_iter().collect();
        result.navigation = Some((mesh, NavigationSource { floor, props }));
    }
}

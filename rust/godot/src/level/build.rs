//! The part of making a level that any thread may do: the map, its cells and its navigation mesh.

use std::sync::Arc;

use dungeon_core::generate::job::Observer;
use dungeon_core::query::navigation::NavigationMesh;
use dungeon_core::tiling::{KeptCells, Painting, PieceArt, PieceLooks};
use dungeon_core::{Map, Request, Result};

use super::navigation::Clearance;
use super::output::Output;
use crate::backend::{Backend, Content, Painted};

pub enum MapSource {
    New(Request),
    Made(Arc<Map>),
    /// A map whose cells are in the targets already.
    Painted(Arc<Map>),
}

pub struct BuildRequest<B: Backend> {
    source: MapSource,
    /// `None` makes only the map.
    look: Option<LevelLook<B::Art>>,
    /// The spawns that get no node, and so no hole in the navigation mesh.
    skipped_spawns: Vec<usize>,
}

/// The plain data of an [`Output`].
struct LevelLook<A: PieceArt> {
    art: Arc<A>,
    pieces: Arc<PieceLooks<A::Content>>,
    clearance: Option<Clearance>,
    /// These count only if the level is painted.
    theme_warnings: Vec<String>,
}

pub struct BuildResult<B: Backend> {
    pub map: Arc<Map>,
    /// What made the map, if it is new.
    pub request: Option<Request>,
    pub painting: Option<Painting<Painted<B>>>,
    /// The cells that stay in the scene of each piece.
    pub kept_cells: Vec<KeptCells<Content<B>>>,
    pub mesh: Option<NavigationMesh>,
    /// What the painting and the mesh fell short of.
    pub warnings: Vec<String>,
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

    /// Whether it may call a script, which only the main thread may do.
    pub fn has_script(&self) -> bool {
        matches!(&self.source, MapSource::New(request) if request.has_script())
    }

    pub fn run(self, observer: &mut dyn Observer) -> Result<BuildResult<B>> {
        let needs_painting = !matches!(self.source, MapSource::Painted(_));
        let (map, request) = match self.source {
            MapSource::New(request) => {
                (Arc::new(dungeon_core::generate_observed(&request, observer)?), Some(request))
            }
            MapSource::Made(map) | MapSource::Painted(map) => (map, None),
        };
        let (kept_cells, warnings) = (Vec::new(), Vec::new());
        let mut result =
            BuildResult { map, request, painting: None, kept_cells, mesh: None, warnings };
        let Some(LevelLook { art, pieces, clearance, theme_warnings }) = self.look else {
            return Ok(result);
        };

        if needs_painting {
            let (mut painting, kept_cells) = pieces.paint(&*art, &result.map)?;
            (result.kept_cells, result.warnings) = (kept_cells, theme_warnings);
            result.warnings.append(&mut painting.warnings);
            result.painting = Some(painting);
        }
        if let Some(clearance) = clearance {
            let mut obstacles = pieces.obstacles(&*art, &result.map);
            obstacles.extend(result.map.obstacle_cells_without(&self.skipped_spawns));
            let (mesh, warnings) = clearance.mesh(&result.map, &obstacles);
            result.warnings.extend(warnings);
            result.mesh = Some(mesh);
        }
        Ok(result)
    }
}

//! Levels that are the chunks of a world. Many share one look, and each has layers of its own.

use std::cell::RefCell;

use dungeon_core::Result;
use dungeon_core::generate::job::{Observer, Pause};
use dungeon_core::map::EditedMap;
use dungeon_core::query::navigation::NavigationMesh;
use dungeon_core::tiling::{Painting, PieceArt};
use godot::prelude::*;

use super::build::{BuildRequest, BuildResult, MapSource};
use super::chunk_region::chunk_mesh;
use super::gradual_painting::GradualPainting;
use super::navigation::Clearance;
use super::output::Output;
use super::painter::Painter;
use super::shown::Level;
use super::targets::{GROUND, copy_properties};
use crate::backend::{Backend, FittedArt};
use crate::pieces::PieceScenes;
use crate::util::tree;

/// The theme and the scenes of some chunks. The ground of its output is the model for theirs.
pub struct ChunkLook<B: Backend> {
    output: Output<B>,
    pub clearance: Option<Clearance>,
}

/// The plain data of a chunk's level.
pub struct ChunkBuild<B: Backend> {
    pub result: BuildResult<B>,
    pub mesh: Option<NavigationMesh>,
    /// The spawns that get no node.
    pub skipped: Vec<usize>,
}

impl<B: Backend> ChunkLook<B> {
    pub fn new(mut output: Output<B>) -> Self {
        Self { clearance: output.clearance.take(), output }
    }

    pub fn theme(&self) -> &FittedArt<B> {
        &self.output.theme.fitted
    }

    /// The work that any thread may do for `map`, which knows its neighbours. The `gone` spawns leave
    /// no hole in the navigation mesh. They and the `wandering` ones get no node.
    pub fn work(
        &self,
        map: EditedMap,
        [gone, wandering]: [Vec<usize>; 2],
        clearance: Option<Clearance>,
    ) -> impl AsyncFnOnce(&mut dyn Observer) -> Result<ChunkBuild<B>> + Send + use<B> {
        let request = BuildRequest::new(MapSource::Made(map), Some(&self.output));
        let (art, pieces) = (self.output.theme.art.clone(), self.output.piece_scenes.looks.clone());
        async move |observer| {
            let mut result = request.run_with_pauses(observer).await?;
            if clearance.is_some() {
                Pause::BetweenStages.offer(observer).await;
            }
            let mesh = clearance.map(|clearance| {
                let map = &result.map;
                // A passage that is too narrow is so in most chunks, and one warning is enough.
                if map.original().has_start() && !map.is_edited() {
                    let floor = clearance.floor(map.original(), &[]);
                    let whole = NavigationMesh::of_floor(&floor, map.original());
                    result.warnings.extend(clearance.warnings(&whole, map.original()));
                }
                chunk_mesh(clearance, map, &pieces.obstacles(&*art, map.original()), &gone)
            });
            Ok(ChunkBuild { result, mesh, skipped: [gone, wandering].concat() })
        }
    }

    /// A level whose layers are below `holder`, which is not in the tree yet.
    pub fn level(&self, holder: &Gd<Node>, result: BuildResult<B>, skipped: &[usize]) -> Level<B> {
        let Output { targets, spawn_parent, theme, spawn_scenes, piece_scenes, .. } = &self.output;
        let own = targets.internal_in(holder.clone());
        copy_model::<B>(&own.ground(), &targets.ground());
        let mut theme = theme.clone();
        theme.warnings.clear();
        let output = Output {
            targets: own,
            spawn_parent: spawn_parent.clone(),
            theme,
            spawn_scenes: spawn_scenes.clone(),
            piece_scenes: PieceScenes {
                looks: piece_scenes.looks.clone(),
                scenes: piece_scenes.scenes.clone(),
            },
            clearance: None,
        };
        Level::new(output, result, skipped)
    }
}

/// Makes `layer` draw, collide and navigate like `model`.
pub fn copy_model<B: Backend>(layer: &Gd<B::Layer>, model: &Gd<B::Layer>) {
    let (mut layer, model) = (layer.clone().upcast::<Node>(), model.upcast_ref::<Node>());
    copy_properties::<B>(&mut layer, model);
    layer.set(B::OWN_NAVIGATION, &model.get(B::OWN_NAVIGATION));
}

impl<B: Backend> Level<B> {
    /// Its layer of walls, if it has one, and then its ground.
    pub fn terrain_layers(&self) -> Vec<Gd<B::Layer>> {
        self.painter.targets.terrain_layers()
    }

    /// How many cells away an edit can change what is painted.
    pub fn paint_reach(&self) -> i32 {
        self.theme.art.reach()
    }

    /// Adds a piece or a decoration. Returns false if none was left.
    pub fn add_next_scene(&self) -> bool {
        match (self.pieces.are_added(), self.decorations.are_added()) {
            (false, _) => self.pieces.add_next(),
            (true, false) => self.decorations.add_next(),
            (true, true) => return false,
        }
        true
    }

    /// As [`Self::readiness`], for a level without a region, and without visiting the game's bodies.
    pub fn has_settled(&self) -> bool {
        self.ground().is_some_and(|it| self.settling.is_over::<B>(&it, &self.map, None, false))
    }

    /// Stops the level. Its spawns stay, and the eraser removes all else.
    pub fn eraser(&self) -> Eraser<B> {
        let scenes = [self.pieces.stop(), self.decorations.stop()].concat();
        self.stop();
        let targets = self.painter.targets.internal_in(self.painter.targets.host.clone());
        let layers = self.theme.layers(Painting::default(), &EditedMap::default());
        let painter = Painter::new(targets, layers, true);
        Eraser { scenes: scenes.into(), painting: GradualPainting::new(&painter), painter }
    }
}

/// Removes a chunk a little at a time, since freeing a layer with all its bodies takes long.
pub struct Eraser<B: Backend> {
    scenes: RefCell<Vec<InstanceId>>,
    painter: Painter<B>,
    painting: GradualPainting<B>,
}

impl<B: Backend> Eraser<B> {
    /// Frees one node or erases one batch of cells. Returns whether only empty layers are left. No
    /// script of the level may be running.
    pub fn step(&self) -> bool {
        let scene = self.scenes.borrow_mut().pop();
        if let Some(id) = scene {
            tree::node_with_id(id).into_iter().for_each(Gd::free);
            return false;
        }
        let targets = &self.painter.targets;
        !targets.are_alive() || targets.layer(GROUND).is_none() || self.painting.step(&self.painter)
    }

    /// Frees what is left at the end of the frame.
    pub fn finish(&self) {
        let holder = Some(self.painter.targets.host.clone()).filter(Gd::is_instance_valid);
        holder.into_iter().for_each(|mut holder| holder.queue_free());
    }
}

//! One map as it is shown in the scene.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use dungeon_core::tiling::{Painting, PieceLooks};
use dungeon_core::{Map, Rect};
use godot::prelude::*;

use super::bodies::Bodies;
use super::build::BuildResult;
use super::gradual_painting::GradualPainting;
use super::navigation::{self, RegionBuilder};
use super::old_nodes::OldNodes;
use super::output::Output;
use super::painter::Painter;
use super::settling::Settling;
use super::spawn_instances::SpawnInstances;
use super::targets::GROUND;
use super::theme::CheckedTheme;
use crate::backend::{Backend, Content, Painted};
use crate::pieces::{FloorHeights, PieceInstances};
use crate::util::tree;

/// Painting and adding nodes run the game's scripts, which may replace this level. So a level is
/// shared, changes behind `&self`, and does nothing more once it is stopped.
pub struct Level<B: Backend> {
    map: Arc<Map>,
    ground: Gd<B::Layer>,
    theme: CheckedTheme<B>,
    piece_looks: Arc<PieceLooks<Content<B>>>,
    decoration_obstacles: OnceCell<Vec<dungeon_core::Cell>>,
    painter: Painter<B>,
    gradual_painting: GradualPainting<B>,
    region_builder: RefCell<Option<RegionBuilder<B>>>,
    region: Cell<Option<InstanceId>>,
    /// The least global distance between two vertices of the region.
    vertex_spacing: Option<f64>,
    pieces: PieceInstances<B>,
    floor_heights: Rc<FloorHeights>,
    pub spawns: SpawnInstances<B>,
    bodies: Bodies,
    settling: Settling,
}

/// What one call of [`Level::add_next_node`] did.
pub enum Added {
    Spawn(Gd<Node>),
    /// It added another kind of node, or did a part of the work for one.
    Other,
    /// Nothing was left to add.
    All,
}

pub enum Readiness {
    Waiting,
    /// Collision and navigation answer queries.
    Ready,
    /// The ground was freed.
    Never,
}

impl<B: Backend> Level<B> {
    /// Writes no cell and makes no piece or spawn yet. The output's targets must be alive.
    pub fn new(output: Output<B>, result: BuildResult<B>, skipped_spawns: &[usize]) -> Self {
        let Output { targets, spawn_parent, theme, spawn_scenes, piece_scenes, clearance } = output;
        let BuildResult { map, painting, kept_cells, mesh, .. } = result;
        let ground = targets.ground();
        let layers = painting.map(|painting| theme.layers(painting, &map)).unwrap_or_default();
        let painter = Painter::new(targets, layers);
        let mesh = mesh.filter(|mesh| !mesh.polygons.is_empty());
        let floor_heights = Rc::new(piece_scenes.floor_heights(&map));
        Self {
            settling: Settling::new(navigation::has_own::<B>(&ground, &theme.libraries[GROUND])),
            vertex_spacing: clearance.zip(mesh.as_ref()).map(|(own, mesh)| own.spacing(mesh)),
            gradual_painting: GradualPainting::new(&painter),
            painter,
            theme,
            piece_looks: piece_scenes.looks,
            decoration_obstacles: OnceCell::new(),
            region_builder: RefCell::new(mesh.map(RegionBuilder::new)),
            region: Cell::new(None),
            pieces: PieceInstances::new(
                map.clone(),
                piece_scenes.scenes,
                kept_cells,
                ground.clone(),
            ),
            spawns: SpawnInstances::new(
                map.clone(),
                spawn_scenes,
                spawn_parent,
                ground.clone(),
                floor_heights.clone(),
                skipped_spawns,
            ),
            floor_heights,
            bodies: Bodies::default(),
            map,
            ground,
        }
    }

    pub fn ground(&self) -> Option<Gd<B::Layer>> {
        self.ground.is_instance_valid().then(|| self.ground.clone())
    }

    pub fn region(&self) -> Option<Gd<Node>> {
        tree::node_with_id(self.region.get()?)
    }

    /// The cells that the theme's decoration blocks.
    pub fn decoration_obstacles(&self) -> &[dungeon_core::Cell] {
        self.decoration_obstacles
            .get_or_init(|| self.piece_looks.obstacles(&*self.theme.art, &self.map))
    }

    /// False if the game has freed a target. The level can then not be painted.
    pub fn has_targets(&self) -> bool {
        self.ground.is_instance_valid() && self.painter.targets.are_alive()
    }

    pub fn paint_all(&self) {
        self.painter.paint_all();
    }

    /// Erases or writes one batch of cells, and returns whether all cells are written.
    pub fn paint_some(&self) -> bool {
        self.gradual_painting.step(&self.painter)
    }

    /// The share of the cells that [`Self::paint_some`] has written.
    pub fn painted_share(&self) -> f32 {
        self.gradual_painting.progress(&self.painter)
    }

    /// Takes the cells inside `rect` from `painting`, which must be for this level's libraries.
    pub fn repaint(&self, rect: Rect, painting: Painting<Painted<B>>) {
        self.painter.repaint(rect, &self.theme.layers(painting, &self.map));
    }

    /// Whether nodes must wait for the end of the frame. The caller may be a physics callback, in
    /// which no body can enter the tree.
    pub fn must_spawn_later(&self) -> bool {
        self.spawns.parent().is_some_and(|parent| parent.is_inside_tree())
    }

    /// Adds the navigation region first, then the pieces, then the spawns.
    pub fn add_next_node(&self) -> Added {
        if let Some(builder) =
            self.region_builder.take().filter(|_| self.ground.is_instance_valid())
        {
            self.build_region(builder);
        } else if !self.pieces.are_added() {
            self.pieces.add_next();
        } else if self.spawns.are_added() {
            return Added::All;
        } else if let Some(node) = self.spawns.add_next() {
            return Added::Spawn(node);
        }
        Added::Other
    }

    /// Call it once a frame after the last node was added.
    pub fn readiness(&self) -> Readiness {
        let Some(ground) = self.ground() else { return Readiness::Never };
        if !self.settling.has_begun() {
            self.refine_merge_grid();
            self.move_bodies_soon();
        }
        match self.settling.is_over::<B>(&ground, &self.map, self.region()) {
            true => Readiness::Ready,
            false => Readiness::Waiting,
        }
    }

    /// Call it in each frame in which nodes were added, so that they meet no body in its old place.
    pub fn move_bodies_soon(&self) {
        self.ground().inspect(|ground| self.bodies.move_soon::<B>(&ground.clone().upcast()));
    }

    /// How far above the ground's origin one stands in `cell`, if a piece has its own floor there.
    pub fn floor_height(&self, cell: dungeon_core::Cell) -> Option<f32> {
        self.floor_heights.get(&cell).copied()
    }

    /// The nodes that were made so far and still exist.
    pub fn nodes(&self) -> Vec<Gd<Node>> {
        let made = self.pieces.nodes().into_iter().chain(self.spawns.nodes());
        made.chain(self.region()).collect()
    }

    /// Ends all work on the level, and gives up every node that it made.
    pub fn stop(&self) -> OldNodes {
        self.painter.stop();
        self.settling.stop();
        self.region_builder.take();
        let mut old = OldNodes::default();
        self.pieces.stop().into_iter().for_each(|id| old.add(id, None));
        self.spawns.stop(&mut old);
        self.region.take().into_iter().for_each(|id| old.add(id, None));
        old
    }

    fn refine_merge_grid(&self) {
        if let Some((region, spacing)) = self.region().zip(self.vertex_spacing) {
            navigation::refine_merge_grid::<B>(region, spacing);
        }
    }

    fn build_region(&self, mut builder: RegionBuilder<B>) {
        match builder.step(&self.ground, &self.map) {
            Some(region) => {
                self.region.set(Some(region.instance_id()));
                tree::add_internal(&self.ground.clone().upcast(), region, "DungeonNavigation");
                self.refine_merge_grid();
            }
            None => drop(self.region_builder.replace(Some(builder))),
        }
    }
}

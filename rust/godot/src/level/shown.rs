//! One map as it is shown in the scene.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use dungeon_core::Map;
use dungeon_core::tiling::{PieceArt, PieceLooks};
use godot::prelude::*;

use super::bodies::Bodies;
use super::build::BuildResult;
use super::decoration_instances::DecorationInstances;
use super::gradual_painting::GradualPainting;
use super::navigation::{self, RegionBuilder};
use super::navigation_parts::{NavigationSource, RegionParts};
use super::old_nodes::OldNodes;
use super::output::Output;
use super::painter::Painter;
use super::settling::Settling;
use super::spawn_instances::SpawnInstances;
use super::targets::GROUND;
use super::theme::CheckedTheme;
use crate::backend::{Backend, Content};
use crate::pieces::{FloorHeights, PieceInstances};
use crate::util::tree;

/// Painting and adding nodes run the game's scripts, which may replace this level. So a level is
/// shared, changes behind `&self`, and does nothing more once it is stopped.
pub struct Level<B: Backend> {
    /// As it was before any edit.
    pub(super) map: Arc<Map>,
    ground: Gd<B::Layer>,
    pub(super) theme: CheckedTheme<B>,
    pub(super) piece_looks: Arc<PieceLooks<Content<B>>>,
    decoration_obstacles: OnceCell<Vec<dungeon_core::Cell>>,
    pub(super) painter: Painter<B>,
    gradual_painting: GradualPainting<B>,
    region_builder: RefCell<Option<RegionBuilder<B>>>,
    region: Cell<Option<InstanceId>>,
    /// Whether it has a region, or its cells have navigation of their own.
    pub(super) has_navigation: bool,
    /// Kept until the first edit, which makes `region_parts` of it.
    pub(super) navigation_source: Cell<Option<NavigationSource>>,
    pub(super) region_parts: RefCell<Option<RegionParts<B>>>,
    pub(super) is_being_edited: Cell<bool>,
    /// The least global distance between two vertices of the region.
    vertex_spacing: Option<f64>,
    pub(super) pieces: PieceInstances<B>,
    pub(super) decorations: DecorationInstances<B>,
    floor_heights: Rc<FloorHeights>,
    pub spawns: SpawnInstances<B>,
    bodies: Bodies,
    pub(super) settling: Settling,
    /// Empty for a flat map. With storeys, the level's own layers have no cells.
    pub(super) storeys: Vec<Level<B>>,
    /// How many of `storeys` [`Self::paint_some`] has finished, counting the level itself first.
    painted_storeys: Cell<usize>,
    /// Whether this is a storey whose ground is still to be added to its level.
    pub(super) is_loose: Cell<bool>,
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
    pub fn new(output: Output<B>, mut result: BuildResult<B>, skipped_spawns: &[usize]) -> Self {
        let storeys = Self::new_storeys(&output, &mut result);
        let Output { targets, spawn_parent, theme, spawn_scenes, piece_scenes, clearance } = output;
        let BuildResult { map: edited, painting, kept_cells, navigation, .. } = result;
        let (map, ground) = (edited.original().clone(), targets.ground());
        let knows_cells = painting.is_some();
        let mut painting = painting.unwrap_or_default();
        let placed = std::mem::take(&mut painting.scenes);
        let decorations =
            DecorationInstances::new(map.clone(), theme.scenes.clone(), placed, &targets);
        let layers = theme.layers(painting, &edited);
        let painter = Painter::new(targets, layers, knows_cells);
        let (mesh, source) = navigation.filter(|(mesh, _)| !mesh.polygons.is_empty()).unzip();
        let floor_heights = Rc::new(piece_scenes.floor_heights(&map));
        let has_own_navigation = navigation::has_own::<B>(&ground, &theme.libraries[GROUND]);
        let has_navigation = has_own_navigation || mesh.is_some();
        let settling = Settling::new(has_own_navigation);
        if edited.is_edited() {
            settling.note_edit(has_navigation);
        }
        Self {
            storeys,
            painted_storeys: Cell::new(0),
            is_loose: Cell::new(false),
            settling,
            has_navigation,
            navigation_source: Cell::new(source),
            region_parts: RefCell::new(None),
            is_being_edited: Cell::new(false),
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
            decorations,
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

    /// The cells that the theme's decoration blocked before any edit.
    pub fn decoration_obstacles(&self) -> &[dungeon_core::Cell] {
        self.decoration_obstacles
            .get_or_init(|| self.piece_looks.obstacles(&*self.theme.art, &self.map))
    }

    pub fn has_walls_on_edges(&self) -> bool {
        self.theme.art.has_walls_on_edges()
    }

    /// How many cells above a wall's foot its top is painted, at most.
    pub fn face_height(&self) -> i32 {
        self.theme.art.face_height()
    }

    /// False if the game has freed a target. The level can then not be painted.
    pub fn has_targets(&self) -> bool {
        self.ground.is_instance_valid()
            && self.painter.targets.are_alive()
            && self.storeys.iter().all(Self::has_targets)
    }

    pub fn paint_all(&self) {
        self.painter.paint_all();
        self.storeys.iter().for_each(Self::paint_all);
    }

    /// Erases or writes one batch of cells, and returns whether all cells are written.
    pub fn paint_some(&self) -> bool {
        let done = self.painted_storeys.get();
        let level = done.checked_sub(1).map_or(self, |storey| self.storey(storey));
        if level.gradual_painting.step(&level.painter) {
            self.painted_storeys.set(done + 1);
        }
        self.painted_storeys.get() > self.storeys.len()
    }

    /// The share of the cells that [`Self::paint_some`] has written.
    pub fn painted_share(&self) -> f32 {
        match self.storeys.len() {
            0 => self.gradual_painting.progress(&self.painter),
            count => self.storeys.iter().map(Self::painted_share).sum::<f32>() / count as f32,
        }
    }

    /// Whether nodes must wait for the end of the frame. The caller may be a physics callback, in
    /// which no body can enter the tree.
    pub fn must_spawn_later(&self) -> bool {
        self.spawns.parent().is_some_and(|parent| parent.is_inside_tree())
    }

    /// Adds the navigation region first, then the pieces, the decoration and the spawns.
    pub fn add_next_node(&self) -> Added {
        if let Some(builder) =
            self.region_builder.take().filter(|_| self.ground.is_instance_valid())
        {
            self.build_region(builder);
        } else if !self.pieces.are_added() {
            self.pieces.add_next();
        } else if !self.decorations.are_added() {
            self.decorations.add_next();
        } else if let Some(storey) = self.storeys.iter().find(|storey| storey.has_nodes_to_add()) {
            storey.add_next_node();
        } else if self.spawns.are_added() {
            return Added::All;
        } else if let Some(node) = self.spawns.add_next() {
            return Added::Spawn(node);
        }
        Added::Other
    }

    /// Whether a storey still lacks its region, a piece or a decoration.
    fn has_nodes_to_add(&self) -> bool {
        let has_region_to_add =
            self.region_builder.borrow().is_some() && self.ground.is_instance_valid();
        has_region_to_add || !self.pieces.are_added() || !self.decorations.are_added()
    }

    /// Call it once a frame after the last node was added.
    pub fn readiness(&self) -> Readiness {
        let Some(ground) = self.ground() else { return Readiness::Never };
        // Where each storey has a region, only that of the shown storey can answer.
        let is_shown =
            |it: &&Self| it.region().is_some_and(|region| region.get("enabled").booleanize());
        if let Some(storey) = self.storeys.iter().find(is_shown) {
            return storey.readiness();
        }
        if !self.settling.has_begun() {
            self.refine_merge_grid();
            self.move_bodies_soon();
        }
        let parts = self.region_parts.try_borrow();
        let has_old_mesh = self.region().is_some()
            && parts.is_ok_and(|it| it.iter().any(|parts| !parts.are_in_use()));
        match self.settling.is_over::<B>(&ground, &self.map, self.region(), has_old_mesh) {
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
        made.chain(self.decorations.nodes())
            .chain(self.region())
            .chain(self.storey_grounds())
            .collect()
    }

    /// Ends all work on the level, and gives up every node that it made.
    pub fn stop(&self) -> OldNodes {
        self.painter.stop();
        self.settling.stop();
        self.region_builder.take();
        let mut old = OldNodes::default();
        for storey in &self.storeys {
            // Its nodes are freed one at a time, before its ground.
            let ground = storey.ground().filter(|_| !storey.is_loose.get());
            ground.into_iter().for_each(|ground| old.add(ground.instance_id(), None));
            storey.stop().existing().iter().for_each(|node| old.add(node.instance_id(), None));
        }
        self.pieces.stop().into_iter().for_each(|id| old.add(id, None));
        self.decorations.stop().into_iter().for_each(|id| old.add(id, None));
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

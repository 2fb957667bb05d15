//! What follows the painting: navigation, spawns, and the wait until the engine has caught up.

use std::rc::Rc;
use std::sync::Arc;

use dungeon_core::Map;
use dungeon_core::navigation::NavigationMesh;
use godot::classes::Engine;
use godot::prelude::*;

use super::Dimension;
use super::order::Stage;
use crate::navigation::RegionBuilder;
use crate::spawn::Crowd;

/// Shapes answer queries after a whole physics step, and the one under way may have begun before them.
const SETTLING_FRAMES: u64 = 2;
/// Navigation that tiles carry may never lead to the exit, so the wait ends after this many
/// physics frames.
const PATIENCE_FRAMES: u64 = 600;

pub struct Level<M: Dimension> {
    map: Arc<Map>,
    ground: Gd<M::Layer>,
    pub crowd: Rc<Crowd<M>>,
    builder: Option<RegionBuilder<M>>,
    region: Option<InstanceId>,
    /// Whether its steps keep to the frame budget.
    pub is_gradual: bool,
    phase: Phase,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Growing,
    /// Everything is made, and was in the tree at that physics frame.
    Settling(Option<u64>),
    Ready,
}

/// What a step leaves to its caller, because it runs the game's scripts.
pub enum Step<M: Dimension> {
    Nothing,
    AddRegion { region: Gd<Node>, ground: Gd<Node> },
    Spawn(Rc<Crowd<M>>),
}

impl<M: Dimension> Level<M> {
    pub fn new(
        stage: Stage<M>,
        map: Arc<Map>,
        mesh: Option<NavigationMesh>,
        skipped: &[usize],
    ) -> Self {
        let ground = stage.easel.targets.ground();
        Self {
            crowd: Rc::new(Crowd::new(
                map.clone(),
                stage.cast,
                stage.spawn_parent,
                ground.clone(),
                skipped,
            )),
            builder: mesh.filter(|mesh| !mesh.polygons.is_empty()).map(RegionBuilder::new),
            region: None,
            is_gradual: false,
            phase: Phase::Growing,
            map,
            ground,
        }
    }

    pub fn is_growing(&self) -> bool {
        self.phase == Phase::Growing
    }

    pub fn is_ready(&self) -> bool {
        self.phase == Phase::Ready
    }

    pub fn ground(&self) -> Option<Gd<M::Layer>> {
        self.ground.is_instance_valid().then(|| self.ground.clone())
    }

    pub fn region(&self) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(self.region?).ok()
    }

    /// Makes a little more of the level.
    pub fn step(&mut self) -> Step<M> {
        if let Some(mut builder) = self.builder.take().filter(|_| self.ground.is_instance_valid()) {
            if let Some(region) = builder.step(&self.ground, &self.map) {
                self.region = Some(region.instance_id());
                return Step::AddRegion { region, ground: self.ground.clone().upcast() };
            }
            self.builder = Some(builder);
        } else if self.crowd.has_entered() {
            self.phase = Phase::Settling(None);
        } else {
            return Step::Spawn(self.crowd.clone());
        }
        Step::Nothing
    }

    /// True once, when collision and navigation first answer queries.
    pub fn becomes_ready(&mut self) -> bool {
        let Phase::Settling(since) = self.phase else { return false };
        if !self.ground.is_instance_valid() {
            self.phase = Phase::Ready;
            return false;
        }
        let now = Engine::singleton().get_physics_frames();
        let since =
            self.ground.upcast_ref::<Node>().is_inside_tree().then_some(since.unwrap_or(now));
        let waited = since.map_or(0, |since| now - since);
        let answers =
            || waited > PATIENCE_FRAMES || M::answers(&self.ground, &self.map, self.region());
        self.phase = if waited >= SETTLING_FRAMES && answers() {
            Phase::Ready
        } else {
            Phase::Settling(since)
        };
        self.is_ready()
    }

    /// Gives up every node that it made.
    pub fn disband(self) -> Vec<InstanceId> {
        let mut nodes = self.crowd.disband();
        nodes.extend(self.region);
        nodes
    }
}

//! What a minimap asks of a fog node, whichever class that is.

use dungeon_core::fog_of_war::FogOfWar;
use dungeon_core::{Result, refuse};
use godot::prelude::*;

use super::node_2d::DungeonFog2D;
use super::node_3d::DungeonFog3D;
use super::sight::Sight;

pub enum FogLink {
    Flat(Gd<DungeonFog2D>),
    Spatial(Gd<DungeonFog3D>),
}

impl FogLink {
    pub fn of(node: Gd<Node>) -> Result<Self> {
        match node.try_cast().map(Self::Flat).or_else(|it| it.try_cast().map(Self::Spatial)) {
            Ok(link) => Ok(link),
            Err(other) => refuse!(
                "fog is a {}. Set it to a DungeonFog2D or 3D, or leave it empty.",
                other.get_class()
            ),
        }
    }

    pub fn generator(&self) -> Option<Gd<Node>> {
        match self {
            Self::Flat(fog) => fog.bind().generator.read().map(Gd::upcast),
            Self::Spatial(fog) => fog.bind().generator.read().map(Gd::upcast),
        }
    }

    pub fn follow(&self) -> Option<Gd<Node>> {
        match self {
            Self::Flat(fog) => fog.bind().follow.read().map(Gd::upcast),
            Self::Spatial(fog) => fog.bind().follow.read().map(Gd::upcast),
        }
    }

    /// Calls `read` with the fog of the current map, and a number that no other fog has.
    pub fn read(&mut self, read: impl FnOnce(&FogOfWar, u64)) {
        let read = |sight: &Sight| read(&sight.fog, sight.id);
        match self {
            Self::Flat(fog) => read(fog.bind_mut().current()),
            Self::Spatial(fog) => read(fog.bind_mut().current()),
        }
    }
}

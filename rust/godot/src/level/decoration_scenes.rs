//! The scenes of a theme's decorations, and of its roles' themes.

use std::collections::HashMap;

use dungeon_core::{Result, refuse};
use godot::classes::ClassDb;
use godot::prelude::*;

use crate::backend::SpawnBackend;
use crate::resources::theme::RoleTheme;

/// By instance id, which is the number that the core knows a scene by.
#[derive(Clone, Default)]
pub struct DecorationScenes(HashMap<i64, Gd<PackedScene>>);

impl DecorationScenes {
    pub fn read<B: SpawnBackend>(theme: &B::Theme, roles: &[RoleTheme<B::Theme>]) -> Result<Self> {
        let mut scenes = Self::default();
        scenes.add::<B>(theme).map_err(|error| error.within("theme"))?;
        for role in roles {
            scenes.add::<B>(&role.theme.bind()).map_err(|error| error.within(&role.owner))?;
        }
        Ok(scenes)
    }

    pub fn get(&self, number: i64) -> Option<&Gd<PackedScene>> {
        self.0.get(&number)
    }

    fn add<B: SpawnBackend>(&mut self, theme: &B::Theme) -> Result<()> {
        for (index, scene) in B::decoration_scenes(theme) {
            check::<B>(&scene).map_err(|error| error.within(format!("decorations[{index}]")))?;
            self.0.insert(scene.instance_id().to_i64(), scene);
        }
        Ok(())
    }
}

/// Refuses a scene that could not be made, or not be placed.
fn check<B: SpawnBackend>(scene: &Gd<PackedScene>) -> Result<()> {
    let Some(state) = scene.get_state().filter(|_| scene.can_instantiate()) else {
        refuse!("scene is an empty scene. Assign a saved scene, or null.");
    };
    let root = state.get_node_type(0);
    if !root.is_empty() && ClassDb::singleton().is_parent_class(&root, B::FOREIGN_ROOT) {
        refuse!(
            "the root of scene is a {root}, which this generator cannot place. Use a 2D scene in \
             a 2D theme, and a 3D scene in a 3D theme."
        );
    }
    Ok(())
}

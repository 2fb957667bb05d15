//! What the 2D and the 3D theme of a role share.

use dungeon_core::{Result, refuse};
use godot::obj::{Bounds, bounds};
use godot::prelude::*;

/// The theme of one role.
pub struct RoleTheme<T: GodotClass> {
    pub role_id: String,
    /// What errors call the role.
    pub owner: String,
    pub theme: Gd<T>,
}

impl<T: GodotClass + Bounds<Declarer = bounds::DeclUser>> RoleTheme<T> {
    /// The role's id, and what `read` makes of the theme. An error names the role and `property`.
    pub(super) fn read<A>(
        &self,
        property: &str,
        read: impl FnOnce(&T) -> Result<A>,
    ) -> Result<(String, A)> {
        let art = read(&self.theme.bind()).map_err(|it| it.within(property).within(&self.owner))?;
        Ok((self.role_id.clone(), art))
    }
}

/// A layer has only one library, so a role's theme cannot bring another.
pub(super) fn check_library<L: GodotClass>(
    property: &str,
    own: &Option<Gd<L>>,
    of_level: &[Gd<L>; 3],
) -> Result<()> {
    if own.as_ref().is_some_and(|own| !of_level.contains(own)) {
        let class = L::class_id();
        refuse!(
            "{property} is not the {class} of the level, and a role cannot bring its own. \
             Add the role's art to the level's {class}, and clear {property}."
        );
    }
    Ok(())
}

use dungeon_core::generate::modifier::Modifier;
use dungeon_core::generate::piece::Piece;
use dungeon_core::generate::role::Role;
use dungeon_core::{Result, refuse};

use super::dungeon_role::{DungeonRole, RoleData};
use crate::resources::modifier::ModifierList;
use crate::resources::piece::PieceData;
use crate::util::property::Resources;

/// A copy of a `room_roles` property: each role that is set, with its index.
#[derive(Clone, Default)]
pub struct RoleList(Vec<(usize, RoleData)>);

impl RoleList {
    pub fn new(roles: &Resources<DungeonRole>) -> Self {
        Self(roles.present().map(|(index, role)| (index, role.bind().data())).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &RoleData> {
        self.0.iter().map(|(_, role)| role)
    }

    pub fn modifiers_mut(&mut self) -> impl Iterator<Item = &mut ModifierList> {
        self.0.iter_mut().map(|(_, role)| &mut role.modifiers)
    }

    /// The roles as the core knows them. The core checks their ranges.
    pub fn settings(
        &self,
        read_piece: fn(&PieceData) -> Result<Piece>,
        read_modifiers: fn(&ModifierList) -> Result<Vec<Modifier>>,
    ) -> Result<Vec<Role>> {
        let read = |(index, role): &(usize, RoleData)| {
            // The core would give the wrong index, since it never sees the elements that are null.
            if role.id.is_empty() {
                refuse!(
                    "DungeonRole: room_roles[{index}] has no id. Give it one, such as \"shop\"."
                );
            }
            Ok(Role {
                pieces: role.pieces.read_each(read_piece)?,
                modifiers: read_modifiers(&role.modifiers).map_err(|it| it.within(&role.owner))?,
                ..role.settings.clone()?
            })
        };
        self.0.iter().map(read).collect()
    }
}

//! What all modifier resources have in common, and the property that holds a list of them.

use dungeon_core::Result;
use dungeon_core::generate::modifier::ModifierKind;
use godot::builtin::AnyArray;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, Var};

use super::layout::LayoutSlot;
use super::piece::{DungeonPiece, PieceList};
use crate::util::property::{List, Resources, property_type};
use crate::util::tool_script;

/// Implemented with `#[godot_dyn]`, which is all it takes for the inspector to offer a modifier.
pub trait ModifierResource {
    fn data(&self) -> ModifierData;
}

/// A copy of a modifier's properties, which can be used while scenes and scripts run.
pub struct ModifierData {
    pub enabled: bool,
    pub chance: f64,
    pub step: Result<Step>,
}

pub enum Step {
    /// Settings that refer to no other resource.
    Plain(ModifierKind),
    Vault(Resources<DungeonPiece>),
    Blend {
        layout: LayoutSlot,
        coverage: f64,
    },
    Script,
}

/// A list of modifiers as a property. The inspector offers only modifiers, and any other resource
/// that a script adds gives an error when it is used.
#[derive(Default)]
pub struct ModifierSlots(Resources<Resource>);

property_type!([] ModifierSlots, via AnyArray, seen as Array<Option<DynGd<Resource, dyn ModifierResource>>>);

impl ModifierSlots {
    fn read(&self) -> AnyArray {
        self.0.read()
    }

    fn write(&mut self, value: AnyArray) {
        List::write(&mut self.0, value);
    }

    pub fn list(&self) -> ModifierList {
        ModifierList { role_id: None, slots: self.0.0.iter_shared().collect() }
    }
}

/// A copy of a list of modifiers. Empty slots stay, because a modifier's place decides its random
/// numbers.
#[derive(Clone, Default)]
pub struct ModifierList {
    role_id: Option<String>,
    pub slots: Vec<Option<Gd<Resource>>>,
}

impl ModifierList {
    pub fn of_role(self, id: &str) -> Self {
        Self { role_id: Some(id.to_owned()), ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.slots.iter().all(Option::is_none)
    }

    /// What errors call the slot with that index.
    pub fn name_of(&self, index: usize) -> String {
        format!(
            "{}[{index}]",
            if self.role_id.is_some() { "modifiers" } else { "layout_modifiers" }
        )
    }

    /// `None` if the slot holds no modifier.
    pub fn data(&self, index: usize) -> Option<ModifierData> {
        let modifier = self.slots[index].clone()?.try_dynify::<dyn ModifierResource>().ok()?;
        Some(modifier.dyn_bind().data())
    }

    /// The pieces of each vault modifier that is enabled.
    pub fn pieces(&self) -> impl Iterator<Item = PieceList> {
        (0..self.slots.len()).filter_map(|index| match self.data(index)? {
            ModifierData { enabled: true, step: Ok(Step::Vault(pieces)), .. } => {
                Some(self.vault_pieces(index, &pieces))
            }
            _ => None,
        })
    }

    /// The `pieces` of the vault modifier with that index.
    pub fn vault_pieces(&self, index: usize, pieces: &Resources<DungeonPiece>) -> PieceList {
        let role = self.role_id.as_ref().map(|id| format!("{id}/")).unwrap_or_default();
        PieceList::with_prefix("DungeonVaultModifier", &format!("{role}vault{index}/"), pieces)
    }

    /// Why the slot with that index cannot run, if it has a script that the editor does not run.
    pub fn lacks_tool(&self, index: usize) -> Option<String> {
        let is_script = |it: &ModifierData| it.enabled && matches!(it.step, Ok(Step::Script));
        self.data(index).filter(is_script)?;
        tool_script::why_not_run(self.slots[index].as_ref()?, &self.name_of(index))
    }

    /// Empties the slots that [`Self::lacks_tool`] finds, and gives its reasons.
    pub fn skip_scripts_without_tool(&mut self) -> Vec<String> {
        let indexes = 0..self.slots.len();
        indexes.filter_map(|it| self.lacks_tool(it).inspect(|_| self.slots[it] = None)).collect()
    }
}

//! From a list of modifier resources to the core's modifiers.

use dungeon_core::generate::modifier::{BlendModifier, Modifier, ModifierKind, VaultModifier};
use dungeon_core::{Error, Result, refuse};

use super::script::MODIFY;
use crate::layouts::read::read as read_layout;
use crate::layouts::scripts::script_of;
use crate::pieces;
use crate::resources::modifier::{ModifierData, ModifierList, Step};

/// This may instantiate the scenes of pieces, so the caller must have nothing bound.
pub fn read(list: &ModifierList) -> Result<Vec<Modifier>> {
    let count = list.slots.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
    (0..count).map(|index| read_one(list, index)).collect()
}

fn read_one(list: &ModifierList, index: usize) -> Result<Modifier> {
    let off =
        || Modifier { enabled: false, ..Modifier::new(ModifierKind::Vault(Default::default())) };
    let Some(resource) = &list.slots[index] else { return Ok(off()) };
    let (name, class) = (list.name_of(index), resource.get_class());
    let Some(ModifierData { enabled, chance, step }) = list.data(index) else {
        refuse!("{name} is a {class}. Assign a modifier such as DungeonSurfaceModifier, or null.");
    };
    if !enabled {
        return Ok(off());
    }
    if let Some(reason) = list.lacks_tool(index) {
        refuse!("{reason}");
    }
    let within = |error: Error| error.within(&name).within(&class);
    let kind = match step.map_err(within)? {
        Step::Plain(kind) => kind,
        Step::Vault(own) => {
            let pieces = list.vault_pieces(index, &own).read_each(pieces::settings);
            ModifierKind::Vault(VaultModifier { pieces: pieces.map_err(|it| it.within(&name))? })
        }
        Step::Blend { layout, coverage } => {
            let own = layout.0.is_some().then(|| read_layout(&layout)?.for_blending());
            ModifierKind::Blend(BlendModifier {
                layout: own.transpose().map_err(within)?,
                coverage,
            })
        }
        Step::Script => ModifierKind::Script(script_of(resource.clone(), MODIFY)),
    };
    Ok(Modifier { enabled, chance, kind })
}

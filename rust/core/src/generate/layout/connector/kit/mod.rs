//! The authored pieces, checked and prepared for growth.

mod checks;
mod entries;
mod entry;
mod order;
mod piece_checks;

pub use self::entries::Kit;
pub use self::entry::Entry;
pub use self::order::{Branching, PieceFilter};
pub(crate) use self::piece_checks::{check_counts, read_lone_piece};
use super::settings::ConnectorLayout;
use crate::Result;

impl<'a> Kit<'a> {
    pub fn new(layout: &'a ConnectorLayout) -> Result<Self> {
        let entries = layout.pieces.iter().enumerate().map(|(index, piece)| {
            Entry::new(index, piece, layout)
                .map_err(|error| error.within(format!("piece \"{}\"", piece.id_at(index))))
        });
        let entries = entries.collect::<Result<_>>()?;
        let kit = Self { entries, procedural_share: layout.procedural_share };
        checks::check_kit(&kit, layout)?;
        Ok(kit)
    }
}

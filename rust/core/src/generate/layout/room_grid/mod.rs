//! A grid of rooms whose exits match: give each slot a type of room, then join the groups of rooms
//! that remain separate.

mod builder;
mod joins;
mod passage;
mod settings;
mod types;

use self::builder::Builder;
pub use self::settings::{MAX_SLOT_SIDE, RoomGridLayout};
use super::interface::Layout;
use crate::Result;
use crate::base::random::Stage;
use crate::generate::carving::Carving;
use crate::generate::job::Job;

impl Layout for RoomGridLayout {
    fn name(&self) -> &'static str {
        "DungeonRoomGridLayout"
    }

    fn carve(&self, job: &mut Job) -> Result<Carving> {
        self.check()?;
        let lattice = self.lattice()?;
        let mut rng = job.stream(Stage::Layout);

        let drawn = types::draw(lattice.count, self.exit_weights, &mut rng, job)?;
        let joined = joins::join_groups(drawn.clone(), &mut rng, job)?;

        let mut builder = Builder::new(self, lattice, &joined, job.branch(Stage::Layout, 1));
        builder.build(&drawn, "Rooms", 0.4..0.9, job)?;
        builder.build(&joined, "Groups joined", 0.9..1.0, job)?;
        let mut carving = builder.into_carving();
        carving.hangs_doors = self.doors;
        Ok(carving)
    }
}

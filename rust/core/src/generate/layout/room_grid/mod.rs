//! A grid of rooms whose exits match: give each slot a type of room, then join the groups of rooms
//! that remain separate.

mod builder;
mod growth;
mod joins;
mod passage;
mod settings;
mod types;

use std::sync::Arc;

use self::builder::Builder;
pub use self::settings::{MAX_SLOT_SIDE, RoomGridLayout};
use super::interface::Layout;
use super::room_rules::RoomRules;
use crate::base::pausing::Pausable;
use crate::base::random::Stage;
use crate::generate::carving::{Carving, DigStyle};
use crate::generate::frame::Frame;
use crate::generate::job::Job;
use crate::generate::role::{Location, Role};
use crate::generate::seams::{LatticeSeam, Seam};
use crate::{Result, Size, Span};

impl Layout for RoomGridLayout {
    fn name(&self) -> &'static str {
        "DungeonRoomGridLayout"
    }

    fn resized(&self, size: Size) -> Result<Arc<dyn Layout>> {
        Ok(Arc::new(Self { frame: Frame { size, ..self.frame }, ..self.clone() }))
    }

    fn room_rules(&self, _: &[Role]) -> Result<RoomRules> {
        self.check()?;
        let (count, slots) = (self.fixed_room_count(), self.lattice()?.count.area() as i32);
        let Self { corridor_width, doors, .. } = *self;
        let style =
            DigStyle { corridor_width, doors, is_natural: false, keeps_rooms: count.is_some() };
        Ok(RoomRules {
            largest_room: Some(self.largest_room()),
            most_rooms: Some(count.map_or((slots, "size"), |count| (count.max, "room_count"))),
            ..RoomRules::procedural(self.frame, style)
        })
    }

    fn seam(&self) -> Seam {
        let (node_size, weights) = (self.space(), self.exit_weights);
        let exits: f64 =
            weights.iter().zip(0..).map(|(weight, exits)| weight * f64::from(exits)).sum();
        let room_size = if self.fill_slots { node_size } else { self.min_room_size };
        let has_count = self.fixed_room_count().is_some();
        Seam::Lattice(LatticeSeam {
            node_size,
            wall: self.wall(),
            link_share: if has_count { 0.0 } else { exits / weights.iter().sum::<f64>() / 4.0 },
            room_size: (!has_count).then_some(room_size),
        })
    }

    fn carve_for_roles<'a>(
        &'a self,
        roles: &'a [Role],
        job: &'a mut Job,
    ) -> Pausable<'a, Result<Carving>> {
        Box::pin(self.carve_terrain(roles, job))
    }
}

impl RoomGridLayout {
    async fn carve_terrain(&self, roles: &[Role], job: &mut Job<'_>) -> Result<Carving> {
        self.check()?;
        let lattice = self.lattice()?;
        let mut rng = job.stream(Stage::Layout);

        let drawn = match self.fixed_room_count() {
            Some(Span { min, max }) => {
                let leaves = roles.iter().filter(|role| role.location == Location::Leaf);
                // The exit takes a dead end too.
                let dead_ends = leaves.map(|role| role.min_count as usize).sum::<usize>() + 1;
                growth::grow(lattice.count, rng.between(min, max), dead_ends, &mut rng)
            }
            None => types::draw(lattice.count, self.exit_weights, &mut rng, job)?,
        };
        let joined = joins::join_groups(drawn.clone(), &mut rng, job)?;

        job.checkpoint(0.4).await?;
        let mut builder = Builder::new(self, lattice, &joined, job.branch(Stage::Layout, 1));
        builder.build(&drawn, "Rooms", 0.4..0.9, job)?;
        job.checkpoint(0.9).await?;
        builder.build(&joined, "Groups joined", 0.9..1.0, job)?;
        let start = builder.middle(growth::start_slot(lattice.count)).top_left();
        let mut carving = builder.into_carving();
        carving.marks.first_room = self.fixed_room_count().map(|_| start);
        (carving.is_connected, carving.hangs_doors) = (true, self.doors);
        Ok(carving)
    }
}

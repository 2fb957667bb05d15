//! Rooms in a binary space partition: split the map, put a room in each leaf, and join the two
//! sides of every split.

mod chunks;
mod elbow;
mod facing;
mod floor;
mod settings;
mod tree;

use std::sync::Arc;

use self::floor::Floor;
pub use self::settings::{Bend, BspLayout, CorridorStyle, SplitAxis};
use self::tree::Tree;
use super::interface::Layout;
use super::room_rules::RoomRules;
use crate::base::pausing::{self, Pausable};
use crate::base::random::{Stage, Stream, share_of};
use crate::generate::carving::{Carving, DigStyle};
use crate::generate::frame::Frame;
use crate::generate::job::{Change, Job};
use crate::generate::role::Role;
use crate::generate::seams::{Seam, Site};
use crate::{CellKind, Rect, Result, Size};

impl Layout for BspLayout {
    fn name(&self) -> &'static str {
        "DungeonBspLayout"
    }

    fn resized(&self, size: Size) -> Result<Arc<dyn Layout>> {
        Ok(Arc::new(Self { frame: Frame { size, ..self.frame }, ..self.clone() }))
    }

    fn room_rules(&self, _: &[Role]) -> Result<RoomRules> {
        self.check()?;
        let space = self.frame.inner().grown(-self.padding()).size();
        // Rooms without padding can touch, and then become one room.
        let max = if self.padding() > 0 { self.max_room_size } else { space };
        let largest = Size::new(max.width.min(space.width), max.height.min(space.height));
        let style = DigStyle {
            corridor_width: self.corridor_width,
            doors: self.doors,
            ..DigStyle::default()
        };
        Ok(RoomRules {
            largest_room: Some((largest, if largest == space { "size" } else { "max_room_size" })),
            new_room: Some(self.min_room_size),
            ..RoomRules::procedural(self.frame, style)
        })
    }

    fn carve_for_roles<'a>(
        &'a self,
        _: &'a [Role],
        job: &'a mut Job,
    ) -> Pausable<'a, Result<Carving>> {
        Box::pin(self.carve_in(Some, job))
    }

    fn seam(&self) -> Seam {
        self.room_seam()
    }

    fn carve_chunk(&self, site: &Site, job: &mut Job) -> Option<Result<Carving>> {
        Some(pausing::finish(self.carve_in(|leaf| self.space_beside_seams(leaf, site), job)))
    }
}

impl BspLayout {
    /// `space_in` gives the part of a leaf that holds its room, if it gets one.
    async fn carve_in(
        &self,
        space_in: impl Fn(Rect) -> Option<Rect>,
        job: &mut Job<'_>,
    ) -> Result<Carving> {
        self.check()?;
        let mut rng = job.stream(Stage::Layout);
        let mut carving = Carving::new(self.frame);

        let tree = Tree::grow(self, &mut rng);
        carving.plan.partitions = tree.partitions();
        for level in carving.plan.partitions.chunk_by(|a, b| a.depth == b.depth) {
            job.record("Split", || Change::Partitions(level.to_vec()));
        }

        let room = |&leaf: &Rect| match space_in(leaf) {
            Some(space) => self.room_in(space, &mut rng),
            None => Rect::at(leaf.center(), Size::default()),
        };
        let rooms: Vec<Rect> = tree.leaves.iter().map(room).collect();
        rooms.iter().for_each(|&room| carving.dig_room(room));
        job.record("Rooms", || {
            Change::Cells(rooms.iter().map(|&room| (room, CellKind::Room)).collect())
        });

        let are_joined = self.join_siblings(&tree, &rooms, &mut carving, job).await?;
        carving.is_connected = are_joined && !rooms.iter().any(|room| room.is_empty());
        carving.hangs_doors = self.doors;
        Ok(carving)
    }

    fn room_in(&self, leaf: Rect, rng: &mut Stream) -> Rect {
        let space = leaf.grown(-self.padding());
        let mut side = |available: i32, min: i32, max: i32| {
            let largest = available.min(max);
            let length =
                rng.between((largest - share_of(largest, self.room_shrink)).max(min), largest);
            (rng.between(0, available - length), length)
        };
        let (x, width) = side(space.width, self.min_room_size.width, self.max_room_size.width);
        let (y, height) = side(space.height, self.min_room_size.height, self.max_room_size.height);
        Rect::new(space.x + x, space.y + y, width, height)
    }

    /// Tells whether every split got a corridor.
    async fn join_siblings(
        &self,
        tree: &Tree,
        rooms: &[Rect],
        carving: &mut Carving,
        job: &mut Job<'_>,
    ) -> Result<bool> {
        let mut are_joined = true;
        let (floor, mut rng) = (&mut Floor::new(carving, rooms), job.branch(Stage::Layout, 1));
        for level in tree.splits.chunk_by(|a, b| a.depth == b.depth).rev() {
            for split in level {
                let legs = match self.corridor_style {
                    CorridorStyle::Facing => facing::corridor(self, split, floor, &mut rng),
                    CorridorStyle::FirstRooms => {
                        elbow::corridor(self, elbow::first_rooms(split, rooms), &mut rng)
                    }
                    CorridorStyle::NearestRooms => {
                        elbow::corridor(self, elbow::nearest_rooms(split, rooms), &mut rng)
                    }
                };
                are_joined &= !legs.is_empty();
                dig(&legs, "Corridor", floor, job);
            }
            job.checkpoint(1.0 / (1 + level[0].depth) as f32).await?;
        }

        // Loops come last and use their own stream, so that raising `loop_chance` only adds
        // corridors.
        let mut rng = job.branch(Stage::Layout, 2);
        // A second corridor between the same two rooms leads nowhere new.
        for split in tree.splits.iter().rev().filter(|split| split.room_count() > 2) {
            if rng.chance(self.loop_chance)
                && let Some(legs) = facing::extra_corridor(self, split, floor, &mut rng)
            {
                dig(&legs, "Loop", floor, job);
            }
        }
        Ok(are_joined)
    }
}

fn dig(legs: &[Rect], label: &'static str, floor: &mut Floor, job: &mut Job) {
    legs.iter().for_each(|&leg| floor.dig_corridor(leg));
    job.record(label, || {
        Change::Cells(legs.iter().map(|&leg| (leg, CellKind::Corridor)).collect())
    });
}

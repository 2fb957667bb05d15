//! Puts each room at the position that scores best.
//!
//! A small maze tries every position for every room. A large maze is cut into districts that take
//! turns, and a room tries only its district's positions. Each turn places a room or drops the
//! district, so the work is linear in the area.

use super::node_counts::{BATCH, NodeCounts};
use super::settings::{BY_COVERAGE, MazeLayout};
use crate::base::grid::{BitGrid, ones};
use crate::base::random::{Stream, share_of};
use crate::generate::job::{Change, Job};
use crate::generate::layout::lattice::{Lattice, Links};
use crate::{Cell, CellKind, Rect, Result, Size, Span};

/// A maze of at most this many nodes is one district.
const SMALL_MAZE_NODES: usize = 2048;
/// The longest side of a district in a larger maze, in nodes.
const DISTRICT_SIDE: i32 = 16;
/// The score of a place that no corridor could enter.
const NO_ENTRANCE: i64 = i64::MIN;

/// The rooms, in nodes. Each room touches or covers a corridor, and is at least one node from the
/// other rooms.
pub fn place(
    layout: &MazeLayout,
    lattice: &Lattice,
    links: &Links,
    rng: &mut Stream,
    job: &mut Job,
) -> Result<Vec<Rect>> {
    let sizes = Sizes::of(layout, lattice);
    let wanted = wanted_count(layout, lattice, sizes, rng);
    let mut rooms = Vec::new();
    if wanted == 0 {
        return Ok(rooms);
    }
    let mut placer = RoomPlacer::new(layout, links);
    let mut districts = districts(lattice.count);
    while rooms.len() < wanted && !districts.is_empty() {
        if districts.len() > wanted - rooms.len() {
            // In reading order, the last round would fill only the top of the map.
            rng.shuffle(&mut districts);
        }
        for district in std::mem::take(&mut districts) {
            if rooms.len() < wanted
                && let Some(room) = placer.claim(district, sizes, rng)
            {
                rooms.push(room);
                districts.push(district);
                job.record("Room", || Change::Cells(vec![(lattice.block(room), CellKind::Room)]));
            }
            job.progress(0.4 + 0.2 * rooms.len() as f32 / wanted as f32)?;
        }
    }
    let smallest = lattice.block(Rect::at(Cell::default(), sizes.least()));
    warn_of_shortfalls(layout, smallest, wanted, &rooms, job);
    Ok(rooms)
}

fn wanted_count(layout: &MazeLayout, lattice: &Lattice, sizes: Sizes, rng: &mut Stream) -> usize {
    let Span { min, max } = layout.room_count;
    if max != BY_COVERAGE {
        return rng.between(min, max) as usize;
    }
    let nodes = share_of(lattice.count.area() as i32, layout.room_coverage);
    // A room's mean area is a quarter of this.
    let four_rooms =
        (sizes.widths.min + sizes.widths.max) * (sizes.heights.min + sizes.heights.max);
    min.max((4 * nodes + four_rooms / 2) / four_rooms) as usize
}

fn warn_of_shortfalls(
    layout: &MazeLayout,
    smallest: Rect,
    wanted: usize,
    rooms: &[Rect],
    job: &mut Job,
) {
    let MazeLayout { room_count, room_coverage, min_room_size, max_room_size, .. } = layout;
    if rooms.len() < room_count.min as usize {
        job.warn(format!(
            "room_count is {room_count}, but only {} room(s) fit. \
             Raise size, or lower room_count, the room sizes or sparseness.",
            rooms.len()
        ));
    } else if room_count.max == BY_COVERAGE && rooms.len() < wanted {
        job.warn(format!(
            "room_coverage {room_coverage} asks for {wanted} room(s), but only {} fit. \
             Lower room_coverage, the room sizes or sparseness.",
            rooms.len()
        ));
    }
    if !rooms.is_empty() && !smallest.size().fits_in(*max_room_size) {
        job.warn(format!(
            "No size from min_room_size {min_room_size} to max_room_size {max_room_size} lines up \
             with the corridors, so the smallest rooms are {}. Raise max_room_size to hold that.",
            smallest.size()
        ));
    }
}

/// The sides that a room may have, in nodes.
#[derive(Clone, Copy)]
struct Sizes {
    widths: Span,
    heights: Span,
}

impl Sizes {
    fn of(layout: &MazeLayout, lattice: &Lattice) -> Self {
        let (wall, pitch) = (lattice.wall, lattice.wall + layout.corridor_width);
        let nodes = |min: i32, max: i32, available: i32| {
            let least = (min + wall + pitch - 1) / pitch;
            Span::new(least, ((max + wall) / pitch).min(available).max(least))
        };
        let (min, max) = (layout.min_room_size, layout.max_room_size);
        Self {
            widths: nodes(min.width, max.width, lattice.count.width),
            heights: nodes(min.height, max.height, lattice.count.height),
        }
    }

    fn least(self) -> Size {
        Size::new(self.widths.min, self.heights.min)
    }

    fn draw(self, rng: &mut Stream) -> Size {
        let [width, height] =
            [self.widths, self.heights].map(|side| rng.between(side.min, side.max));
        Size::new(width, height)
    }
}

/// Rectangles of nearly one size that tile the lattice.
fn districts(nodes: Size) -> Vec<Rect> {
    let parts = |side: i32| match nodes.area() {
        ..=SMALL_MAZE_NODES => 1,
        _ => (side + DISTRICT_SIDE - 1) / DISTRICT_SIDE,
    };
    let (across, down) = (parts(nodes.width), parts(nodes.height));
    let corner =
        |part: Cell| Cell::new(part.x * nodes.width / across, part.y * nodes.height / down);
    let one = Cell::new(1, 1);
    let district = |part| Rect::spanning(corner(part), corner(part + one) - one);
    Rect::new(0, 0, across, down).cells().map(district).collect()
}

/// Finds positions for rooms. The corridors are counted only once, because a room changes only
/// nodes that no later room may cover or touch.
struct RoomPlacer {
    corridors: NodeCounts,
    /// The rooms and the nodes around them.
    taken: BitGrid,
    beside_weight: i64,
    over_weight: i64,
}

impl RoomPlacer {
    fn new(layout: &MazeLayout, links: &Links) -> Self {
        // Whole numbers, so that scores tie alike on every platform.
        let thousandths = |weight| i64::from(share_of(1000, weight));
        Self {
            corridors: NodeCounts::of(links),
            taken: BitGrid::new(links.size()),
            beside_weight: thousandths(layout.beside_corridor_weight),
            over_weight: thousandths(layout.over_corridor_weight),
        }
    }

    /// Reserves the best position in `district` for a room of a random size, or else of the
    /// smallest size.
    fn claim(&mut self, district: Rect, sizes: Sizes, rng: &mut Stream) -> Option<Rect> {
        let room = [sizes.draw(rng), sizes.least()]
            .into_iter()
            .find_map(|size| rng.pick(&self.best_places(district, size)).copied())?;
        self.taken.fill(room.grown(1), true);
        Some(room)
    }

    /// The free places with the highest score, among those whose top left is in `district`.
    fn best_places(&self, district: Rect, size: Size) -> Vec<Rect> {
        let nodes = self.taken.size();
        let fitting = Rect::new(0, 0, nodes.width - size.width + 1, nodes.height - size.height + 1);
        let corners = district.intersection(fitting);
        let (mut best, mut places) = (NO_ENTRANCE + 1, Vec::new());
        for y in (corners.y..corners.bottom()).filter(|_| !corners.is_empty()) {
            for x in (corners.x..corners.right()).step_by(BATCH) {
                let row = Rect::new(x, y, (corners.right() - x).min(BATCH as i32), 1);
                let free = self.taken.clear_corners(row, size);
                if free == 0 {
                    continue;
                }
                let room = Rect::at(row.top_left(), size);
                let over = self.corridors.batch(room);
                let wider = self.corridors.batch(Rect { x: x - 1, width: size.width + 2, ..room });
                let taller =
                    self.corridors.batch(Rect { y: y - 1, height: size.height + 2, ..room });
                let (beside, over) = ((wider + taller - over - over).to_array(), over.to_array());
                for step in ones(free).map(|bit| bit as usize % BATCH) {
                    let score = self.score(over[step], beside[step]);
                    if score >= best {
                        if score > best {
                            best = score;
                            places.clear();
                        }
                        places.push(room.moved(Cell::new(step as i32, 0)));
                    }
                }
            }
        }
        places
    }

    /// The score of a room that covers `over` corridor nodes and has `beside` corridor nodes along
    /// its walls.
    fn score(&self, over: i32, beside: i32) -> i64 {
        let score = i64::from(beside) * self.beside_weight - i64::from(over) * self.over_weight;
        std::hint::select_unpredictable(beside + over > 0, score, NO_ENTRANCE)
    }
}

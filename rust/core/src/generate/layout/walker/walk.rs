//! The walkers, which take turns to step, fork, die and dig rooms.

use super::ground::Ground;
use super::settings::WalkerLayout;
use crate::base::random::{Stream, share_of};
use crate::{Cell, Direction, Rect};

/// One random word gives five rolls of this many bits, which is all that most steps need.
const ROLL_BITS: usize = 12;
const CERTAIN: i32 = 1 << ROLL_BITS;
/// A walker dies after this many steps in a row that dig nothing. That bounds the whole walk.
const MAX_IDLE_STEPS: u8 = 8;

#[derive(Clone, Copy)]
struct Walker {
    square: Cell,
    heading: Direction,
    idle_steps: u8,
}

pub struct Walk<'a> {
    pub ground: Ground,
    /// The first square that was dug.
    pub origin: Cell,
    layout: &'a WalkerLayout,
    rng: Stream,
    walkers: Vec<Walker>,
    /// The index of the walker that steps next.
    next: usize,
    /// For each heading, the rolls below which a walker makes 0, 1 and 2 quarter turns.
    turn_limits: [[i32; 3]; 4],
    /// The rolls below which a walker forks, dies, digs a room and may merge.
    limits: [i32; 4],
}

impl<'a> Walk<'a> {
    /// The first walker starts in the middle, or as far from there as the bias is strong.
    pub fn new(layout: &'a WalkerLayout, wanted: usize, rng: Stream) -> Self {
        let size = layout.squares();
        let [x, y] = layout.direction_bias;
        let start = |length: i32, bias: f64| (length - 1 - signed_share(length - 1, bias)) / 2;
        let origin = Cell::new(start(size.width, x), start(size.height, y));
        let mut ground = Ground::new(size, wanted);
        ground.dig(origin);
        let chances =
            [layout.fork_chance, layout.death_chance, layout.room_chance, layout.merge_chance];
        Self {
            ground,
            origin,
            layout,
            rng,
            walkers: Vec::new(),
            next: 0,
            turn_limits: Direction::ALL.map(|heading| turn_limits(layout, heading)),
            limits: chances.map(|chance| share_of(CERTAIN, chance)),
        }
    }

    /// Goes on until that many squares are dug. The ground must have that many.
    pub fn dig_until(&mut self, count: usize) {
        while self.ground.count < count {
            if self.walkers.is_empty() {
                let (square, heading) = self.ground.fresh_rock(&mut self.rng);
                self.ground.dig(square);
                self.walkers.push(Walker { square, heading, idle_steps: 0 });
            } else if self.next >= self.walkers.len() {
                self.next = 0;
            } else if let Some(walker) = self.step(self.walkers[self.next]) {
                self.walkers[self.next] = walker;
                self.next += 1;
            } else {
                self.walkers.swap_remove(self.next);
            }
        }
    }

    /// `None` if the walker dies.
    fn step(&mut self, mut walker: Walker) -> Option<Walker> {
        let bits = self.rng.bits();
        let roll = |index: usize| (bits >> (ROLL_BITS * index)) as i32 & (CERTAIN - 1);
        let [forks, dies, digs_room, may_merge] =
            [0, 1, 2, 3].map(|index| roll(index) < self.limits[index]);
        let turns = self.turn_limits[walker.heading as usize].iter().filter(|&&it| it <= roll(4));
        let heading = walker.heading.turned(turns.count() as i32);
        let side = heading.turned(if bits >> 63 == 0 { 1 } else { 3 });
        let ahead = walker.square.step(heading);

        walker = if self.ground.dug.get(ahead) {
            Walker { square: ahead, heading, idle_steps: walker.idle_steps + 1 }
        } else if self.ground.has_space_at(ahead)
            && (may_merge || !self.ground.would_merge(ahead, heading))
        {
            let room = digs_room.then(|| self.room_at(ahead, heading));
            match room.filter(|&it| self.allows_room(it, walker.square, may_merge)) {
                Some(room) => room.cells().for_each(|square| self.ground.dig(square)),
                None => self.ground.dig(ahead),
            }
            if forks && self.walkers.len() < self.layout.max_walkers as usize {
                self.walkers.push(Walker { square: ahead, heading: side, idle_steps: 0 });
            }
            Walker { square: ahead, heading, idle_steps: 0 }
        } else {
            Walker { heading: side, idle_steps: walker.idle_steps + 1, ..walker }
        };
        let is_alive = walker.idle_steps < MAX_IDLE_STEPS && !(dies && self.walkers.len() > 1);
        is_alive.then_some(walker)
    }

    /// A room covers much more than a step, so merging it takes a second roll.
    fn allows_room(&mut self, room: Rect, entrance: Cell, may_merge: bool) -> bool {
        self.ground.has_space_at(room.center())
            && (!self.ground.would_merge_room(room, entrance)
                || may_merge && self.rng.chance(self.layout.merge_chance))
    }

    /// A room that a walker with that `heading` enters at `square`, unless the map's edge moves it.
    fn room_at(&mut self, square: Cell, heading: Direction) -> Rect {
        let (min, max) = (self.layout.min_room_size, self.layout.max_room_size);
        let (stride, size) = (self.layout.stride(), self.ground.dug.size());
        let mut span = |entrance: i32, way: i32, cells: [i32; 2], space: i32| {
            let [min, max] = cells.map(|cells| (cells + stride - 1) / stride);
            let length = self.rng.between(min, max).min(space);
            let before = match way {
                1 => 0,
                -1 => length - 1,
                _ => self.rng.between(0, length - 1),
            };
            ((entrance - before).clamp(0, space - length), length)
        };
        let way = heading.offset();
        let (x, width) = span(square.x, way.x, [min.width, max.width], size.width);
        let (y, height) = span(square.y, way.y, [min.height, max.height], size.height);
        Rect::new(x, y, width, height)
    }
}

/// `share` (-1 to 1) of `whole`, rounded toward 0.
fn signed_share(whole: i32, share: f64) -> i32 {
    share_of(whole, share.abs()) * if share < 0.0 { -1 } else { 1 }
}

fn turn_limits(layout: &WalkerLayout, heading: Direction) -> [i32; 3] {
    let back = share_of(CERTAIN, layout.reverse_chance);
    let aside = share_of(CERTAIN - back, layout.turn_chance);
    // Even the strongest bias leaves each way some weight.
    let [x, y] = layout.direction_bias.map(|bias| signed_share(750, bias));
    let (mut sums, mut sum) = ([0; 4], 0);
    for (turns, chance) in (0..).zip([CERTAIN - back - aside, aside / 2, back, aside / 2]) {
        let way = heading.turned(turns).offset();
        sum += i64::from(chance) * i64::from(1000 + way.x * x + way.y * y);
        sums[turns as usize] = sum;
    }
    [0, 1, 2].map(|turns| (sums[turns] * i64::from(CERTAIN) / sum) as i32)
}

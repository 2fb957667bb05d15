//! Graphs that lie flat, as lists of links.

#![allow(dead_code, reason = "each test file and the benchmark use a part")]

use dungeon_core::base::grid::UnionFind;
use dungeon_core::base::random::{Stage, Stream};

pub type Links = Vec<[usize; 2]>;

pub fn stream(seed: i64) -> Stream {
    Stream::new(seed, 0, Stage::Layout, 0)
}

pub fn text_of(links: &Links) -> String {
    links.iter().map(|[a, b]| format!("n{a} - n{b}\n")).collect()
}

/// Each room hangs from one of the `reach` rooms before it.
pub fn tree(rooms: usize, reach: usize, rng: &mut Stream) -> Links {
    (1..rooms).map(|room| [room - 1 - rng.index(room.min(reach)), room]).collect()
}

pub fn hub(spokes: usize) -> Links {
    (0..spokes).map(|room| [spokes, room]).collect()
}

pub fn wheel(spokes: usize) -> Links {
    [nested_loops(1, spokes), hub(spokes)].concat()
}

/// Each room is also linked to one room of the next loop.
pub fn nested_loops(count: usize, length: usize) -> Links {
    let around =
        (0..count * length).map(|room| [room, room / length * length + (room + 1) % length]);
    around.chain((length..count * length).map(|room| [room - length, room])).collect()
}

pub fn grid(width: usize, height: usize) -> Links {
    let across = (0..width * height).filter(|room| room % width > 0).map(|room| [room - 1, room]);
    across.chain((width..width * height).map(|room| [room - width, room])).collect()
}

/// Two rooms with `count` ways between them, each through one room.
pub fn parallel_ways(count: usize) -> Links {
    (2..count + 2).flat_map(|room| [[0, room], [1, room]]).collect()
}

/// `count` copies of `links` that share only their first room.
pub fn around_one_room(links: &Links, count: usize) -> Links {
    let rooms = links.iter().flatten().max().copied().unwrap_or(0);
    let copy = |index: usize| {
        links.iter().map(move |link| link.map(|room| room + usize::from(room > 0) * index * rooms))
    };
    (0..count).flat_map(copy).collect()
}

/// Every face is a triangle, so no link can be added.
pub fn triangles(rooms: usize, rng: &mut Stream) -> Links {
    let (mut links, mut faces) = (nested_loops(1, 3), vec![[0, 1, 2]; 2]);
    for room in 3..rooms {
        let [a, b, c] = faces.swap_remove(rng.index(faces.len()));
        links.extend([[a, room], [b, room], [c, room]]);
        faces.extend([[a, b, room], [b, c, room], [a, c, room]]);
    }
    links
}

/// A random tree of `links`, and up to `loops` of the others.
pub fn thinned(mut links: Links, loops: usize, rng: &mut Stream) -> Links {
    rng.shuffle(&mut links);
    let mut parts = UnionFind::new(links.len() + 1);
    let (tree, spare): (Links, Links) =
        links.iter().partition(|&&[a, b]| parts.join(a as u32, b as u32));
    tree.into_iter().chain(spare.into_iter().take(loops)).collect()
}

/// As a designer would draw it: every ten rooms have a loop of four to six, and side rooms.
pub fn dungeon(rooms: usize, rng: &mut Stream) -> Links {
    let (mut links, mut first) = (Links::new(), 0);
    for room in 1..rooms {
        let length = 4 + room / 10 % 3;
        first = if room % 10 == 0 { room } else { first };
        let is_on_loop = (1..length).contains(&(room % 10));
        links.push([room - 1 - if is_on_loop { 0 } else { rng.index(room.min(6)) }, room]);
        links.extend((room % 10 == length - 1).then_some([first, room]));
    }
    links
}

/// A graph of any of these kinds, with about that many rooms.
pub fn any(rooms: usize, rng: &mut Stream) -> Links {
    let (rooms, side) = (rooms.max(4), rooms.max(4).isqrt());
    match rng.index(12) {
        0 => tree(rooms, 1 + rng.index(rooms), rng),
        1 => nested_loops(1, rooms | 1),
        2 => nested_loops(side, side.max(3)),
        3 => wheel(rooms.min(24) - 1),
        4 => grid(side, rooms / side),
        5 => hub(rooms.min(24) - 1),
        6 => triangles(rooms, rng),
        7 => thinned(triangles(rooms, rng), rng.index(rooms), rng),
        8 => thinned(grid(side, rooms / side), rng.index(rooms / 3), rng),
        9 => parallel_ways(rooms.min(24) - 2),
        10 => around_one_room(&thinned(triangles(side + 1, rng), side, rng), side - 1),
        _ => dungeon(rooms, rng),
    }
}

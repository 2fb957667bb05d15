//! Arranges a graph as a diagram, for an editor. No map depends on it.
//!
//! The distance between any two rooms is made to match the number of links between them, by
//! stochastic gradient descent. Of several tries, the one with the fewest crossings wins.

use super::text::RoomGraph;
use super::topology::network::Network;
use crate::base::random::Stream;

type Point = [f32; 2];

const ROUNDS: i32 = 24;
const MAX_TRIES: usize = 48;
/// Small graphs get as many tries as make this many pairs of rooms.
const PAIRS_IN_ALL_TRIES: usize = 20_000;
/// Rooms that end up nearer than this are pushed apart.
const LEAST_DISTANCE: f32 = 0.8;
/// A link that passes nearer than this to another room counts as a crossing.
const ROOM_RADIUS: f32 = 0.35;

/// A point for each room. A link is about 1 long. The diagram is wider than it is high, and the
/// first room is in its left half.
///
/// ```
/// use dungeon_core::generate::layout::graph::{RoomGraph, diagram};
///
/// let points = diagram::arrange(&RoomGraph::parse("start - hall - exit")?);
/// assert!(points[0][0] < points[1][0] && points[1][0] < points[2][0]);
/// # Ok::<(), dungeon_core::Error>(())
/// ```
pub fn arrange(graph: &RoomGraph) -> Vec<Point> {
    let links: Vec<_> = graph.links.iter().map(|link| link.rooms).collect();
    let mut pairs = pairs(&joined(graph.rooms.len(), links.clone()));
    let rng = &mut Stream::fixed(0);
    let tries = (PAIRS_IN_ALL_TRIES / pairs.len().max(1)).clamp(1, MAX_TRIES);
    let results = (0..tries).map(|_| {
        let points = settle(graph.rooms.len(), &mut pairs, rng);
        let stress: f32 = pairs.iter().map(|pair| pair.stress(&points)).sum();
        ((crossings(&points, &links), stress.to_bits()), points)
    });
    results.min_by_key(|(faults, _)| *faults).map(|(_, points)| level(points)).unwrap_or_default()
}

/// Two rooms, and the number of links between them.
struct Pair {
    rooms: [usize; 2],
    distance: f32,
}

impl Pair {
    fn stress(&self, points: &[Point]) -> f32 {
        (length(between(points, self.rooms)) / self.distance - 1.0).powi(2)
    }

    /// Moves both rooms `share` of the way to being `distance` apart.
    fn pull(&self, points: &mut [Point], distance: f32, share: f32) {
        let way = between(points, self.rooms);
        let amount = share * (1.0 - distance / length(way).max(f32::EPSILON)) / 2.0;
        for (room, amount) in self.rooms.into_iter().zip([amount, -amount]) {
            points[room] = [0, 1].map(|axis| points[room][axis] + way[axis] * amount);
        }
    }
}

/// With a link from each separate part to the room before it in the text.
fn joined(room_count: usize, mut links: Vec<[usize; 2]>) -> Network {
    let apart = Network::new(room_count, links.clone());
    let firsts = (1..room_count)
        .filter(|&room| apart.distances(room, |_| true)[..room].iter().all(Option::is_none));
    links.extend(firsts.map(|room| [room - 1, room]));
    Network::new(room_count, links)
}

fn pairs(network: &Network) -> Vec<Pair> {
    let with_earlier = |room: usize| {
        let distances = network.distances(room, |_| true).into_iter().take(room).flatten();
        let pair = move |(other, links)| Pair { rooms: [other, room], distance: links as f32 };
        distances.enumerate().map(pair)
    };
    (0..network.room_count()).flat_map(with_earlier).collect()
}

fn settle(room_count: usize, pairs: &mut [Pair], rng: &mut Stream) -> Vec<Point> {
    let mut random = || rng.between(0, 1 << 20) as f32 / (1 << 20) as f32;
    let mut points: Vec<Point> = (0..room_count).map(|_| [random(), random()]).collect();
    let first_rate = pairs.iter().map(|pair| pair.distance.powi(2)).fold(1.0, f32::max);
    rng.shuffle(pairs);
    for round in 1..=ROUNDS {
        let rate = first_rate * (0.02 / first_rate).powf(round as f32 / ROUNDS as f32);
        for pair in &*pairs {
            pair.pull(&mut points, pair.distance, (rate / pair.distance.powi(2)).min(1.0));
        }
    }
    for _ in 0..ROUNDS {
        let mut is_crowded = false;
        for pair in &*pairs {
            if length(between(&points, pair.rooms)) < LEAST_DISTANCE {
                pair.pull(&mut points, LEAST_DISTANCE * 1.05, 1.0);
                is_crowded = true;
            }
        }
        if !is_crowded {
            break;
        }
    }
    points
}

/// How often a link crosses another link or a room.
fn crossings(points: &[Point], links: &[[usize; 2]]) -> usize {
    // Where a room lies: along a link from 0 to 1, and beside it as a signed distance.
    let place = |link: [usize; 2], room: usize| {
        let (way, to) = (between(points, link), between(points, [link[0], room]));
        let along = (way[0] * to[0] + way[1] * to[1]) / length(way).powi(2);
        (along, (way[0] * to[1] - way[1] * to[0]) / length(way))
    };
    let parts = |link, [a, b]: [usize; 2]| place(link, a).1 * place(link, b).1 < 0.0;
    let of_link = |(index, &link): (usize, &[usize; 2])| {
        let others = links[..index].iter().filter(|it| !it.iter().any(|room| link.contains(room)));
        let rooms = (0..points.len()).filter(|room| !link.contains(room));
        let is_on_it =
            |(along, beside): &(f32, f32)| (0.0..1.0).contains(along) && beside.abs() < ROOM_RADIUS;
        others.filter(|&&other| parts(link, other) && parts(other, link)).count()
            + rooms.map(|room| place(link, room)).filter(is_on_it).count()
    };
    // A graph with more links than this cannot lie flat, and counting would take long.
    links.iter().enumerate().take(3 * points.len()).map(of_link).sum()
}

/// Centres the points, and turns their longest axis to run from left to right.
fn level(mut points: Vec<Point>) -> Vec<Point> {
    let count = points.len() as f32;
    let middle = [0, 1].map(|axis| points.iter().map(|it| it[axis]).sum::<f32>() / count);
    points.iter_mut().for_each(|it| *it = [it[0] - middle[0], it[1] - middle[1]]);
    let moment = |a: usize, b: usize| points.iter().map(|it| it[a] * it[b]).sum::<f32>();
    let (sin, cos) = ((2.0 * moment(0, 1)).atan2(moment(0, 0) - moment(1, 1)) / 2.0).sin_cos();
    let turn = |&[x, y]: &Point| [x * cos + y * sin, y * cos - x * sin];
    let flip = points.first().map_or(1.0, |first| -turn(first)[0].signum());
    points.iter().map(turn).map(|[x, y]| [x * flip, y]).collect()
}

fn between(points: &[Point], [from, to]: [usize; 2]) -> Point {
    [points[to][0] - points[from][0], points[to][1] - points[from][1]]
}

fn length([x, y]: Point) -> f32 {
    (x * x + y * y).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_graphs_have_no_crossing_and_no_rooms_on_top_of_each_other() {
        let hub: String = (0..12).map(|wing| format!("hub - wing{wing}\n")).collect();
        let wheel = "a - b - c - d - e - a\nhub - a\nhub - b\nhub - c\nhub - d\nhub - e";
        let loops = "a - b - c - d - e - f - a\nb - g - h - i - d\nf - j - k - e\nh - l - m\nk - n";
        for text in ["", "alone", "a - b\nc\nd - e - f - d", &hub, wheel, loops] {
            let graph = RoomGraph::parse(text).unwrap();
            let points = arrange(&graph);
            let links: Vec<_> = graph.links.iter().map(|link| link.rooms).collect();
            assert_eq!(
                (points.len(), crossings(&points, &links)),
                (graph.rooms.len(), 0),
                "{text}"
            );
            for pair in pairs(&joined(points.len(), links)) {
                assert!(length(between(&points, pair.rooms)) > 0.75, "{text}");
            }
        }
    }

    #[test]
    fn a_link_over_another_or_over_a_room_is_a_crossing() {
        let points = [[0.0, 0.0], [2.0, 2.0], [0.0, 2.0], [2.0, 0.0], [1.0, 2.1]];
        assert_eq!(crossings(&points, &[[0, 1], [2, 3]]), 1);
        assert_eq!(crossings(&points, &[[1, 2], [0, 3]]), 1);
        assert_eq!(crossings(&points, &[[0, 2], [0, 3]]), 0);
    }
}

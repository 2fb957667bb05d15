//! Gives each room its rows and each link its column.

use super::band::{self, Band, Column};
use super::sweep::Sweep;
use crate::Rect;
use crate::base::random::Stream;
use crate::generate::layout::graph::rooms::corridor::{Corridor, FloorPlan, Points};
use crate::generate::layout::graph::rooms::room::PlacedRoom;
use crate::generate::layout::graph::rooms::spacing::Spacing;
use crate::generate::layout::graph::rooms::template::{Sizes, Template};
use crate::generate::layout::graph::topology::network::Network;

/// `graph` must be connected, lie flat and have a link.
pub fn plan(
    graph: &Network,
    templates: &[Template],
    spacing: Spacing,
    rng: &mut Stream,
) -> FloorPlan {
    let sweep = Sweep::new(graph, rng);
    let draw = |&template: &Template| match template {
        // The room will grow to reach its doors.
        Template::Generated(sizes) => Sizes { link_count: 0, ..sizes }.draw(spacing, rng),
        piece @ Template::Piece(_) => piece.draw(spacing, rng),
    };
    let mut rooms: Vec<_> = templates.iter().map(draw).collect();
    let margin = |room: usize| band::margin(&rooms[room], graph.links_of[room].len(), spacing);
    let margins: Vec<_> = (0..rooms.len()).map(margin).collect();
    let tops = tops(&sweep, &rooms, &margins, spacing);
    let (spans, columns) = columns(&sweep, graph, &rooms, &margins, spacing);

    let mut halves = vec![Vec::new(); graph.ends.len()];
    for (room, placed) in rooms.iter_mut().enumerate() {
        let column = |&link: &usize| {
            let goes_up = sweep.ranks[graph.across(link, room)] < sweep.ranks[room];
            Column { link, x: columns[link], goes_up }
        };
        let (left, right) = spans[room];
        let band = Band {
            rect: Rect::new(left, tops[room], right - left, placed.rect.height + 2 * margins[room]),
            columns: graph.links_of[room].iter().map(column).collect(),
            spacing,
        };
        for (link, door, points) in band.fill(placed) {
            let place = graph.end_at(link, room).min(halves[link].len());
            halves[link].insert(place, (door, points));
        }
    }
    let join = |halves: Vec<(_, Points)>| {
        let points: Points = halves[0].1.iter().chain(halves[1].1.iter().rev()).copied().collect();
        Corridor::through(&points, [halves[0].0, halves[1].0], spacing.width)
    };
    FloorPlan { rooms, corridors: halves.into_iter().map(join).collect() }
}

/// The first row of each room's band.
fn tops(sweep: &Sweep, rooms: &[PlacedRoom], margins: &[i32], spacing: Spacing) -> Vec<i32> {
    let mut tops = vec![0; sweep.rooms.len()];
    for &room in &sweep.rooms {
        let height = |it: &PlacedRoom| it.rect.height + 2 * margins[room] + spacing.length.min;
        let below = tops[room] + rooms.get(room).map_or(0, height);
        for &link in &sweep.network.links_of[room] {
            let other = sweep.network.across(link, room);
            if sweep.ranks[other] > sweep.ranks[room] {
                tops[other] = tops[other].max(below);
            }
        }
    }
    tops
}

/// The first column of each room's band and the first past it, and the column of each link.
fn columns(
    sweep: &Sweep,
    graph: &Network,
    rooms: &[PlacedRoom],
    margins: &[i32],
    spacing: Spacing,
) -> (Vec<(i32, i32)>, Vec<i32>) {
    // What each link needs to its left and to its right: a piece lies left of all its links.
    let mut pads = vec![[1, 1 + spacing.gap]; graph.ends.len()];
    let mut widths = Vec::new();
    let mut room_sides = Vec::new();
    for (room, placed) in rooms.iter().enumerate() {
        let links = &sweep.network.links_of[room];
        let goes_up =
            |link: usize| sweep.ranks[sweep.network.across(link, room)] < sweep.ranks[room];
        // The last room has no link downward, but it has the whole width.
        let upward = || links.iter().copied().filter(|&link| goes_up(link));
        let outermost = |side: usize| {
            let mut faces = upward().map(|link| sweep.sides[link][side]);
            faces.find(|&face| upward().all(|link| sweep.sides[link][1 - side] != face))
        };
        let sides = [0, 1].map(|side| outermost(side).expect("the links upward lie side by side"));
        widths.push((sides, placed.rect.width + spacing.gap));
        room_sides.push(sides);
        if placed.orientation.is_some() {
            for &link in &graph.links_of[room] {
                let [left, right] = &mut pads[link];
                *left = (*left).max(margins[room] + placed.rect.width + spacing.stride());
                *right = (*right).max(margins[room] + spacing.gap);
            }
        }
    }
    let width = |link: usize| pads.get(link).map_or(0, |pad| pad[0] + spacing.width + pad[1]);
    widths.extend(sweep.sides.iter().enumerate().map(|(link, &sides)| (sides, width(link))));

    let mut lines = vec![0; sweep.face_count];
    let mut has_moved = true;
    while std::mem::take(&mut has_moved) {
        for &([left, right], width) in &widths {
            has_moved |= lines[right] < lines[left] + width;
            lines[right] = lines[right].max(lines[left] + width);
        }
    }
    let column = |(pad, &[left, right]): (&[i32; 2], &[usize; 2])| {
        i32::midpoint(lines[left] + pad[0], lines[right] - pad[1] - spacing.width)
    };
    let spans = room_sides.iter().map(|&[left, right]| (lines[left], lines[right] - spacing.gap));
    (spans.collect(), pads.iter().zip(&sweep.sides).map(column).collect())
}

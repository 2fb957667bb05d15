//! Rooms, corridors, loops and dead ends, and what an observer sees of them.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use dungeon_core::base::grid::Grid;
use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::job::{Change, Observer};
use dungeon_core::generate::layout::connector::{ConnectorLayout, Piece};
use dungeon_core::map::AreaKind;
use dungeon_core::{Cell, CellKind, Error, Map, Request, Span, generate_observed};

use crate::kit::{CROSSING, layout_of, room, whole_kit};
use crate::support::map_of;
use crate::{loops, maps, pieces, rooms, total, uses, with_rooms};

fn rooms_that_meet(map: &Map) -> usize {
    let areas = map.areas();
    let beside = areas.of_kind(AreaKind::Room).flat_map(|id| areas.neighbors(id));
    beside.filter(|&&id| areas[id].kind == AreaKind::Room).count() / 2
}

fn steps_between(from: Cell, to: Cell, map: &Map) -> Option<i32> {
    let mut seen = Grid::new(map.size(), false);
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some((cell, steps)) = queue.pop_front() {
        if map.is_walkable(cell) && !std::mem::replace(&mut seen[cell], true) {
            if cell == to {
                return Some(steps);
            }
            queue.extend(cell.neighbors().map(|next| (next, steps + 1)));
        }
    }
    None
}

#[test]
fn growth_ends_at_a_room_count_within_the_range() {
    let layout = ConnectorLayout { room_count: Span::new(5, 8), ..ConnectorLayout::default() };
    let mut counts: Vec<_> = maps(&layout, 40).iter().map(rooms).collect();
    counts.sort_unstable();
    counts.dedup();
    assert_eq!(counts, [5, 6, 7, 8]);
}

#[test]
fn a_room_is_tried_first_unless_the_corridor_chance_says_otherwise() {
    let meetings = |corridor_chance| {
        total(&maps(&ConnectorLayout { corridor_chance, ..with_rooms(9) }, 30), rooms_that_meet)
    };
    let [never, half, always] = [0.0, 0.5, 1.0].map(meetings);
    assert!(never > 30 * 8 * 3 / 4, "{never} of 240 rooms joined a room");
    assert!((never / 4..never * 3 / 4).contains(&half), "{half} against {never}");
    assert_eq!(always, 0);
}

#[test]
fn a_corridor_is_tried_where_no_room_fits() {
    let layout = ConnectorLayout { corridor_chance: 0.0, loop_chance: 0.0, ..with_rooms(14) };
    let layout = ConnectorLayout { alcove_chance: 0.0, ..layout };
    assert!(total(&maps(&layout, 20), |map| uses(map, "corridor")) >= 10);
}

#[test]
fn connectors_that_come_to_face_each_other_are_joined() {
    let layout = ConnectorLayout {
        corridor_chance: 0.0,
        loop_chance: 0.0,
        alcove_chance: 0.0,
        pieces: vec![room("crossing", CROSSING)],
        ..with_rooms(16)
    };
    for map in maps(&layout, 10) {
        assert!(loops(&map) > 0, "no loop in\n{}", map.to_text());
    }
}

#[test]
fn the_loop_chance_adds_links_that_shorten_routes_and_moves_no_room() {
    let tree = ConnectorLayout { loop_chance: 0.0, alcove_chance: 0.0, ..with_rooms(14) };
    let linked = maps(&ConnectorLayout { loop_chance: 1.0, ..tree.clone() }, 30);
    assert!(total(&linked, loops) >= 30);
    for (tree, linked) in maps(&tree, 30).iter().zip(&linked) {
        assert_eq!(loops(tree), 0);
        let places = |map| pieces(map, AreaKind::Room).map(|room| room.placement);
        assert!(places(tree).eq(places(linked)));

        for link in &linked.plan().pieces[tree.plan().pieces.len()..] {
            // The cells of the joined pieces, just past the link's two joints.
            let [from, to] = [0, 1].map(|end| {
                let end = link.connectors[end].connector;
                end.rect.center() + end.facing.offset() * 2
            });
            let [before, after] = [tree, linked].map(|map| steps_between(from, to, map));
            // A link may also end in an earlier link, which the tree does not have.
            assert!(before.is_none_or(|before| after.unwrap() < before), "{from} to {to}");
        }
    }
}

#[test]
fn a_dead_end_that_meets_another_piece_opens_into_it() {
    let layout = ConnectorLayout { loop_chance: 0.0, alcove_chance: 1.0, ..with_rooms(14) };
    assert!(total(&maps(&layout, 30), loops) >= 10);
}

#[test]
fn leftover_connectors_become_alcoves_or_wall() {
    let grown = |alcove_chance| {
        maps(&ConnectorLayout { alcove_chance, loop_chance: 0.0, ..with_rooms(6) }, 20)
    };
    let walled = |map: &Map| {
        let connectors = map.plan().pieces.iter().flat_map(|piece| &piece.connectors);
        connectors.filter(|own| !own.is_open).count()
    };
    let (none, all) = (grown(0.0), grown(1.0));
    assert_eq!(total(&none, |map| uses(map, "alcove")), 0);
    assert!(total(&all, walled) * 4 < total(&none, walled));
    assert!(total(&all, |map| uses(map, "alcove")) * 2 > total(&none, walled));
    for map in &all {
        for alcove in map.areas().of_kind(AreaKind::DeadEnd) {
            assert_eq!(map.areas().neighbors(alcove).len(), 1);
            let mut cells = map.areas().cells(alcove);
            assert!(cells.any(|cell| map.cell(cell) == CellKind::Corridor), "it is all door");
        }
    }
}

#[test]
fn fewer_rooms_than_asked_for_is_a_warning() {
    let map = map_of(&ConnectorLayout { frame: Frame::new(24, 20), ..with_rooms(500) }, 1);
    let warning = format!(
        "DungeonConnectorLayout: Placed {} of 500 rooms, as no more fit size (24, 20) with \
         border 1. Raise size, or lower room_count.",
        rooms(&map)
    );
    assert_eq!(map.warnings(), [warning]);

    let limited = layout_of([Piece { max_count: 3, ..room("crossing", CROSSING) }]);
    let map = map_of(&ConnectorLayout { room_count: Span::new(5, 5), ..limited }, 1);
    assert!(map.warnings()[0].contains("3 of 5 rooms, as the max_count"), "{:?}", map.warnings());
}

#[test]
fn stalled_growth_starts_over() {
    // The hall only fits when the first room happens to lie well to the left.
    let fixed = |id, text| Piece { can_rotate: false, max_count: 1, ..room(id, text) };
    let pieces = vec![fixed("start", ".<.+"), fixed("hall", "+............")];
    let layout = ConnectorLayout { frame: Frame::new(30, 5), pieces, ..with_rooms(2) };
    assert!(maps(&layout, 30).iter().all(|map| rooms(map) == 2));
}

#[test]
fn the_last_open_connector_gets_a_room_that_leads_on() {
    let start = Piece { max_count: 1, ..room("start", "#####\n#.<.+\n#####") };
    let link = room("link", "#####\n+...+\n#####");
    let leaf = Piece { weight: 3.0, ..room("leaf", "#####\n+...#\n#####") };
    let layout =
        ConnectorLayout { pieces: vec![start, link, leaf], corridor_chance: 0.0, ..with_rooms(3) };
    assert!(maps(&layout, 30).iter().all(|map| rooms(map) == 3));
}

#[test]
fn thick_walls_are_kept_without_repair() {
    for min_wall_thickness in 2..=4 {
        let frame = Frame { min_wall_thickness, ..Frame::new(80, 60) };
        let grown = maps(&ConnectorLayout { frame, ..ConnectorLayout::default() }, 10);
        assert!(total(&grown, rooms) > 50);
    }
}

struct Replay {
    labels: Vec<&'static str>,
    cells: Grid<CellKind>,
}

impl Observer for Replay {
    fn wants_steps(&self) -> bool {
        true
    }

    fn step(&mut self, label: &'static str, change: Change) {
        let Change::Cells(rects) = change else { panic!("{label} is not a piece") };
        rects.into_iter().for_each(|(rect, kind)| self.cells.fill(rect, kind));
        self.labels.push(label);
    }
}

#[test]
fn each_piece_is_one_step_and_the_steps_add_up_to_the_map() {
    for layout in [ConnectorLayout::default(), whole_kit()] {
        for seed in 0..20 {
            let cells = Grid::new(layout.frame.size, CellKind::Solid);
            let mut replay = Replay { labels: Vec::new(), cells };
            let map = generate_observed(&Request::new(layout.clone(), seed), &mut replay).unwrap();
            let kinds = map.plan().pieces.iter().map(|piece| piece.kind as usize);
            assert!(kinds.map(|kind| ["Room", "Corridor", "Dead end"][kind]).eq(replay.labels));
            let open = |kind: CellKind| if kind.is_walkable() { kind } else { CellKind::Solid };
            assert_eq!(replay.cells, map.cells().map(open));
        }
    }
}

/// Cancels when the progress passes `limit`, and keeps what it heard last.
struct Canceller {
    limit: f32,
    heard: f32,
}

impl Observer for Canceller {
    fn progress(&mut self, ratio: f32) -> ControlFlow<()> {
        assert!(self.heard <= self.limit, "the work went on after it was cancelled");
        self.heard = ratio;
        if ratio > self.limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

#[test]
fn a_large_floor_can_be_cancelled_all_through_its_growth() {
    let layout = ConnectorLayout { frame: Frame::new(600, 600), ..with_rooms(2000) };
    for limit in [0.0, 0.1, 0.2, 0.3, 0.4, 0.44] {
        let mut canceller = Canceller { limit, heard: 0.0 };
        let result = generate_observed(&Request::new(layout.clone(), 1), &mut canceller);
        assert_eq!(result.err(), Some(Error::Cancelled));
        assert!(canceller.heard < limit + 0.06, "{} after {limit}", canceller.heard);
    }
}

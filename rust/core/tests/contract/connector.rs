#[path = "../connector/rules.rs"]
mod rules;

use dungeon_core::base::grid::Grid;
use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::connector::{
    ConnectorLayout, Marker, MarkerKind, Outline, Piece,
};
use dungeon_core::map::{AreaKind, SpawnKind};
use dungeon_core::{Cell, Direction, Rect, Request, Size, Span, generate};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use crate::{Case, case, config, frames, promises, shares, sizes};

pub fn cases() -> impl Strategy<Value = Case> {
    layouts().prop_map(|layout| {
        let frame = layout.frame;
        case(layout, Some(frame))
    })
}

prop_compose! {
    fn layouts()(
        frame in frames(),
        room_count in prop_oneof![Just(Span::default()), spans(1..25)],
        corridor_length in spans(1..9),
        (corridor_chance, loop_chance, alcove_chance) in (shares(), shares(), shares()),
        pieces in prop_oneof![1 => Just(Vec::new()), 3 => vec(pieces(), 1..7)],
        procedural_share in prop_oneof![Just(0.0), shares()],
        prefer_marked_spots in any::<bool>(),
        profile_weights in [shares(), shares(), shares(), shares(), shares()],
        width_weights in [shares(), shares(), shares()],
    ) -> ConnectorLayout {
        ConnectorLayout {
            frame,
            room_count,
            corridor_chance,
            corridor_length,
            loop_chance,
            alcove_chance,
            pieces,
            procedural_share,
            prefer_marked_spots,
            profile_weights,
            width_weights,
        }
    }
}

fn spans(ends: std::ops::Range<i32>) -> impl Strategy<Value = Span> {
    (ends.clone(), ends).prop_map(|(a, b)| Span::new(a.min(b), a.max(b)))
}

prop_compose! {
    pub fn pieces()(
        kind in select(&[AreaKind::Room, AreaKind::Room, AreaKind::Corridor, AreaKind::DeadEnd]),
        outline in prop_oneof![
            40 => outlines(),
            1 => "((#|##|\\.|\\.\\.|,| |\\+|[<>$gdL]){0,7}\n){1,6}".prop_map(Outline::Text),
        ],
        weight in prop_oneof![1 => Just(0.0), 8 => 0.1..4.0],
        min_count in prop_oneof![6 => Just(0), 1 => 1..3],
        spare in prop_oneof![2 => Just(None), 1 => (0..4).prop_map(Some)],
        (can_rotate, can_mirror) in any::<(bool, bool)>(),
    ) -> Piece {
        let max_count = spare.map_or(-1, |spare| min_count + spare);
        Piece { weight, min_count, max_count, can_rotate, can_mirror, ..Piece::new("", kind, outline) }
    }
}

prop_compose! {
    /// A rectangle, perhaps less one corner, with connectors where its outermost walls allow.
    fn outlines()(
        size in sizes(1..10),
        notch in prop_oneof![Just(Size::default()), sizes(0..7)],
        sites in vec((select(&Direction::ALL), 0..9, select(&[1, 1, 1, 1, 2, 3])), 1..7),
        has_start in prop::bool::weighted(0.85),
        is_text in any::<bool>(),
    ) -> Outline {
        let whole = Rect::at(Cell::new(1, 1), size);
        let notch = Rect::new(1, 1, notch.width.min(size.width - 1), notch.height.min(size.height - 1));
        let floor: Vec<_> = whole.cells().filter(|&cell| !notch.contains(cell)).collect();
        let mut markers: Vec<Marker> = Vec::new();
        for (facing, place, width) in sites {
            let is_at_edge = |cell: &Cell| !whole.contains(cell.step(facing));
            let edge: Vec<_> = floor.iter().copied().filter(is_at_edge).collect();
            let width = width.min(edge.len());
            let cell = edge[place as usize % (edge.len() + 1 - width)].step(facing);
            if markers.iter().all(|other| other.facing != facing || other.cell.steps_to(cell) > 3) {
                markers.push(Marker { kind: MarkerKind::Connector, cell, width: width as i32, facing });
            }
        }
        let kind = MarkerKind::Spot(SpawnKind::Start);
        markers.extend(has_start.then(|| Marker { kind, cell: floor[0], width: 1, facing: Direction::Up }));
        if is_text { as_text(whole, &floor, &markers) } else { Outline::Painted { floor, markers } }
    }
}

fn as_text(whole: Rect, floor: &[Cell], markers: &[Marker]) -> Outline {
    let mut symbols = Grid::new(whole.grown(1).size(), '#');
    floor.iter().for_each(|&cell| symbols[cell] = '.');
    for &Marker { kind, cell, width, facing } in markers {
        let cells = Rect::spanning(cell, cell + facing.across().offset() * (width - 1));
        symbols.fill(cells, if kind == MarkerKind::Connector { '+' } else { '<' });
    }
    Outline::Text(
        (0..symbols.size().height).flat_map(|y| symbols.row(y).iter().chain(&['\n'])).collect(),
    )
}

#[test]
fn random_kits_keep_the_rules_of_growth() {
    let config = config(1000);
    let cases = config.cases;
    let with_authored = std::cell::Cell::new(0);
    let result = TestRunner::new(config).run(&(layouts(), any::<i64>()), |(layout, seed)| {
        if let Ok(map) = generate(&Request::new(layout.clone(), seed)) {
            rules::hold(&layout, &map);
            let has_authored = map.plan().pieces.iter().any(|piece| piece.is_authored);
            with_authored.set(with_authored.get() + u32::from(has_authored));
        }
        Ok(())
    });
    if let Err(failure) = result {
        panic!("{failure}");
    }
    let made = with_authored.get();
    assert!(made > cases / 5, "only {made} of {cases} maps had an authored piece");
}

#[test]
fn required_pieces_that_barely_fit_take_a_limited_number_of_steps() {
    let required = |kind, can_turn, rows: &[&str]| Piece {
        weight: 0.0,
        min_count: 2,
        can_rotate: can_turn,
        can_mirror: can_turn,
        ..Piece::new("", kind, Outline::Text(rows.join("\n")))
    };
    let store = [&["###+###", "##....+"][..], &["#.....#"; 5], &["#######"]].concat();
    let hall = [&["#+#####+#"][..], &["#.......#"; 6], &["#########"]].concat();
    let frame = Frame { border: 3, ..Frame::new(40, 19) };
    let layout = ConnectorLayout {
        frame,
        corridor_chance: 1.0,
        corridor_length: Span::new(3, 5),
        loop_chance: 0.0,
        alcove_chance: 0.0,
        procedural_share: 1.0,
        profile_weights: [0.0, 1.0, 1.0, 1.0, 0.0],
        width_weights: [1.0, 0.0, 1.0],
        pieces: vec![
            required(AreaKind::DeadEnd, true, &store),
            required(AreaKind::Corridor, false, &hall),
        ],
        ..ConnectorLayout::default()
    };
    assert!(promises::hold(&Request::new(layout, -44_893_495_895_668_475), Some(frame)));
}

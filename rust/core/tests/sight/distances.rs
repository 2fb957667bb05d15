use std::collections::BTreeMap;

use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::map::{CellReader, EditedMap, MapEdit, Surface};
use dungeon_core::query::distance_field::DistanceField;
use dungeon_core::{Cell, Rect, Size};

use crate::Sketch;
use crate::support::map_of;

fn steps(sketch: &Sketch, from: Cell, diagonals: bool) -> impl Iterator<Item = Cell> {
    let is_allowed = move |to: &Cell| {
        (diagonals || from.steps_to(*to) == 1)
            && Rect::spanning(from, *to).cells().all(|cell| sketch.is_walkable(cell))
    };
    Cell::AROUND.into_iter().map(move |offset| from + offset).filter(is_allowed)
}

/// Lowers distances until none changes.
fn slow_distances(
    sketch: &Sketch,
    goals: &[Cell],
    blocked: &[Cell],
    diagonals: bool,
) -> BTreeMap<Cell, i32> {
    let mut known: BTreeMap<_, _> =
        goals.iter().filter(|&&it| sketch.is_walkable(it)).map(|&it| (it, 0)).collect();
    let mut open: Vec<_> = known.keys().copied().collect();
    while !open.is_empty() {
        for cell in std::mem::take(&mut open) {
            let offered = known[&cell] + sketch.cost(cell).unwrap();
            for next in steps(sketch, cell, diagonals) {
                if known.get(&next).is_none_or(|&old| offered < old) {
                    known.insert(next, offered);
                    open.extend(Some(next).filter(|it| !blocked.contains(it)));
                }
            }
        }
    }
    known
}

fn random_cases() -> impl Iterator<Item = (Sketch, Vec<Cell>, Vec<Cell>, bool)> {
    (0..12).map(|seed| {
        let (sketch, mut blocked) = Sketch::random(seed, Size::new(45, 20));
        let floor = sketch.bounds.cells().filter(|&it| sketch.is_walkable(it));
        let goals: Vec<_> = floor.skip(200).step_by(150).take(1 + seed as usize / 6).collect();
        blocked.push(goals[0]);
        (sketch, goals, blocked, seed % 2 == 0)
    })
}

#[test]
fn distances_are_the_cheapest_and_each_step_toward_follows_them() {
    for (sketch, goals, blocked, diagonals) in random_cases() {
        let slow = slow_distances(&sketch, &goals, &blocked, diagonals);
        for limit in [None, Some(0), Some(9)] {
            let field = DistanceField::new(sketch.clone(), &goals, &blocked, limit, diagonals);
            for cell in sketch.bounds.grown(1).cells() {
                let distance =
                    slow.get(&cell).copied().filter(|&it| limit.is_none_or(|max| it as u64 <= max));
                assert_eq!(field.distance(cell), distance, "{cell}");
                let next = field.step_toward(cell, &[]);
                if distance.unwrap_or(0) == 0 {
                    assert_eq!(next, cell);
                    continue;
                }
                assert!(steps(&sketch, cell, diagonals).any(|it| it == next), "{cell}");
                assert!(goals.contains(&next) || !blocked.contains(&next), "{cell}");
                assert_eq!(Some(slow[&next] + sketch.cost(next).unwrap()), distance, "{cell}");
            }
        }
    }
}

/// The cells of a flight from `from`, to where it ends.
fn flight(field: &DistanceField<Sketch>, from: Cell) -> Vec<Cell> {
    let next = |&cell: &Cell| Some(field.step_away(cell, &[])).filter(|&next| next != cell);
    let cells: Vec<_> = std::iter::successors(Some(from), next).take(500).collect();
    assert!(cells.len() < 500, "the flight from {from} goes round and round");
    cells
}

#[test]
fn every_flight_takes_legal_steps_and_ends_no_nearer_than_it_began() {
    for (sketch, goals, blocked, diagonals) in random_cases() {
        let threat = slow_distances(&sketch, &goals, &[], diagonals);
        let field = DistanceField::new(sketch.clone(), &goals, &blocked, None, diagonals);
        for &from in threat.keys().step_by(5) {
            let cells = flight(&field, from);
            for pair in cells.windows(2) {
                assert!(steps(&sketch, pair[0], diagonals).any(|it| it == pair[1]));
                assert!(!goals.contains(&pair[1]) && !blocked.contains(&pair[1]));
            }
            assert!(cells.len() == 1 || threat[&cells[cells.len() - 1]] > threat[&from], "{from}");
        }
    }
}

fn field_of(text: &str, limit: Option<u64>) -> (DistanceField<Sketch>, Sketch, Cell) {
    let sketch = Sketch::of(text);
    let (player, monster) = (sketch.find('@'), sketch.find('m'));
    (
        DistanceField::new(sketch.clone(), &[player], &[player, monster], limit, false),
        sketch,
        monster,
    )
}

#[test]
fn a_cornered_monster_runs_past_the_player_and_out_of_the_room() {
    let room = "
        m...##############
        ..@..............x
        ....##############";
    for limit in [None, Some(15)] {
        let (field, sketch, monster) = field_of(room, limit);
        assert_eq!(flight(&field, monster).last(), Some(&sketch.find('x')));
    }
}

#[test]
fn a_monster_stays_in_a_deep_dead_end_and_never_walks_through_the_player() {
    let deep = "
        m...........#################
        ..........@..................";
    for text in [deep, "m.@.........................."] {
        let (field, _, monster) = field_of(text, None);
        assert_eq!(flight(&field, monster), [monster]);
    }
}

#[test]
fn a_monster_that_blocks_a_corridor_flees_along_it_as_far_as_the_limit() {
    let corridor = format!("@.m{}", ".".repeat(60));
    for (limit, end) in [(None, 62), (Some(8), 8)] {
        let (field, _, monster) = field_of(&corridor, limit);
        assert_eq!(flight(&field, monster).last(), Some(&Cell::new(end, 0)));
        assert_eq!(field.distance(Cell::new(3, 0)), None, "no way leads through the monster");
    }
}

#[test]
fn an_occupied_cell_is_passed_if_another_step_helps_and_else_waited_for() {
    let (field, _, monster) = field_of("@...  .m..  ....", None);
    let [left, up, right, down] = [(0, 1), (1, 0), (2, 1), (1, 2)].map(|(x, y)| Cell::new(x, y));
    assert_eq!(field.step_toward(monster, &[left]), up);
    assert_eq!(field.step_toward(monster, &[up]), left);
    assert_eq!(field.step_toward(monster, &[left, up]), monster);
    assert_eq!(field.step_away(monster, &[right]), down);
    assert_eq!(field.step_away(monster, &[right, down]), monster);
}

#[test]
fn goals_that_are_not_walkable_give_an_empty_field() {
    let far = Cell::new(i32::MAX, i32::MIN);
    for goals in [&[][..], &[far, Cell::new(1, 0), Cell::new(2, 0)]] {
        let field = DistanceField::new(Sketch::of(".#~."), goals, &[far], Some(u64::MAX), true);
        for cell in [Cell::new(0, 0), Cell::new(3, 0), far] {
            assert_eq!(field.distance(cell), None);
            assert_eq!([field.step_toward(cell, &[]), field.step_away(cell, &[])], [cell; 2]);
        }
    }
}

/// A real map is read by whole rows where it is plain, and a sketch cell by cell.
#[test]
fn a_field_on_an_edited_map_equals_that_on_a_sketch_of_it() {
    let [water, _, _, shallows, ..] = Surface::built_in().map(MapEdit::SetSurface);
    let cave = CaveLayout { frame: Frame::new(90, 70), ..CaveLayout::default() };
    for seed in 0..8 {
        let mut map = EditedMap::from(map_of(&cave, seed));
        // Without shallows every step costs 1, which has a flood of its own.
        let wet = if seed < 4 { &shallows } else { &MapEdit::Fill };
        for (edit, x) in [(&MapEdit::Dig, 20), (wet, 40), (&water, 60)] {
            let cells: Vec<_> = Rect::new(x, 28, 3, 8).cells().collect();
            map = map.edit(&cells, edit).map_or(map, |result| result.map);
        }
        // Its surfaces are then part of the original.
        let map = if seed % 2 == 0 { map } else { map.whole().clone().into() };
        let floor = |cell| if map.is_walkable(cell) { '.' } else { '#' };
        let sketch =
            Sketch::new(map.bounds(), |it| map.surface(it).map_or(floor(it), |it| it.letter));
        let blocked: Vec<_> = map.bounds().grown(2).cells().step_by(37).collect();
        let (goals, diagonals) = ([map.original().start()], seed % 4 < 2);
        let fast = map.distance_field(&goals, &blocked, None, diagonals);
        let slow = DistanceField::new(sketch, &goals, &blocked, None, diagonals);
        assert!(map.bounds().cells().filter_map(|cell| fast.distance(cell)).count() > 100);
        for cell in map.bounds().grown(1).cells() {
            assert_eq!(fast.distance(cell), slow.distance(cell), "seed {seed} at {cell}");
        }
    }
}

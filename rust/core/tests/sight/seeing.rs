use std::collections::BTreeSet;

use dungeon_core::map::CellReader;
use dungeon_core::query::sight::{can_see, visible_cells};
use dungeon_core::{Cell, Rect, Size};

use crate::Sketch;

const SIZE: Size = Size::new(15, 13);

fn seen(sketch: &Sketch, eye: Cell, radius: u64, blocked: &[Cell]) -> BTreeSet<Cell> {
    let list = visible_cells(sketch, eye, radius, blocked);
    let set: BTreeSet<_> = list.iter().copied().collect();
    assert_eq!(set.len(), list.len(), "a cell is listed twice");
    set
}

/// `expected` is a drawing with `?` on the cells that `@` does not see. `real` fills them in.
#[track_caller]
fn assert_sees(real: &str, expected: &str) {
    let sketch = Sketch::of(real);
    let cells = seen(&sketch, sketch.find('@'), 99, &[]);
    let letter = |cell| if cells.contains(&cell) { sketch.letter(cell) } else { '?' };
    let shown: String = sketch.bounds.cells().map(letter).collect();
    assert_eq!(shown, expected.split_whitespace().collect::<String>());
}

/// The slow and obvious rule for floor cells: one of the two nearest lines of cells is clear, and
/// squeezes through no corner.
fn has_clear_line(sketch: &Sketch, from: Cell, to: Cell, blocked: &[Cell]) -> bool {
    let blocks = |cell| sketch.blocks_sight(cell) || blocked.contains(&cell);
    let (gap, steps) = (to - from, (to.x - from.x).abs().max((to.y - from.y).abs()));
    [0, 1].into_iter().any(|tie| {
        let round = |part: i32, step: i32| (2 * part * step + steps - tie).div_euclid(2 * steps);
        let at = |step| from + Cell::new(round(gap.x, step), round(gap.y, step));
        (1..=steps).all(|step| {
            let (a, b) = (at(step - 1), at(step));
            let is_diagonal = a.x != b.x && a.y != b.y;
            let squeezes =
                is_diagonal && blocks(Cell::new(a.x, b.y)) && blocks(Cell::new(b.x, a.y));
            !squeezes && (b == to || !blocks(b))
        })
    })
}

#[test]
fn sight_is_symmetric_and_both_methods_agree_with_plain_lines() {
    let mut pairs = 0;
    for seed in 0..9 {
        let (sketch, blocked) = Sketch::random(seed, SIZE);
        let is_closed_door = |cell| sketch.letter(cell) == '+' && blocked.contains(&cell);
        let is_floor = |cell| !sketch.is_rock(cell) && !is_closed_door(cell);
        for eye in sketch.bounds.cells() {
            let cells = seen(&sketch, eye, u64::MAX, &blocked);
            for target in sketch.bounds.grown(1).cells() {
                let is_seen = cells.contains(&target);
                let place = || format!("seed {seed}, {eye} to {target}");
                assert_eq!(can_see(&sketch, eye, target, &blocked), is_seen, "{}", place());
                if is_floor(eye) && is_floor(target) {
                    assert_eq!(can_see(&sketch, target, eye, &blocked), is_seen, "{}", place());
                    assert_eq!(
                        has_clear_line(&sketch, eye, target, &blocked),
                        is_seen,
                        "{}",
                        place()
                    );
                    pairs += usize::from(is_seen);
                }
            }
        }
    }
    assert!(pairs > 20_000, "{pairs}");
}

#[test]
fn a_mirrored_or_turned_map_has_mirrored_or_turned_sight() {
    type Change = fn(Cell) -> Cell;
    let mirror: Change = |it| Cell::new(-it.x, it.y);
    let turn: [Change; 2] = [|it| Cell::new(-it.y, it.x), |it| Cell::new(it.y, -it.x)];
    for seed in 0..12 {
        let (sketch, blocked) = Sketch::random(seed, SIZE);
        for [change, undo] in [[mirror; 2], [Cell::transposed as Change; 2], turn] {
            let bounds = sketch.bounds.cells().map(change).map(Rect::of).reduce(Rect::union);
            let other = Sketch::new(bounds.unwrap(), |cell| sketch.letter(undo(cell)));
            let other_blocked: Vec<_> = blocked.iter().copied().map(change).collect();
            for eye in sketch.bounds.cells() {
                let expected = seen(&sketch, eye, 7, &blocked).into_iter().map(change).collect();
                assert_eq!(seen(&other, change(eye), 7, &other_blocked), expected, "{seed} {eye}");
            }
        }
    }
}

#[test]
fn a_radius_only_cuts_the_view_to_a_disc() {
    for seed in 0..6 {
        let (sketch, blocked) = Sketch::random(seed, SIZE);
        for eye in sketch.bounds.cells() {
            let all = seen(&sketch, eye, u64::MAX, &blocked);
            for radius in [0, 1, 2, 5, 9] {
                let is_near = |cell: &Cell| cell.distance_squared(eye) <= radius * (radius + 1);
                let expected = all.iter().copied().filter(is_near).collect();
                assert_eq!(seen(&sketch, eye, radius as u64, &blocked), expected, "{seed} {eye}");
            }
        }
    }
}

#[test]
fn every_wall_corner_and_closed_door_of_a_room_is_seen_from_all_over_it() {
    for (width, height) in [(1, 1), (1, 9), (2, 14), (7, 5), (20, 3)] {
        let (floor, door) = (Rect::new(0, 0, width, height), Cell::new(0, -1));
        let letter = |cell| match cell == door {
            true => '+',
            false if floor.contains(cell) => '.',
            false => '#',
        };
        let sketch = Sketch::new(floor.grown(2), letter);
        for eye in floor.cells() {
            assert_eq!(seen(&sketch, eye, 99, &[door]), floor.grown(1).cells().collect(), "{eye}");
        }
    }
}

#[test]
fn sight_does_not_pass_between_walls_that_touch_at_a_corner() {
    assert_sees("#####  #@#.#  ##..#  #####", "###??  #@#??  ##???  ?????");
    assert_sees("@.#.  .#..  #...", "@.#?  .#??  #???");
}

#[test]
fn grass_is_seen_and_hides_what_is_behind_it_and_water_hides_nothing() {
    assert_sees("@~.;..", "@~.;??");
}

#[test]
fn nothing_is_seen_from_rock_or_from_far_outside() {
    let sketch = Sketch::of("@#.");
    let far = [Cell::new(i32::MIN, i32::MAX), Cell::new(i32::MAX, i32::MIN)];
    for cell in [Cell::new(1, 0), far[0], far[1]] {
        assert_eq!(visible_cells(&sketch, cell, u64::MAX, &far), []);
        assert!(!can_see(&sketch, cell, sketch.find('@'), &far));
    }
    assert!(!can_see(&sketch, sketch.find('@'), far[0], &far));
    assert_eq!(visible_cells(&sketch, sketch.find('@'), u64::MAX, &far).len(), 2);
}

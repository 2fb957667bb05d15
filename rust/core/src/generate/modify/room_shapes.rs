//! Gives rectangular rooms other shapes, inside their rectangles.
//!
//! ```text
//! ##.....##   ###...###   ##.....##   .........
//! .........   .........   #.......#   .#..#..#.
//! .........   .........   .........   .........
//! .........   .........   #.......#   .#..#..#.
//! ##.....##   ###...###   ##.....##   .........
//! ```

use super::curve::oval;
use crate::base::check;
use crate::base::grid::BitGrid;
use crate::base::random::Stream;
use crate::generate::edit::Edit;
use crate::generate::modifier::RoomShapeModifier;
use crate::{Cell, Direction, Rect, Result, Size, refuse};

/// A narrower room stays as it is.
const NARROWEST: i32 = 5;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Rectangle,
    Round,
    Cross,
    Octagon,
    Pillared,
}

fn weights(settings: &RoomShapeModifier) -> [(Form, &'static str, f64); 5] {
    [
        (Form::Rectangle, "rectangle_weight", settings.rectangle_weight),
        (Form::Round, "round_weight", settings.round_weight),
        (Form::Cross, "cross_weight", settings.cross_weight),
        (Form::Octagon, "octagon_weight", settings.octagon_weight),
        (Form::Pillared, "pillared_weight", settings.pillared_weight),
    ]
}

pub fn check(settings: &RoomShapeModifier) -> Result<()> {
    let weights = weights(settings);
    weights.iter().try_for_each(|&(_, name, weight)| check::weight(name, weight))?;
    if weights.iter().all(|it| it.2 == 0.0) {
        refuse!("every weight is 0. Raise one, such as round_weight.");
    }
    Ok(())
}

pub fn apply(settings: &RoomShapeModifier, edit: &mut Edit, rng: &mut Stream) {
    let (weights, thickness) = (weights(settings), edit.carving.frame.min_wall_thickness);
    let mut rock = BitGrid::new(edit.size());
    for room in edit.rooms() {
        let (rect, cell_count) = (edit.areas[room].rect, edit.areas[room].cell_count);
        if cell_count as usize != rect.size().area() || rect.width.min(rect.height) < NARROWEST {
            continue;
        }
        let has_space = rect.width.min(rect.height) >= 2 * thickness + 3;
        let weight = |&(form, _, weight): &(Form, &str, f64)| {
            if form == Form::Pillared && !has_space { 0.0 } else { weight }
        };
        let Some(index) = rng.weighted(weights.iter().map(weight)) else { continue };
        let floor: Vec<Rect> = match weights[index].0 {
            Form::Rectangle => continue,
            Form::Round => oval(rect).collect(),
            Form::Cross => cross(rect),
            Form::Octagon => octagon(rect),
            Form::Pillared => {
                pillars(rect, thickness).for_each(|pillar| rock.fill(pillar, true));
                continue;
            }
        };
        rock.fill(rect, true);
        floor.into_iter().for_each(|part| rock.fill(part, false));
        keep_ways_in(rect, &edit.open, &mut rock);
    }
    edit.close_all(&rock, 0);
}

fn cross(rect: Rect) -> Vec<Rect> {
    let [x, y] = [rect.width, rect.height].map(|side| ((side + 1) / 4).min((side - 3) / 2));
    vec![
        Rect { x: rect.x + x, width: rect.width - 2 * x, ..rect },
        Rect { y: rect.y + y, height: rect.height - 2 * y, ..rect },
    ]
}

fn octagon(rect: Rect) -> Vec<Rect> {
    let cut = rect.width.min(rect.height) / 3;
    let row = |y: i32| {
        let inset = (cut - y.min(rect.height - 1 - y)).max(0);
        Rect::new(rect.x + inset, rect.y + y, rect.width - 2 * inset, 1)
    };
    (0..rect.height).map(row).collect()
}

/// Two rows of pillars along the longer walls, alike from both ends.
fn pillars(rect: Rect, side: i32) -> impl Iterator<Item = Rect> {
    let view = move |it: Rect| if rect.width >= rect.height { it } else { it.transposed() };
    let Rect { x, y, width, height } = view(rect);
    let aisle = if height >= 2 * side + 7 { 2 } else { 1 };
    let last = width - aisle - side;
    let from_left =
        (aisle..).step_by(side as usize + 2).take_while(move |&at| 2 * at + 2 * side < width);
    let columns = from_left.flat_map(move |at| [at, last + aisle - at]);
    columns.flat_map(move |at| {
        [aisle, height - aisle - side]
            .map(|row| view(Rect::at(Cell::new(x + at, y + row), Size::square(side))))
    })
}

/// Clears `rock` straight ahead of each way into `rect`, as far as the new floor.
fn keep_ways_in(rect: Rect, open: &BitGrid, rock: &mut BitGrid) {
    let mut cleared = Vec::new();
    for way in Direction::ALL {
        let edge = rect.edge(way).moved(way.offset());
        for entrance in edge.cells().filter(|&cell| open.get(cell)) {
            let ahead = (1..).map(|steps| entrance - way.offset() * steps);
            cleared.extend(ahead.take_while(|&cell| rect.contains(cell) && rock.get(cell)));
        }
    }
    cleared.into_iter().for_each(|cell| rock.set(cell, false));
}

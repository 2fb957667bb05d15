use std::sync::OnceLock;

use super::escape::Escape;
use super::flood::{MAX_DISTANCE, flood};
use super::moves::Moves;
use super::plain_flood::{is_plain, plain_flood};
use crate::Cell;
use crate::base::grid::{Grid, SparseGrid};
use crate::map::{CellReader, EditedMap};

/// The cost of the cheapest way from each cell to the nearest goal. A way pays for each cell that it
/// enters. Time and memory are in proportion to the cells that the field reaches.
///
/// ```
/// use dungeon_core::generate::layout::drawn::DrawnLayout;
/// use dungeon_core::query::distance_field::DistanceField;
/// use dungeon_core::{Cell, Request, generate};
///
/// let map = generate(&Request::new(DrawnLayout::new("#######\n#<...>#\n#######"), 1))?;
/// let (player, monster) = (map.start(), Cell::new(3, 1));
/// let field = DistanceField::new(map, &[player], &[monster], None, false);
/// assert_eq!(field.distance(monster), Some(2));
/// assert_eq!(field.step_toward(monster, &[]), Cell::new(2, 1));
/// assert_eq!(field.step_away(monster, &[]), Cell::new(4, 1));
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Debug)]
pub struct DistanceField<M> {
    moves: Moves<M>,
    goals: Vec<Cell>,
    limit: i32,
    distances: Distances,
    /// Worked out when the first monster flees.
    escape: OnceLock<Escape>,
}

/// A negative number stands for no distance.
#[derive(Debug)]
enum Distances {
    Whole(Grid<i32>),
    Reached(SparseGrid<i32>),
}

impl EditedMap {
    /// As [`DistanceField::new`].
    pub fn distance_field(
        &self,
        goals: &[Cell],
        blocked: &[Cell],
        max_distance: Option<u64>,
        diagonals: bool,
    ) -> DistanceField<Self> {
        if max_distance.is_some() || diagonals || !is_plain(self) {
            return DistanceField::new(self.clone(), goals, blocked, max_distance, diagonals);
        }
        let moves = Moves::new(self.clone(), goals, blocked, false);
        let distances = Distances::Whole(plain_flood(self, goals, &moves.blocked));
        let (goals, limit, escape) = (goals.to_vec(), MAX_DISTANCE, OnceLock::new());
        DistanceField { moves, goals, limit, distances, escape }
    }
}

impl<M: CellReader> DistanceField<M> {
    /// Goals that are not walkable are left out. A way may begin on a `blocked` cell, and enters
    /// none but a goal. A diagonal step needs both cells beside it to be walkable.
    pub fn new(
        map: M,
        goals: &[Cell],
        blocked: &[Cell],
        max_distance: Option<u64>,
        diagonals: bool,
    ) -> Self {
        let limit = max_distance.unwrap_or(u64::MAX).min(MAX_DISTANCE as u64) as i32;
        let moves = Moves::new(map, goals, blocked, diagonals);
        let distances =
            Distances::Reached(flood(&moves.map, goals, &moves.blocked, limit, diagonals));
        Self { moves, goals: goals.to_vec(), limit, distances, escape: OnceLock::new() }
    }

    /// `None` if no way from `cell` reaches a goal within the field's limit.
    pub fn distance(&self, cell: Cell) -> Option<i32> {
        let distance = match &self.distances {
            Distances::Whole(grid) => grid.get(cell)?,
            Distances::Reached(grid) => grid.get(cell),
        };
        (distance >= 0).then_some(distance)
    }

    /// The next cell of a cheapest way to a goal. If that is `occupied`, another cell that is nearer
    /// than `cell`. Without one, `cell` itself.
    pub fn step_toward(&self, cell: Cell, occupied: &[Cell]) -> Cell {
        let Some(own) = self.distance(cell) else { return cell };
        let rank = |next: Cell| {
            let distance =
                self.distance(next).filter(|&it| it < own && !occupied.contains(&next))?;
            Some(((distance + self.moves.cost(next)?, self.detour(next)), next))
        };
        let options = self.moves.offsets(cell).filter_map(|offset| rank(cell + offset));
        options.min_by_key(|it| it.0).map_or(cell, |it| it.1)
    }

    /// The next cell of a way to a safer place that is not `occupied`, or `cell` itself. The way may
    /// pass beside a goal, but never over it.
    pub fn step_away(&self, cell: Cell, occupied: &[Cell]) -> Cell {
        let escape = self.escape.get_or_init(|| Escape::new(&self.moves, &self.goals, self.limit));
        escape.step(&self.moves, cell, occupied).unwrap_or(cell)
    }

    /// Decides between equally cheap steps, so that a monster heads straight for a single goal.
    fn detour(&self, cell: Cell) -> i64 {
        let [goal] = self.goals[..] else { return 0 };
        i64::from(goal.x - cell.x).pow(2) + i64::from(goal.y - cell.y).pow(2)
    }
}

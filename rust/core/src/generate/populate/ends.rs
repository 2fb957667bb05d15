//! The start and the exit.

use super::settings::Pick;
use crate::base::random::{Stage, Stream};
use crate::generate::carving::{Marks, SpotScope};
use crate::generate::job::Job;
use crate::generate::secret_doors;
use crate::map::{Area, AreaId, AreaKind, Spawn, SpawnKind};
use crate::{Cell, CellKind, Direction, Map, Rect, Result, refuse};

/// Adds the first two spawns and measures the map from the start.
pub fn place(map: &mut Map, marks: &Marks, exit_pick: Pick, job: &Job) -> Result<()> {
    let no_space = || refuse!("The map has no space for a start and an exit. Raise size.");
    let Some(start) = choose_start(map, marks, &mut job.stream(Stage::Start)) else {
        return no_space();
    };
    let farthest = map.measure_from(start);
    let in_its_room = marks.exit_room.and_then(|it| exit_in(map, marks, map.areas.at(it)?, start));
    let mut rng = job.stream(Stage::Exit);
    let anywhere = || choose_exit(map, marks, start, &farthest, exit_pick, &mut rng);
    let Some(exit) = in_its_room.or_else(anywhere) else { return no_space() };
    add(map, start, exit);
    Ok(())
}

/// Adds the first two spawns to a map that is measured from `start`.
pub fn add(map: &mut Map, start: Cell, exit: Cell) {
    add_spawns(map, start, exit);
    map.mark_main_path();
}

/// As [`add`], without marking the main path.
pub fn add_spawns(map: &mut Map, start: Cell, exit: Cell) {
    for (kind, cell) in [(SpawnKind::Start, start), (SpawnKind::Exit, exit)] {
        map.spawns.push(Spawn {
            kind,
            entry_id: kind.default_id().into(),
            rect: Rect::of(cell),
            facing: Direction::Down,
            area: map.areas.id_of_walkable(cell),
            lock_id: None,
            is_obstacle: false,
        });
    }
}

/// A drawn exit in `area`, or else its farthest cell that is not beside another area.
pub fn exit_in(map: &Map, marks: &Marks, area: AreaId, start: Cell) -> Option<Cell> {
    let is_usable =
        |&cell: &Cell| cell != start && map.areas.at(cell) == Some(area) && !map.is_landing(cell);
    let drawn = marked(marks, SpawnKind::Exit).filter(is_usable);
    drawn.max_by_key(|&cell| map.distances.at(cell)).or_else(|| {
        let is_unmarked = unmarked(marks);
        let is_inner = |cell: Cell| {
            cell.neighbors().iter().all(|&it| map.areas.at(it).is_none_or(|other| other == area))
        };
        let cells = map.areas.cells(area).filter(is_usable);
        let cells = cells.filter(|&cell| map.cells[cell] != CellKind::Door);
        cells.max_by_key(|&cell| (is_unmarked(cell), is_inner(cell), map.distances.at(cell)))
    })
}

pub fn marked(marks: &Marks, kind: SpawnKind) -> impl Iterator<Item = Cell> + Clone {
    marks.spots.iter().filter(move |spot| spot.kind == kind).map(|spot| spot.cell)
}

/// A test for cells without a drawn spot. A derived start or exit avoids the spots of other kinds.
fn unmarked(marks: &Marks) -> impl Fn(Cell) -> bool {
    let mut cells: Vec<_> = marks.spots.iter().map(|spot| spot.cell).collect();
    cells.sort_unstable();
    move |cell| cells.binary_search(&cell).is_err()
}

pub fn choose_start(map: &Map, marks: &Marks, rng: &mut Stream) -> Option<Cell> {
    let areas = map.areas();
    let first_room = marks.first_room.and_then(|cell| areas.at(cell));
    let hidden = secret_doors::hidden_areas(map, marks);
    let spots = marked(marks, SpawnKind::Start)
        .filter(|&cell| !hidden.has_cell(areas, cell))
        .filter(|&cell| first_room.is_none() || areas.at(cell) == first_room);
    if let Some(&spot) = rng.pick(&spots.collect::<Vec<_>>()) {
        return Some(spot);
    }
    let mut exits: Vec<_> = marked(marks, SpawnKind::Exit).collect();
    exits.retain(|&cell| !hidden.has_cell(areas, cell));
    exits.sort_unstable();
    let is_free = |cell: &Cell| {
        map.cell(*cell) != CellKind::Door
            && !map.is_landing(*cell)
            && exits.binary_search(cell).is_err()
    };
    let mut order: Vec<AreaId> = areas.iter().map(|(id, _)| id).collect();
    order.retain(|&id| !hidden.has(id) && map.storey_of(areas[id].center) == 0);
    rng.shuffle(&mut order);
    let vaults: Vec<_> = marks.vaults.iter().filter_map(|&cell| areas.at(cell)).collect();
    let suits_storeys = start_test(map);
    // The earlier a flaw is in the list, the more it weighs.
    let rank = |&id: &AreaId| {
        let (is_room, is_near_stair) =
            (areas[id].kind == AreaKind::Room, !suits_storeys(areas[id].center));
        let flaws = [Some(id) != first_room, !is_room, is_near_stair, vaults.contains(&id)];
        flaws.into_iter().fold(0_u8, |rank, flaw| 2 * rank + u8::from(flaw))
    };
    let ranked: Vec<_> = order.iter().map(rank).zip(order.iter().copied()).collect();
    // The first area nearly always serves, so the areas are not sorted.
    let (best, ranked) = (ranked.iter().fold(u8::MAX, |best, it| best.min(it.0)), &ranked);
    let order = (best..16).flat_map(|rank| ranked.iter().filter(move |it| it.0 == rank));
    let cells = order.flat_map(|&(_, id)| std::iter::once(areas[id].center).chain(areas.cells(id)));
    let (mut free, is_unmarked) = (cells.filter(is_free).peekable(), unmarked(marks));
    let fallback = free.peek().or(exits.first()).copied();
    free.find(|&cell| is_unmarked(cell)).or(fallback)
}

/// A test for the cells that suit a start. With storeys, they lie on the first, and far from its stairs.
pub fn start_test(map: &Map) -> impl Fn(Cell) -> bool {
    let to_stair = |cell: Cell| {
        let stairs = map.stack().filter(|stack| cell.y < stack.rows)?.stairs_on(0);
        stairs.iter().map(|stair| stair.from().steps_to(cell)).min()
    };
    let rooms = map.areas.of_kind(AreaKind::Room);
    let farthest = map.stack().map(|_| rooms.map_while(|id| to_stair(map.areas[id].center)).max());
    move |cell| {
        farthest
            .is_none_or(|most| to_stair(cell).is_some_and(|own| 4 * own >= 3 * most.unwrap_or(0)))
    }
}

/// A cell far from the start: outside the start's area and outside corridors where possible.
/// `farthest` has the steps to the farthest cell of each area.
pub fn choose_exit(
    map: &Map,
    marks: &Marks,
    start: Cell,
    farthest: &[i32],
    pick: Pick,
    rng: &mut Stream,
) -> Option<Cell> {
    let areas = map.areas();
    let start_area = areas.at(start);
    let is_unmarked = unmarked(marks);
    let mut rank = |cell: Cell, is_vacant: bool, is_out_of_the_way: bool| {
        let rating = i64::from(map.distances.at(cell)) * pick.random_factor(rng);
        (areas.at(cell) != start_area, is_vacant, is_out_of_the_way, rating)
    };
    let hidden = secret_doors::hidden_areas(map, marks);
    let spots = marked(marks, SpawnKind::Exit)
        .filter(|&cell| cell != start && map.is_walkable(cell) && !hidden.has_cell(areas, cell));
    let drawn = spots.clone().map(|cell| (rank(cell, true, true), cell)).max_by_key(|best| best.0);
    if drawn.is_some() && (marks.scope == SpotScope::Map || marks.spots_come_first) {
        return drawn.map(|(_, cell)| cell);
    }
    let mut is_marked = vec![false; areas.count()];
    spots.for_each(|cell| is_marked[areas.id_of_walkable(cell).index()] = true);
    let is_free =
        |&cell: &Cell| cell != start && map.cells[cell] != CellKind::Door && !map.is_landing(cell);
    let farthest_spot = |id: AreaId| {
        last_cell_at(map, id, farthest[id.index()])
            .filter(|cell| is_free(cell) && is_unmarked(*cell))
    };
    let mut candidates: Vec<_> = areas
        .iter()
        .filter(|&(id, _)| !is_marked[id.index()] && !hidden.has(id) && map.is_on_last_storey(id))
        .collect();
    if pick == Pick::Deepest {
        // Only the areas with the best possible rank are searched, unless none of their farthest
        // cells is free.
        let best_case = |&(id, area): &(AreaId, &Area)| {
            (Some(id) != start_area, area.kind != AreaKind::Corridor, farthest[id.index()])
        };
        let most = candidates.iter().map(best_case).max();
        let best = || candidates.iter().copied().filter(|it| Some(best_case(it)) == most);
        if best().any(|(id, _)| farthest_spot(id).is_some()) {
            candidates = best().collect();
        }
    }
    let derived = candidates.into_iter().filter_map(|(id, area)| {
        let rating = |&cell: &Cell| (is_unmarked(cell), map.distances.at(cell));
        let cell =
            farthest_spot(id).or_else(|| areas.cells(id).filter(is_free).max_by_key(rating))?;
        Some((rank(cell, is_unmarked(cell), area.kind != AreaKind::Corridor), cell))
    });
    derived.chain(drawn).max().map(|(_, cell)| cell)
}

/// The last of the farthest cells of `area` in reading order. They are `steps` from the start.
fn last_cell_at(map: &Map, area: AreaId, steps: i32) -> Option<Cell> {
    let run = map.areas.runs(area).iter().rfind(|&&run| map.distances.highest_on(run) == steps)?;
    let cells = map.distances.map_cells(&[*run], |cell, own| (own == steps).then_some(cell));
    cells.into_iter().flatten().next_back()
}

//! Distances and scores are measured block by block. Here they are measured cell by cell.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use dungeon_core::base::grid::Grid;
use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::bsp::{BspLayout, CorridorStyle};
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::generate::layout::maze::MazeLayout;
use dungeon_core::generate::populate::{Entry, MAX_DANGER, Population};
use dungeon_core::generate::stack::{StackLayout, StackSettings};
use dungeon_core::map::{AreaId, MAX_SCORE, SpawnKind};
use dungeon_core::{Cell, Map, Request, Span, generate};

/// Dijkstra's algorithm, first with the secret doors closed and then through them.
fn slow_costs(map: &Map, toll: impl Fn(AreaId) -> i32) -> Grid<i32> {
    let mut costs = Grid::new(map.size(), -1);
    let across = |cell: Cell, uses_secrets: bool| {
        let is_secret =
            move |&next: &Cell| uses_secrets && map.door_at(next).is_some_and(|it| it.is_secret);
        cell.neighbors().into_iter().filter(is_secret).map(move |door| (door + door - cell, 2))
    };
    let onward = |cell: Cell, cost: i32, uses_secrets| {
        let beside = cell.neighbors().into_iter().chain(map.other_landing(cell)).map(|it| (it, 1));
        let steps = beside.chain(across(cell, uses_secrets)).filter_map(|(next, steps)| {
            let area = map.areas().at(next)?;
            let toll = if map.areas().at(cell) == Some(area) { 0 } else { toll(area) };
            Some(Reverse(((cost + steps + toll).min(MAX_SCORE), next)))
        });
        steps.collect::<Vec<_>>()
    };
    let mut queue = BinaryHeap::from([Reverse((0, map.start()))]);
    for uses_secrets in [false, true] {
        let reached = costs.cells_where(|cost| cost >= 0);
        queue.extend(reached.flat_map(|cell| onward(cell, costs[cell], uses_secrets)));
        while let Some(Reverse((cost, cell))) = queue.pop() {
            if costs[cell] < 0 {
                costs[cell] = cost;
                queue.extend(onward(cell, cost, uses_secrets));
            }
        }
    }
    costs
}

fn check(layout: impl Layout + 'static, population: &Population) -> Map {
    let layout: Arc<dyn Layout> = Arc::new(layout);
    let maps = (0..4).map(|seed| {
        let population = Some(population.clone());
        let map = generate(&Request { population, ..Request::of_shared(layout.clone(), seed) });
        let map = map.unwrap();
        let distances = Grid::from_fn(map.size(), |cell| map.distance(cell).unwrap_or(-1));
        let scores = slow_costs(&map, |area| map.areas()[area].danger_cost);
        assert!(distances == slow_costs(&map, |_| 0), "distances of seed {seed}");
        assert!(map.scores() == scores, "scores of seed {seed}");
        for (id, area) in map.areas().iter() {
            let lowest = |costs: &Grid<i32>| map.areas().cells(id).map(|it| costs[it]).min();
            assert_eq!([Some(area.distance), Some(area.score)], [&distances, &scores].map(lowest));
        }
        map
    });
    maps.reduce(|_, next| next).unwrap()
}

fn enemies() -> Population {
    Population { enemy_budget: 40, safe_distance: 0, ..Population::default() }
}

#[test]
fn caves_mazes_and_crossing_corridors_have_the_cheapest_routes() {
    let frame = Frame::new(90, 60);
    check(CaveLayout { frame, ..CaveLayout::default() }, &enemies());
    check(MazeLayout { frame, loop_share: 1.0, ..MazeLayout::default() }, &enemies());
    let corridor_style = CorridorStyle::FirstRooms;
    check(BspLayout { frame, corridor_style, ..BspLayout::default() }, &enemies());
}

#[test]
fn a_hall_that_is_larger_than_a_block_has_the_cheapest_routes_and_whole_runs() {
    for frame in [Frame::new(600, 12), Frame::new(12, 600)] {
        let map = check(CaveLayout { frame, fill: 0.1, ..CaveLayout::default() }, &enemies());
        for (id, _) in map.areas().iter() {
            let runs = map.areas().runs(id);
            assert!(runs.windows(2).all(|it| (it[0].y, it[0].end) < (it[1].y, it[1].start)));
        }
    }
}

#[test]
fn routes_take_the_cheapest_of_several_stairs() {
    let settings = StackSettings { stair_count: Span::new(3, 3), ..StackSettings::default() };
    check(StackLayout::new(settings).unwrap(), &enemies());
}

#[test]
fn a_secret_door_is_used_only_where_there_is_no_other_way() {
    let text = "
        ###################
        #<..S...#....S....#
        #...#..>S....#....#
        #.###.####S####S###
        #.....####......###
        ###################
    ";
    let map = check(DrawnLayout::new(text), &Population { enemy_budget: 8, ..enemies() });
    assert_eq!(map.distance(Cell::new(5, 1)), Some(10));
    assert_eq!(map.distance(Cell::new(14, 1)), Some(19));
}

#[test]
fn scores_stop_at_their_limit() {
    let entries = vec![Entry { danger: MAX_DANGER, ..Entry::new("", SpawnKind::EasyEnemy) }];
    let population = Population { entries, enemy_budget: 2000, danger_weight: 1000.0, ..enemies() };
    let corridor = format!("{0}\n#<{1}>#\n#.{1}.#\n{0}", "#".repeat(1104), ".".repeat(1100));
    let rooms = corridor.replace("....................", ".........,,.........");
    let map = check(DrawnLayout::new(rooms), &population);
    assert_eq!(map.scores().values().iter().max(), Some(&MAX_SCORE));
}

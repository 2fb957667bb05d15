//! What populations look like over many seeds of every layout's defaults.

use std::sync::Arc;

use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::layout::connector::ConnectorLayout;
use dungeon_core::generate::layout::maze::MazeLayout;
use dungeon_core::generate::layout::room_grid::RoomGridLayout;
use dungeon_core::generate::populate::{Entry, Pick, Population};
use dungeon_core::map::{AreaKind, Spawn, SpawnKind};
use dungeon_core::{Cell, CellKind, Map, Request, generate};

/// One row for each layout.
fn layouts() -> Vec<Arc<dyn Layout>> {
    vec![
        Arc::new(BspLayout::default()),
        Arc::new(CaveLayout::default()),
        Arc::new(MazeLayout::default()),
        Arc::new(RoomGridLayout::default()),
        Arc::new(ConnectorLayout::default()),
    ]
}

fn floors(
    layout: &Arc<dyn Layout>,
    population: &Population,
    count: i64,
) -> impl Iterator<Item = Map> {
    (0..count).map(|seed| {
        let population = Some(population.clone());
        generate(&Request { population, ..Request::of_shared(layout.clone(), seed) }).unwrap()
    })
}

fn of_kind(map: &Map, kind: SpawnKind) -> impl Iterator<Item = &Spawn> {
    map.spawns().iter().filter(move |spawn| spawn.kind == kind)
}

fn shortfall(map: &Map) -> Option<&String> {
    map.warnings().iter().find(|warning| warning.starts_with(Population::NAME))
}

/// The share of the floor that measures less than `cell`.
fn standing(map: &Map, cell: Cell, measure: fn(&Map, Cell) -> Option<i32>) -> f64 {
    let floor = || map.cells().cells_where(CellKind::is_walkable);
    let own = measure(map, cell);
    floor().filter(|&other| measure(map, other) < own).count() as f64 / floor().count() as f64
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

#[test]
fn the_defaults_fit_and_put_rewards_deep() {
    for layout in layouts() {
        let name = layout.name();
        let (mut treasures, mut exits) = (Vec::new(), Vec::new());
        for map in floors(&layout, &Population::default(), 1000) {
            assert_eq!(shortfall(&map), None, "{name}, seed {}\n{}", map.seed(), map.to_text());
            let cells = of_kind(&map, SpawnKind::Treasure).map(Spawn::cell);
            treasures.extend(cells.map(|cell| standing(&map, cell, Map::score)));
            exits.push(standing(&map, map.exit(), Map::distance));
        }
        let (treasure, exit) = (median(treasures), median(exits));
        println!("{name}: treasure above {treasure:.3} of the floor, exit beyond {exit:.3}");
        assert!(treasure > 0.75 && exit > 0.9, "{name}");
    }
}

#[test]
fn at_the_defaults_danger_moves_the_treasure() {
    let fearless = Population { danger_weight: 0.0, ..Population::default() };
    let cells = |map: Map| of_kind(&map, SpawnKind::Treasure).map(Spawn::cell).collect::<Vec<_>>();
    for layout in layouts() {
        let with = floors(&layout, &Population::default(), 100).map(cells).collect::<Vec<_>>();
        let without = floors(&layout, &fearless, 100).map(cells);
        let moved =
            without.zip(with).filter(|(a, b)| a.iter().any(|cell| !b.contains(cell))).count();
        println!("{}: danger moves treasure on {moved} floors of 100", layout.name());
        assert!(moved >= 25, "{}", layout.name());
    }
}

#[test]
fn gates_and_locks_find_doorways() {
    let population = Population { gate_count: 2, lock_count: 2, ..Population::default() };
    for layout in layouts() {
        let met = floors(&layout, &population, 200).filter(|map| shortfall(map).is_none()).count();
        println!("{}: two gates and two locks fit {met} floors of 200", layout.name());
        assert!(met >= 160, "{}", layout.name());
    }
}

#[test]
fn every_alcove_has_a_spot_that_items_take_first() {
    let layout: Arc<dyn Layout> = Arc::new(ConnectorLayout::default());
    let population = Population { item_count: 30, enemy_budget: 0, ..Population::default() };
    let mut alcoves = 0;
    for map in floors(&layout, &population, 200) {
        for piece in map.plan().pieces.iter().filter(|piece| piece.kind == AreaKind::DeadEnd) {
            let area = map.areas().at(piece.placement.rect.grown(-1).top_left());
            let is_used = map.spawns().iter().any(|spawn| Some(spawn.area) == area);
            assert!(is_used, "seed {}, {piece:?}\n{}", map.seed(), map.to_text());
            alcoves += 1;
        }
    }
    assert!(alcoves >= 200, "{alcoves}");
}

fn menagerie() -> Population {
    let entries = vec![
        Entry::new("rat", SpawnKind::EasyEnemy),
        Entry { danger: 4.0, ..Entry::new("knight", SpawnKind::HardEnemy) },
        Entry {
            footprint: 2,
            min_count: 1,
            max_count: 1,
            ..Entry::new("ogre", SpawnKind::DoorEnemy)
        },
        Entry {
            value: 100,
            min_count: 1,
            max_count: 1,
            ..Entry::new("crown", SpawnKind::Treasure)
        },
        Entry::new("coins", SpawnKind::Treasure),
    ];
    Population { entries, ..Population::default() }
}

/// A group of small enemies, a large one blocking a way out, rich loot beside danger, and
/// unguarded loot.
fn situations(map: &Map) -> [bool; 4] {
    let named = |id: &'static str| map.spawns().iter().filter(move |spawn| *spawn.entry_id == *id);
    let is_near = |a: &Spawn, b: &Spawn, reach| a.rect.grown(reach).intersects(b.rect);
    let blocks = |ogre: &Spawn| {
        let along = ogre.facing.across().offset();
        let row = |first: Cell| [first - along, first + along * 2].map(|end| map.is_walkable(end));
        [ogre.cell(), ogre.cell() + along.transposed()].map(row).contains(&[false; 2])
    };
    let is_unguarded = |loot: &Spawn| map.areas()[loot.area].danger_cost == 0;
    [
        named("rat").any(|rat| named("rat").filter(|other| is_near(rat, other, 1)).count() >= 3),
        named("ogre").any(blocks),
        named("crown").any(|crown| named("knight").any(|knight| is_near(crown, knight, 4))),
        of_kind(map, SpawnKind::Treasure).any(is_unguarded),
    ]
}

#[test]
fn the_four_situations_arise() {
    // The ogre needs a door as wide as itself.
    let wide: [Arc<dyn Layout>; 5] = [
        Arc::new(BspLayout { corridor_width: 2, ..BspLayout::default() }),
        Arc::new(CaveLayout::default()),
        Arc::new(MazeLayout { corridor_width: 2, ..MazeLayout::default() }),
        Arc::new(RoomGridLayout { corridor_width: 2, ..RoomGridLayout::default() }),
        Arc::new(ConnectorLayout::default()),
    ];
    for layout in wide {
        let seen: Vec<_> = floors(&layout, &menagerie(), 200).map(|map| situations(&map)).collect();
        let counts = [0, 1, 2, 3].map(|which| seen.iter().filter(|seen| seen[which]).count());
        println!("{}: {counts:?} of 200", layout.name());
        assert!(counts.iter().all(|&count| count >= 10), "{}", layout.name());
    }
}

#[test]
fn a_seed_keeps_its_population() {
    let mut everything = Population {
        gate_count: 2,
        lock_count: 2,
        exit_pick: Pick::Weighted,
        treasure_pick: Pick::Weighted,
        ..menagerie()
    };
    everything.entries.extend([
        Entry::new("oak", SpawnKind::Door),
        Entry { min_count: 5, max_count: 9, ..Entry::new("barrel", SpawnKind::Prop) },
    ]);
    for layout in layouts() {
        let mut lines = String::new();
        for (name, population) in [("default", &Population::default()), ("everything", &everything)]
        {
            for map in floors(&layout, population, 3) {
                let scores: i32 = map.scores().values().iter().sum();
                let (seed, spawns) = (map.seed(), map.spawn_fingerprint());
                lines += &format!("{name}, seed {seed}: spawns {spawns}, scores {scores}\n");
            }
        }
        insta::assert_snapshot!(layout.name(), lines);
    }
}

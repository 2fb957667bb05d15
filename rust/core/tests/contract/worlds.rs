//! Random worlds: their chunks fit together in any order, anywhere.

use std::collections::BTreeMap;

use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::role::Location;
use dungeon_core::generate::run::{Floor, Parts};
use dungeon_core::generate::seams::AUTOMATIC_COUNT;
use dungeon_core::generate::world::{World, WorldFloor, WorldSettings};
use dungeon_core::map::{CellReader, EditedMap, MapEdit, SpawnKind, Surface};
use dungeon_core::world::WorldCells;
use dungeon_core::{Cell, CellKind, Direction, Map, Rect, Request, Size, Span};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::support::{check_piece, flood, secrets};
use crate::{config, layouts, modifiers, population, sizes};

/// A world takes as long as this many maps of the other tests.
const MAPS_PER_WORLD: u32 = 20;
const BLOCK: Size = Size::new(3, 2);

prop_compose! {
    fn requests()(
        (layout, _) in layouts().boxed().prop_filter("no size", |it| it.0.resized(Size::square(48)).is_ok()),
        mut population in prop::option::of(population::populations().boxed()),
        mut roles in prop_oneof![2 => Just(Vec::new()), 1 => modifiers::roles_with_modifiers().boxed()],
        modifiers in prop_oneof![Just(Vec::new()), vec(modifiers::modifiers().boxed(), 1..3)],
        seed in any::<i64>(),
    ) -> Request {
        roles.retain(|role| !matches!(role.location, Location::Exit | Location::BeforeExit));
        population.iter_mut().for_each(|it| it.lock_exit = false);
        let surface_types = vec![Surface::new("ice", '%')];
        Request { population, roles, modifiers, surface_types, ..Request::of_shared(layout, seed) }
    }
}

/// The top left chunk of a block: at the start, on an axis, or very far away.
fn places() -> impl Strategy<Value = Cell> {
    let number = || prop_oneof![3 => -3..2, 1 => 1_000_000..1_900_000, 1 => -1_900_000..-1_000_000];
    (number(), number()).prop_map(|(x, y)| Cell::new(x, y))
}

prop_compose! {
    /// A second biome may begin inside the block.
    fn cases()(
        request in requests().boxed(),
        resources in prop::option::of(requests().boxed()),
        chunk_size in prop_oneof![Just(Size::square(48)), sizes(16..66)],
        opening_count in prop_oneof![
            2 => Just(AUTOMATIC_COUNT),
            1 => (1..4, 0..40).prop_map(|(min, more)| Span::new(min, min + more / 10 * more)),
        ],
        place in places(),
        order in Just(Rect::at(Cell::default(), BLOCK).cells().collect::<Vec<_>>()).prop_shuffle(),
    ) -> (WorldSettings, Vec<Cell>) {
        let mut settings =
            WorldSettings { request, floors: Vec::new(), chunk_size, opening_count, chunks_per_depth: 1 };
        let depths = order.iter().map(|&offset| settings.depth_of(place + offset));
        let sets = Parts { layout: true, layout_modifiers: true, room_roles: true, ..Parts::default() };
        let floor = Floor { min_depth: depths.max().unwrap(), sets, ..Floor::default() };
        settings.floors.extend(resources.map(|resources| WorldFloor { floor, resources }));
        (settings, order.into_iter().map(|offset| place + offset).collect())
    }
}

#[test]
fn chunks_fit_together_in_any_order() {
    let mut config = config(3000);
    config.cases = config.cases.div_ceil(MAPS_PER_WORLD);
    config.max_shrink_iters = 0;
    let (count, made) = (config.cases, std::cell::Cell::new(0));
    let result = TestRunner::new(config).run(&cases(), |(settings, order)| {
        match World::new(settings.clone()).and_then(|it| it.try_out(&mut ()).map(|()| it)) {
            Ok(world) => {
                made.set(made.get() + 1);
                check_block(&world, &order);
                let again = World::new(settings).unwrap().make_chunk(order[5], &mut ());
                assert!(again == world.make_chunk(order[5], &mut ()), "the order counts");
            }
            Err(error) => {
                let message = error.to_string();
                assert!(
                    message.contains(". ") && message.ends_with('.'),
                    "no remedy in: {message}"
                );
            }
        }
        Ok(())
    });
    if let Err(failure) = result {
        panic!("{failure}");
    }
    println!("{} of {count} worlds were made", made.get());
    assert!(made.get() >= count / 4, "most worlds were refused, which tests little");
}

fn check_block(world: &World, order: &[Cell]) {
    let (grid, mut cells) = (world.grid(), WorldCells::new(world.grid()));
    let make = |&chunk: &Cell| (chunk, world.make_chunk(chunk, &mut ()).unwrap());
    let maps: BTreeMap<Cell, Map> = order.iter().map(make).collect();
    for (&chunk, map) in &maps {
        check_chunk(world, chunk, map);
        cells.insert(chunk, map.clone().into());
    }
    let mut barriers = Vec::new();
    for (&chunk, map) in &maps {
        let spawns = map.spawns().iter().filter(|it| it.kind == SpawnKind::Lock || it.is_obstacle);
        barriers.extend(spawns.map(|spawn| spawn.rect.moved(grid.corner(chunk))));
    }
    let (block, corner) = (cells.bounds(), cells.bounds().top_left());
    let openings = |(&chunk, map): (&Cell, &Map)| -> Vec<_> {
        map.chunk().unwrap().openings.iter().map(|&cell| grid.corner(chunk) + cell).collect()
    };
    let openings: Vec<_> = maps.iter().flat_map(openings).collect();
    let is_free = |cell| cells.is_walkable(cell) && !barriers.iter().any(|it| it.contains(cell));
    let steps = flood(block.size(), openings[0] - corner, |cell| is_free(cell + corner));
    assert!(openings.iter().all(|&it| steps[it - corner].is_some()), "an opening is cut off");

    for (&chunk, map) in &maps {
        let is_opening = |cell| map.chunk().unwrap().openings.contains(&cell);
        for side in Direction::ALL {
            let edge = map.bounds().edge(side);
            assert!(edge.cells().any(is_opening), "{chunk} is closed on the side {side:?}");
            // A corner may be an opening of its other side.
            let is_corner =
                |cell| [1, 3].iter().any(|&it| map.bounds().edge(side.turned(it)).contains(cell));
            for cell in edge.cells().filter(|_| maps.contains_key(&chunk.step(side))) {
                let meets = map.is_walkable(cell)
                    && cells.is_walkable(grid.corner(chunk) + cell.step(side));
                let is_right = meets == is_opening(cell) || !meets && is_corner(cell);
                assert!(is_right, "{cell} of {chunk} in\n{}", map.to_text());
            }
        }
    }
}

pub fn check_chunk(world: &World, chunk: Cell, map: &Map) {
    let (settings, text) = (world.settings(), || map.to_text());
    assert_eq!((map.size(), map.depth()), (settings.chunk_size, settings.depth_of(chunk)));
    let plain = map.warnings().iter().find(|it| it.contains("left plain"));
    assert!(plain.is_none_or(|it| !it.contains("bars the way")), "{plain:?}");
    let is_open = |cell| map.is_walkable(cell) || secrets::is_secret_door(map, cell);
    let steps = flood(map.size(), map.start(), is_open);
    for cell in map.bounds().cells() {
        assert_eq!(steps[cell].is_some(), is_open(cell), "{cell} in\n{}", text());
        assert_eq!(map.areas().at(cell).is_some(), map.is_walkable(cell));
        let is_seen = Cell::AROUND.iter().any(|&offset| !map.is_rock(cell + offset));
        assert_eq!(map.cell(cell) == CellKind::Wall, is_seen && map.is_rock(cell), "{cell}");
    }
    let count = |kind| map.spawns().iter().filter(|spawn| spawn.kind == kind).count();
    assert_eq!(
        [count(SpawnKind::Start), count(SpawnKind::Exit)],
        [usize::from(chunk == Cell::default()), 0]
    );
    for spawn in map.spawns() {
        assert_eq!(map.areas().at(spawn.cell()), Some(spawn.area));
        assert!(
            spawn.kind == SpawnKind::Start || map.bounds().grown(-1).encloses(spawn.rect),
            "{spawn:?}"
        );
        let has_key =
            |id| map.spawns().iter().any(|it| it.kind == SpawnKind::Key && it.lock_id == id);
        assert!(spawn.kind != SpawnKind::Lock || has_key(spawn.lock_id));
    }
    let floor = world.choice_for(chunk).layout.map(|index| &settings.floors[index].resources);
    let layout: &dyn Layout = &*floor.unwrap_or(&settings.request).layout;
    for (index, piece) in layout.pieces().iter().enumerate() {
        let id = if piece.id.is_empty() { index.to_string() } else { piece.id.clone() };
        let placed = map.plan().pieces.iter().filter(|it| it.is_authored && it.id == id);
        placed.for_each(|placed| check_piece(map, placed, piece));
    }
    check_queries(map);
}

/// Whatever asks about a whole map copes with an open border.
fn check_queries(map: &Map) {
    let border: Vec<_> = map.bounds().edge(Direction::Left).cells().collect();
    let dug = EditedMap::from(map.clone()).edit(&border, &MapEdit::Dig).unwrap().map;
    assert!(border.iter().all(|&cell| dug.is_walkable(cell)));
    let opening = *map.chunk().unwrap().openings.last().unwrap();
    assert!(dug.whole().distance(opening) <= map.distance(opening));
    assert_eq!(
        Some(map.find_path(map.start(), opening, &[]).len() as i32 - 1),
        map.distance(opening)
    );
    for map in [map, dug.whole()] {
        assert!(dungeon_core::map::Stat::ALL.iter().all(|&stat| map.stat(stat) >= 0));
        assert!(!map.to_drawing().is_empty());
    }
}

mod support;

use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::job::{Change, Observer};
use dungeon_core::generate::layout::bsp::{Bend, BspLayout, CorridorStyle};
use dungeon_core::map::AreaKind;
use dungeon_core::{CellKind, Map, Rect, Request, Size, generate_observed};
use support::{assert_is_preset, error_of, fingerprints, map_of};

/// The values of the preset `bsp_merged_rooms`.
fn merged_rooms() -> BspLayout {
    BspLayout {
        frame: Frame { border: 2, ..Frame::new(64, 48) },
        min_split_ratio: 0.2,
        max_split_ratio: 0.8,
        max_depth: 5,
        min_leaf_size: Size::square(2),
        min_split_area: 100,
        stop_chance: 0.03,
        stop_chance_per_level: 0.05,
        min_room_size: Size::square(2),
        max_room_size: Size::square(4096),
        room_padding: 0,
        room_shrink: 1.0,
        corridor_style: CorridorStyle::FirstRooms,
        loop_chance: 0.0,
        doors: false,
        ..BspLayout::default()
    }
}

fn leaves(map: &Map) -> usize {
    map.plan().partitions.iter().filter(|partition| partition.is_leaf).count()
}

fn rooms(map: &Map) -> usize {
    map.areas().of_kind(AreaKind::Room).count()
}

/// The independent cycles among the areas. A tree of corridors that crosses nothing has none.
fn cycles(map: &Map) -> usize {
    let areas = map.areas();
    areas.iter().map(|(id, _)| areas.neighbors(id).len()).sum::<usize>() / 2 + 1 - areas.count()
}

/// Whether a corridor runs along a room and opens more of its side than its own width.
fn has_open_side(map: &Map, width: i32) -> bool {
    let is_corridor = |cell| matches!(map.cell(cell), CellKind::Corridor | CellKind::Door);
    map.cells().cells_where(|kind| kind == CellKind::Room).any(|cell| {
        dungeon_core::Direction::ALL.into_iter().any(|way| {
            let mut side = (0..=width).map(|steps| cell + way.across().offset() * steps);
            side.all(|cell| map.cell(cell) == CellKind::Room && is_corridor(cell.step(way)))
        })
    })
}

/// The rooms and the legs of each corridor, as the steps report them.
#[derive(Default)]
struct Parts {
    rooms: Vec<Rect>,
    corridors: Vec<Vec<Rect>>,
}

impl Observer for Parts {
    fn wants_steps(&self) -> bool {
        true
    }

    fn step(&mut self, label: &'static str, change: Change) {
        if let Change::Cells(cells) = change {
            let rects = cells.into_iter().map(|(rect, _)| rect).collect();
            if label == "Rooms" { self.rooms = rects } else { self.corridors.push(rects) }
        }
    }
}

fn pierces_a_third_room(layout: &BspLayout, seed: i64) -> bool {
    let mut parts = Parts::default();
    generate_observed(&Request::new(layout.clone(), seed), &mut parts).unwrap();
    let entered = |legs: &Vec<Rect>| {
        parts.rooms.iter().filter(|room| legs.iter().any(|leg| leg.intersects(**room))).count()
    };
    parts.corridors.iter().any(|legs| entered(legs) > 2)
}

#[test]
fn the_default_never_merges_pierces_or_grazes_a_room() {
    let at_article_size = BspLayout {
        frame: Frame::new(64, 48),
        max_depth: 5,
        min_split_area: 100,
        ..BspLayout::default()
    };
    for layout in [BspLayout::default(), at_article_size] {
        let without_loops = BspLayout { loop_chance: 0.0, ..layout.clone() };
        for seed in 0..1000 {
            let map = map_of(&layout, seed);
            assert!(rooms(&map) > 1 && rooms(&map) == leaves(&map), "seed {seed}");
            assert!(!has_open_side(&map, 1), "seed {seed}\n{}", map.to_text());

            assert!(!pierces_a_third_room(&layout, seed), "seed {seed}");
            let map = map_of(&without_loops, seed);
            assert_eq!(cycles(&map), 0, "seed {seed}\n{}", map.to_text());
        }
    }
}

#[test]
fn wide_corridors_stay_clean_given_the_padding_for_them() {
    let layout = BspLayout {
        frame: Frame::new(90, 70),
        corridor_width: 3,
        room_padding: 3,
        ..BspLayout::default()
    };
    for seed in 0..200 {
        let map = map_of(&layout, seed);
        assert!(!has_open_side(&map, 3), "seed {seed}\n{}", map.to_text());
        assert!(map.doors().iter().all(|door| door.rect.size().area() == 3));
    }
}

#[test]
fn the_merged_rooms_preset_keeps_its_character() {
    let maps: Vec<_> = (0..1000).map(|seed| map_of(&merged_rooms(), seed)).collect();
    let count = |test: fn(&Map) -> bool| maps.iter().filter(|map| test(map)).count();
    let merged = count(|map| rooms(map) < leaves(map));
    let pierced = (0..1000).filter(|&seed| pierces_a_third_room(&merged_rooms(), seed)).count();
    let single = count(|map| leaves(map) == 1);
    println!("merged {merged}, pierced {pierced}, single {single}");
    assert!((780..=920).contains(&merged), "{merged}");
    assert!((880..=980).contains(&pierced), "{pierced}");
    assert!((10..=50).contains(&single), "{single}");
}

#[test]
fn loop_chance_adds_loops_and_takes_nothing_away() {
    let with = |loop_chance, seed| map_of(&BspLayout { loop_chance, ..BspLayout::default() }, seed);
    let mut loops = 0;
    for seed in 0..50 {
        let (tree, looped) = (with(0.0, seed), with(1.0, seed));
        assert!(
            tree.cells().cells_where(CellKind::is_walkable).all(|cell| looped.is_walkable(cell))
        );
        loops += cycles(&looped);
    }
    assert!(loops > 100, "{loops} loops in 50 maps");
}

#[test]
fn nearest_rooms_dig_less_than_first_rooms() {
    let dug = |corridor_style| {
        let layout = BspLayout {
            corridor_style,
            corridor_bend: Bend::HorizontalFirst,
            loop_chance: 0.0,
            ..merged_rooms()
        };
        (0..50)
            .map(|seed| {
                map_of(&layout, seed).cells().cells_where(|kind| kind == CellKind::Corridor).count()
            })
            .sum::<usize>()
    };
    assert!(dug(CorridorStyle::NearestRooms) < dug(CorridorStyle::FirstRooms));
}

#[test]
fn leaves_tile_the_map_and_keep_their_limits() {
    let layout = BspLayout { max_depth: 3, max_room_size: Size::new(7, 6), ..BspLayout::default() };
    for seed in 0..50 {
        let map = map_of(&layout, seed);
        let leaves: Vec<_> =
            map.plan().partitions.iter().filter(|partition| partition.is_leaf).collect();
        assert_eq!(leaves.iter().map(|leaf| leaf.rect.size().area()).sum::<usize>(), 62 * 38);
        assert!(
            leaves
                .iter()
                .all(|leaf| leaf.depth <= 3 && layout.min_leaf_size.fits_in(leaf.rect.size()))
        );
        for room in map.areas().of_kind(AreaKind::Room).map(|id| map.areas()[id].rect) {
            assert!(
                layout.min_room_size.fits_in(room.size())
                    && room.size().fits_in(layout.max_room_size)
            );
            assert!(leaves.iter().any(|leaf| leaf.rect.grown(-2).encloses(room)));
        }
    }
}

#[test]
fn the_start_is_in_a_room_and_the_exit_is_the_deepest_room_cell_outside_it() {
    for seed in 0..50 {
        let map = map_of(&BspLayout::default(), seed);
        assert_eq!(map.cell(map.start()), CellKind::Room);
        let elsewhere = map
            .cells()
            .cells_where(|kind| kind == CellKind::Room)
            .filter(|&cell| map.areas().at(cell) != map.areas().at(map.start()));
        assert_eq!(elsewhere.filter_map(|cell| map.distance(cell)).max(), map.distance(map.exit()));
    }
}

#[test]
fn errors_name_the_setting_its_value_and_the_remedy() {
    let frame = Frame { border: 2, ..Frame::new(10, 40) };
    assert_eq!(
        error_of(BspLayout { frame, min_room_size: Size::square(12), ..merged_rooms() }),
        "DungeonBspLayout: min_room_size (12, 12) does not fit size (10, 40) with border 2. \
         Raise size.x to 16 or lower min_room_size.x to 6."
    );
    let default = BspLayout::default;
    for (layout, part) in [
        (BspLayout { frame: Frame::new(0, 9), ..default() }, "size is (0, 9)"),
        (BspLayout { frame: Frame::new(40, 4097), ..default() }, "size is (40, 4097)"),
        (BspLayout { room_shrink: f64::NAN, ..default() }, "room_shrink is NaN"),
        (BspLayout { min_split_ratio: 0.9, ..default() }, "min_split_ratio 0.9 is above"),
        (BspLayout { max_room_size: Size::new(9, 3), ..default() }, "max_room_size (9, 3)"),
        (BspLayout { corridor_width: 5, ..default() }, "corridor_width 5 is wider"),
    ] {
        let error = error_of(layout);
        assert!(error.contains(part), "{error}");
    }
}

#[test]
fn a_seed_keeps_its_dungeon() {
    insta::assert_snapshot!("default", fingerprints(&BspLayout::default()));
    insta::assert_snapshot!("merged_rooms", fingerprints(&merged_rooms()));
    assert_is_preset("bsp_merged_rooms", &merged_rooms());
}

//! Typical stacks on many seeds.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::layout::connector::ConnectorLayout;
use dungeon_core::generate::layout::maze::MazeLayout;
use dungeon_core::generate::layout::room_grid::RoomGridLayout;
use dungeon_core::generate::layout::walker::WalkerLayout;
use dungeon_core::generate::modifier::{Modifier, ModifierKind, SurfaceModifier, SurfaceShape};
use dungeon_core::generate::populate::Population;
use dungeon_core::generate::role::{Entrance, Location, Role};
use dungeon_core::generate::stack::StackSettings;
use dungeon_core::map::SpawnKind;
use dungeon_core::{Map, Request, Size, Span, generate};

use crate::support::{check_piece, flood, secrets, stairs};
use crate::{boss_floor, keep_above_cave, kit, of, request, solver};

fn stacks() -> Vec<(&'static str, StackSettings)> {
    let all: [Arc<dyn Layout>; 5] = [
        Arc::new(BspLayout::default()),
        Arc::new(ConnectorLayout::default()),
        Arc::new(RoomGridLayout::default()),
        Arc::new(MazeLayout::default()),
        Arc::new(CaveLayout::default()),
    ];
    let size = Size::square(26);
    vec![
        ("default", StackSettings::default()),
        ("keep above cave", keep_above_cave()),
        ("every layout", StackSettings { storey_count: 5, ..of(&all) }),
        ("tower", StackSettings { size, storey_count: 6, goes_up: true, ..of(&[]) }),
        ("several stairs", StackSettings { stair_count: Span::new(2, 3), ..keep_above_cave() }),
    ]
}

/// Shares the seeds out among `stacks`, and checks each map. Returns how many `check` was true of,
/// in percent.
fn sweep(
    stacks: &[(&str, StackSettings)],
    quick_seeds: usize,
    change: impl Fn(&mut Request),
    check: impl Fn(&Map) -> bool,
) -> usize {
    let seeds = std::env::var("STOREY_SEEDS").map_or(quick_seeds, |count| count.parse().unwrap());
    let (mut failures, mut count) = (Vec::new(), 0);
    for (seed, (name, settings)) in (0..).zip(stacks.iter().cycle().take(seeds)) {
        let mut request = request(settings.clone(), seed);
        change(&mut request);
        let map = generate(&request).unwrap_or_else(|error| panic!("{name}, seed {seed}: {error}"));
        let checked = catch_unwind(AssertUnwindSafe(|| {
            stairs::check(&map);
            secrets::check(&map);
            solver::open_locks(&map);
            check(&map)
        }));
        match checked {
            Ok(is_true) => count += usize::from(is_true),
            Err(_) => failures.push(format!("{name}, seed {seed}:\n{}", map.to_text())),
        }
    }
    println!("{} of {seeds} seeds are broken, and {count} are counted", failures.len());
    assert!(failures.is_empty(), "{}", failures[0]);
    100 * count / seeds
}

#[test]
fn no_seed_is_refused_or_broken_and_each_storey_must_be_crossed() {
    let is_crossed = |map: &Map| {
        assert_eq!(map.warnings(), [""; 0]);
        let has_few_stairs = map.stack().unwrap().stairs.len() < map.storey_count();
        (0..map.storey_count()).all(|index| {
            let storey = map.storey_map(index).unwrap();
            let steps = flood(storey.size(), storey.start(), |cell| storey.is_walkable(cell));
            let steps = steps[storey.exit()].unwrap();
            assert!(steps >= 5, "storey {index} is crossed in {steps} steps");
            steps >= storey.size().height / if has_few_stairs { 2 } else { 3 }
        })
    };
    assert!(sweep(&stacks(), 200, |_| {}, is_crossed) >= 90);
}

#[test]
fn the_boss_is_on_the_last_storey() {
    let check = |map: &Map| {
        boss_floor::check(map);
        let boss = &map.areas()[boss_floor::only_room(map, "boss")];
        assert_eq!(map.storey_of(boss.center) + 1, map.storey_count());
        true
    };
    sweep(&stacks(), 60, |request| request.roles = boss_floor::roles(), check);
}

#[test]
fn a_key_may_lie_on_another_storey_than_its_lock() {
    let locks = Population { lock_count: 3, ..Population::default() };
    let is_apart = |map: &Map| {
        solver::finish(map);
        let storeys = |kind| {
            let of_kind = map.spawns().iter().filter(|it| it.kind == kind);
            of_kind.map(|it| map.storey_of(it.cell())).collect::<Vec<_>>()
        };
        storeys(SpawnKind::Key) != storeys(SpawnKind::Lock)
    };
    assert!(sweep(&stacks(), 60, |it| it.population = Some(locks.clone()), is_apart) >= 20);
}

#[test]
fn secret_rooms_and_rivers_leave_the_stairs_alone() {
    let change = |request: &mut Request| {
        let river = SurfaceModifier { shape: SurfaceShape::River, ..SurfaceModifier::default() };
        request.modifiers.push(Modifier::new(ModifierKind::Surface(river)));
        let hoard = Role { min_count: 2, max_count: 2, ..Role::new("hoard", Location::Leaf) };
        request.roles.push(Role { entrance: Entrance::Secret, ..hoard });
    };
    let has_all = |map: &Map| {
        secrets::check_disguise(map);
        let has_water =
            |index| map.storey_map(index).unwrap().surfaces().iter().any(|it| it.1.id == "water");
        map.doors().iter().any(|door| door.is_secret) && (0..map.storey_count()).all(has_water)
    };
    assert!(sweep(&stacks(), 60, change, has_all) >= 70);
}

#[test]
fn stairs_keep_out_of_authored_pieces_or_warn() {
    let layout = kit::whole_kit();
    let check = |map: &Map| {
        for placed in &map.plan().pieces {
            let piece = layout.pieces.iter().find(|piece| piece.id == placed.id);

            piece.inspect(|piece| check_piece(map, placed, piece));
        }
        map.warnings().iter().all(|it| !it.contains("lose their scenes"))
    };
    let settings = StackSettings { size: Size::new(64, 48), ..of(&[Arc::new(layout.clone())]) };
    assert!(sweep(&[("kit", settings)], 50, |_| {}, check) >= 99);
}

#[test]
fn a_storey_of_very_little_floor_gets_both_its_stairs() {
    let frame = Frame { border: 3, ..Frame::default() };
    let walker = |coverage| WalkerLayout { frame, coverage, ..WalkerLayout::default() };
    let speck = WalkerLayout { corridor_width: 1, direction_bias: [1.0, -1.0], ..walker(0.0) };
    let layouts = of(&[Arc::new(walker(0.85)), Arc::new(speck), Arc::new(BspLayout::default())]);
    let settings = StackSettings { size: Size::new(24, 28), stair_length: 4, ..layouts };
    sweep(&[("speck", settings)], 60, |_| {}, |_| true);
}

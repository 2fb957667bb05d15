//! Random roles, and what holds of them on any terrain.

use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::generate::piece::Piece;
use dungeon_core::generate::populate::Population;
use dungeon_core::generate::role::{EVERY_ROOM, Entrance, Location, Role};
use dungeon_core::map::{AreaId, AreaKind, Origin, SpawnKind};
use dungeon_core::{Cell, Map, Request, Size, generate};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;

use crate::support::{check_piece, walk};
use crate::{config, connector, layouts, population, promises, sizes, solver};

prop_compose! {
    fn role()(
        location in select(&Location::ALL),
        min_count in prop_oneof![2 => Just(0), 5 => Just(1), 1 => Just(2)],
        more in prop_oneof![3 => Just(Some(0)), 1 => (1..3).prop_map(Some), 1 => Just(None)],
        progress in prop_oneof![4 => Just([0.0, 1.0]), 1 => [0.0..0.5, 0.5..1.0]],
        min_size in prop_oneof![2 => Just(Size::default()), 1 => sizes(0..8)],
        (is_locked, is_secret) in (prop::bool::weighted(0.3), prop::bool::weighted(0.3)),
        use_population in any::<bool>(),
        entries in vec(population::entries(), 0..4),
        pieces in prop_oneof![3 => Just(Vec::new()), 1 => vec(connector::pieces(), 1..3)],
    ) -> Role {
        let min_count = if location.is_one_room() { min_count.min(1) } else { min_count };
        let is_start = location == Location::Start;
        Role {
            min_count,
            max_count: more.map_or(EVERY_ROOM, |more| min_count + more),
            progress: if is_start { [0.0, 1.0] } else { progress },
            min_size,
            entrance: match location {
                Location::Any | Location::Side | Location::Leaf if is_secret => Entrance::Secret,
                _ if is_locked && !is_start => Entrance::Locked,
                _ => Entrance::Open,
            },
            entries,
            use_population,
            pieces: pieces.into_iter().map(|it| Piece { kind: AreaKind::Room, ..it }).collect(),
            ..Role::new("", location)
        }
    }
}

pub fn roles() -> impl Strategy<Value = Vec<Role>> {
    let named = |(index, role)| Role { id: format!("role{index}"), ..role };
    vec(role(), 1..5).prop_map(move |roles| roles.into_iter().enumerate().map(named).collect())
}

prop_compose! {
    pub fn populations()(
        population in population::populations(),
        (lock_exit, scale_with_area) in any::<(bool, bool)>(),
        enemies_per_depth in prop_oneof![Just(0.0), 0.0..3.0],
    ) -> Population {
        Population { lock_exit, scale_with_area, enemies_per_depth, ..population }
    }
}

#[test]
fn roles_keep_the_promises() {
    let mut config = config(2000);
    // A request with roles may draw its layout dozens of times.
    config.cases = config.cases.div_ceil(5);
    let (cases, made) = (config.cases, std::cell::Cell::new(0));
    let strategy = (layouts(), any::<i64>(), 1..20_i64, roles(), populations());
    let result = TestRunner::new(config).run(
        &strategy,
        |((layout, frame), seed, depth, roles, population)| {
            let request = Request {
                population: Some(population),
                roles,
                depth,
                ..Request::of_shared(layout, seed)
            };
            made.set(made.get() + u32::from(hold(&request, frame)));
            Ok(())
        },
    );
    if let Err(failure) = result {
        panic!("{failure}");
    }
    assert!(made.get() >= cases / 4, "only {} of {cases} requests gave a map", made.get());
}

/// False if the request was refused.
fn hold(request: &Request, frame: Option<Frame>) -> bool {
    let without_roles = Request { roles: Vec::new(), ..request.clone() };
    if request.population.as_ref().is_some_and(|it| it.lock_exit)
        && let Ok(map) = generate(&without_roles)
    {
        assert!(promises::hold(&without_roles, frame));
        check_exit_locks(&map);
    }
    if !promises::hold(request, frame) {
        let error = generate(request).unwrap_err();
        let is_foreseen = request.check_roles().err().as_ref() == Some(&error);
        assert!(is_foreseen || generate(&without_roles).is_err(), "only generating found: {error}");
        return false;
    }
    assert_eq!(request.check_roles(), Ok(()));
    let map = generate(request).unwrap();
    let bare = generate(&Request { population: None, ..request.clone() }).unwrap();
    assert!(
        bare.cells() == map.cells() && bare.roles() == map.roles(),
        "the population changed a room"
    );
    assert_eq!([bare.start(), bare.exit()], [map.start(), map.exit()]);
    solver::open_locks(&bare);
    solver::open_locks(&map);
    for role in &request.roles {
        check_role(&bare, role);
        check_spawns(&bare, &map, role);
    }
    true
}

/// Neighbouring rooms share their door, or have two locks with no floor between them.
#[test]
fn the_locks_of_a_level_of_locked_rooms_are_met_in_order() {
    let cells = Role { min_count: 0, max_count: EVERY_ROOM, ..Role::new("cell", Location::Any) };
    let roles = vec![Role { entrance: Entrance::Locked, ..cells }];
    for wall in ["+", ",,"] {
        let (gap, door) = ("#".repeat(wall.len()), "#+#");
        let row = |room: &str, between: &str| format!("#{}#\n", [room; 4].join(between));
        let rooms = [row("...", &gap), row("...", wall), row("...", &gap)].concat();
        let text = [rooms.as_str(); 4].join(&row(door, &gap));
        for seed in 0..10 {
            let request = Request::new(DrawnLayout::new(&text), seed);
            let map = generate(&Request { roles: roles.clone(), ..request }).unwrap();
            assert!(map.spawns().iter().filter(|it| it.kind == SpawnKind::Key).count() > 8);
            solver::open_locks(&map);
        }
    }
}

fn reaches(map: &Map, goal: Cell, is_closed: impl Fn(Cell) -> bool) -> bool {
    walk(map, map.start(), |cell| map.is_walkable(cell) && !is_closed(cell))[goal].is_some()
}

fn is_locked(map: &Map, cell: Cell, lock_id: Option<u32>) -> bool {
    let mut locks = map.spawns().iter().filter(|it| it.kind == SpawnKind::Lock);
    locks.any(|it| it.rect.contains(cell) && (lock_id.is_none() || it.lock_id == lock_id))
}

fn check_exit_locks(map: &Map) {
    solver::open_locks(map);
    for key in map.spawns().iter().filter(|it| it.kind == SpawnKind::Key) {
        let is_open = reaches(map, map.exit(), |cell| is_locked(map, cell, key.lock_id));
        assert!(!is_open, "a way round lock {:?} in\n{}", key.lock_id, map.to_text());
    }
}

fn warns(map: &Map, role: &Role, text: &str) -> bool {
    map.warnings().iter().any(|it| it.starts_with(&role.owner()) && it.contains(text))
}

/// Each setting of the role holds, unless a warning names it.
pub fn check_role(map: &Map, role: &Role) {
    let (areas, text) = (map.areas(), map.to_text());
    let rooms: Vec<AreaId> = map.roles().rooms_of(&role.id).collect();
    assert!(role.max_count == EVERY_ROOM || rooms.len() <= role.max_count as usize);
    assert_eq!(rooms.len() < role.min_count as usize, warns(map, role, "room(s) were left"));
    for room in rooms {
        let (area, progress) = (&areas[room], map.room_graph().progress(room));
        assert_eq!(area.kind, AreaKind::Room);
        let is_in_range = (role.progress[0] - 1e-4..=role.progress[1] + 1e-4).contains(&progress);
        assert!(
            is_in_range
                || warns(map, role, "outside progress")
                || warns(map, role, "meets its progress")
        );
        let may_be_small =
            warns(map, role, "smaller than min_size") || warns(map, role, "meets its min_size");
        assert!(role.accepts_size(area.rect.size()) || may_be_small);
        assert!(
            is_at(map, room, role.location)
                || warns(map, role, "are not at")
                || warns(map, role, "meets its location"),
            "{}\n{text}",
            role.id
        );

        let is_open = reaches(map, area.center, |cell| is_locked(map, cell, None));
        let lacks_key = map.warnings().iter().any(|it| it.contains("lock(s) were left out"));
        let may_be_open =
            role.entrance != Entrance::Locked || lacks_key || warns(map, role, "stay open");
        assert!(may_be_open || !is_open, "{} is not locked in\n{text}", role.id);

        let is_hidden = !reaches(map, area.center, |_| false);
        let is_right = match role.entrance {
            Entrance::Secret => is_hidden || warns(map, role, "no place for a secret door"),
            _ => !is_hidden,
        };
        assert!(is_right, "{} is hidden: {is_hidden}, in\n{text}", role.id);

        let placed = if let Origin::Piece(index) = area.origin {
            map.plan().pieces.get(index as usize)
        } else {
            None
        };
        let index = placed
            .and_then(|placed| (0..role.pieces.len()).find(|&it| role.piece_id(it) == placed.id));
        match placed.zip(index) {
            Some(_) if !role.modifiers.is_empty() => {}
            Some((placed, index)) => check_piece(map, placed, &role.pieces[index]),
            None => assert!(role.pieces.is_empty() || warns(map, role, "any of its pieces")),
        }
    }
}

fn is_at(map: &Map, room: AreaId, location: Location) -> bool {
    let (areas, [start, exit]) = (map.areas(), [0, 1].map(|end| map.spawns()[end].area));
    let is_on_path = areas[room].on_main_path;
    match location {
        Location::Any => true,
        Location::Start => room == start,
        Location::Exit => room == exit,
        Location::MainPath => is_on_path,
        Location::Side => !is_on_path,
        Location::Leaf => !is_on_path && areas.neighbors(room).len() <= 1,
        Location::BeforeExit => {
            let is_guard = |&it: &AreaId| {
                it != start
                    && it != exit
                    && areas[it].on_main_path
                    && map.storey_of(areas[it].center) + 1 == map.storey_count()
                    && !map.spawns().iter().any(|spawn| spawn.area == it && spawn.kind.is_stair())
                    && !reaches(map, map.exit(), |cell| areas.at(cell) == Some(it))
            };
            areas.of_kind(AreaKind::Room).filter(is_guard).max_by_key(|&it| areas[it].distance)
                == Some(room)
        }
    }
}

/// Entries keep their counts, and the population keeps out where it must.
fn check_spawns(bare: &Map, map: &Map, role: &Role) {
    let is_on_floor = |kind: SpawnKind| {
        kind >= SpawnKind::EasyEnemy && kind != SpawnKind::Key && !kind.stands_in_doorway()
    };
    for room in map.roles().rooms_of(&role.id) {
        let inside = |map: &Map| -> Vec<_> {
            let spawns = map.room_graph().spawns(room).iter().map(|&it| &map.spawns()[it as usize]);
            spawns.filter(|spawn| is_on_floor(spawn.kind)).cloned().collect()
        };
        let own = inside(bare);
        assert!(inside(map).starts_with(&own), "the population moved a role's spawn");
        assert!(role.use_population || inside(map) == own, "the population entered {}", role.id);
        for (index, entry) in role.entries.iter().enumerate().filter(|it| is_on_floor(it.1.kind)) {
            let id = role.entry_id(index);
            let count = own.iter().filter(|spawn| *spawn.entry_id == id).count() as i32;
            let least = if entry.max_count < 0 { entry.min_count.max(1) } else { entry.min_count };
            assert!(count <= entry.max_count.max(least));
            assert!(count >= least || warns(map, role, &format!("entry \"{id}\"")));
        }
    }
}

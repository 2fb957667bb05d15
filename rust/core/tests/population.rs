//! Each rule of populating, on a map that shows it.

use dungeon_core::generate::carving::{Carving, SpotScope};
use dungeon_core::generate::job::Job;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::generate::populate::{Entry, Pick, Population};
use dungeon_core::map::SpawnKind::{self, *};
use dungeon_core::map::{MAX_SCORE, Spawn, is_default_id};
use dungeon_core::{Cell, Direction, Map, Rect, Request, Result, Span, generate};

fn nothing() -> Population {
    let (enemy_budget, treasure_count, item_count, safe_distance) = (0, 0, 0, 0);
    Population { enemy_budget, treasure_count, item_count, safe_distance, ..Population::default() }
}

fn enemies(enemy_budget: i32, entry: Entry) -> Population {
    Population { enemy_budget, entries: vec![entry], ..nothing() }
}

fn knight() -> Entry {
    Entry { danger: 2.0, ..Entry::new("knight", HardEnemy) }
}

fn request(layout: impl Layout + 'static, population: &Population, seed: i64) -> Request {
    Request { population: Some(population.clone()), ..Request::new(layout, seed) }
}

fn floors(text: &str, population: &Population) -> Vec<Map> {
    (0..40)
        .map(|seed| generate(&request(DrawnLayout::new(text), population, seed)).unwrap())
        .collect()
}

fn spawns(map: &Map, kind: SpawnKind) -> Vec<&Spawn> {
    map.spawns().iter().filter(|spawn| spawn.kind == kind).collect()
}

fn cells(map: &Map, kind: SpawnKind) -> Vec<(i32, i32)> {
    let mut cells: Vec<_> = spawns(map, kind).iter().map(|it| (it.rect.x, it.rect.y)).collect();
    cells.sort_unstable();
    cells
}

/// Asserts that every seed puts the things of `kind` on those cells.
#[track_caller]
fn assert_always(text: &str, population: &Population, kind: SpawnKind, expected: &[(i32, i32)]) {
    for map in floors(text, population) {
        assert_eq!(cells(&map, kind), expected, "in\n{}", map.to_text());
    }
}

const ROW_OF_ROOMS: &str = "
    #########################
    #....#.....#.....#......#
    #.<..+.....+.....+....>.#
    #....#.....#.....#......#
    #########################
";

#[test]
fn of_two_equal_branches_the_guarded_one_gets_the_treasure() {
    let population = Population { treasure_count: 1, ..enemies(1, knight()) };
    assert_always(
        "###############\n#$.h+..<>.+..$#\n###############",
        &population,
        Treasure,
        &[(1, 1)],
    );
    assert_always(
        "###############\n#$..+..<>.+h.$#\n###############",
        &population,
        Treasure,
        &[(13, 1)],
    );
    assert_always("#########\n#$.h<>.$#\n#########", &population, Treasure, &[(1, 1)]);
}

#[test]
fn the_start_and_the_exit_keep_off_other_spots() {
    let population = Population { treasure_count: 1, ..enemies(1, knight()) };
    assert_always("#########\n#$.h<..$#\n#########", &population, Treasure, &[(1, 1)]);
    assert_always("########\n#<....$#\n########", &population, Treasure, &[(6, 1)]);
    assert_always("#######\n#..$..#\n#######", &population, Treasure, &[(3, 1)]);
}

#[test]
fn a_door_enemy_guards_what_lies_behind_it() {
    let text = "
        #################
        #...#.......#...#
        #...+.......+...#
        #$..+..<.>..+..$#
        #...#.......#...#
        #################
    ";
    for footprint in [1, 2] {
        let guard = Entry { footprint, ..Entry::new("guard", DoorEnemy) };
        for map in floors(text, &Population { treasure_count: 1, ..enemies(1, guard) }) {
            let is_left = |kind| cells(&map, kind)[0].0 < 8;
            assert_eq!(is_left(Treasure), is_left(DoorEnemy), "in\n{}", map.to_text());
            let loot = spawns(&map, Treasure)[0].cell();
            assert_eq!(map.score(loot), map.distance(loot).map(|steps| steps + 8));
        }
    }
}

#[test]
fn a_way_round_the_guards_lowers_the_score() {
    let through = "
        ###########
        #<.+.h.+.>#
        ###########
    ";
    let round = "
        ###########
        #<.+.h.+.>#
        #,#######,#
        #,,,,,,,,,#
        ###########
    ";
    for (text, score) in [(through, 8 + 2 * 8), (round, 12)] {
        let map = &floors(text, &enemies(1, knight()))[0];
        assert_eq!((map.distance(map.exit()), map.score(map.exit())), (Some(8), Some(score)));
        assert_eq!(map.score(Cell::new(0, 0)), None);
    }
}

#[test]
fn the_greatest_danger_does_not_overflow() {
    let text = format!("<{}", format!("+{}", ".".repeat(300)).repeat(8));
    let entry = Entry { danger: 1000.0, ..knight() };
    let population = Population { danger_weight: 1000.0, ..enemies(2400, entry) };
    let map = generate(&request(DrawnLayout::new(text), &population, 1)).unwrap();
    assert_eq!(map.score(map.exit()), Some(MAX_SCORE));
}

#[test]
fn a_weighted_pick_favours_deep_spots() {
    let text = "
        ####################
        #$>.+.<.+........>$#
        ####################
    ";
    let (exit_pick, treasure_pick) = (Pick::Weighted, Pick::Weighted);
    let maps =
        floors(text, &Population { exit_pick, treasure_pick, treasure_count: 1, ..nothing() });
    for kind in [Exit, Treasure] {
        let deep = maps.iter().filter(|map| cells(map, kind)[0].0 > 6).count();
        assert!((25..40).contains(&deep), "{deep} of 40");
    }
}

#[test]
fn treasure_spreads_by_value_and_leaves_the_start_for_last() {
    let text = "
        ##########################
        #$..........<>.+..$.+.$$.#
        ##########################
    ";
    let crown = Entry { value: 9, min_count: 1, max_count: 1, ..Entry::new("crown", Treasure) };
    let entries = vec![Entry::new("coins", Treasure), crown];
    let some =
        |treasure_count| Population { treasure_count, entries: entries.clone(), ..nothing() };
    assert_always(text, &some(2), Treasure, &[(18, 1), (23, 1)]);
    assert_always(text, &some(3), Treasure, &[(18, 1), (22, 1), (23, 1)]);
    for map in floors(text, &some(3)) {
        let crown = map.spawns().iter().find(|spawn| &*spawn.entry_id == "crown").unwrap();
        assert_eq!(crown.cell(), Cell::new(23, 1));
    }
    let map = &floors(text, &some(5))[0];
    let warning = "DungeonPopulation: treasure_count is 5, but only 4 could be placed. \
                   Lower treasure_count, or give the map more space or treasure spots.";
    assert_eq!(map.warnings(), [warning]);
}

#[test]
fn enemies_keep_their_distance_and_spread() {
    for map in floors(ROW_OF_ROOMS, &Population { safe_distance: 6, ..enemies(9, knight()) }) {
        let xs: Vec<_> = cells(&map, HardEnemy).iter().map(|cell| cell.0).collect();
        assert_eq!(xs.len(), 9);
        assert!(spawns(&map, HardEnemy).iter().all(|it| map.distance(it.cell()) > Some(6)));
        for room in [6..11, 12..17, 18..24] {
            assert!(xs.iter().any(|x| room.contains(x)), "in\n{}", map.to_text());
        }
    }
}

#[test]
fn easy_enemies_gather_round_their_spot() {
    let text = "
        ###########
        #...#.....#
        #<.>+..e..#
        #...#.....#
        ###########
    ";
    let rats = Entry { group_size: Span::new(4, 4), ..Entry::new("rat", EasyEnemy) };
    for map in floors(text, &enemies(4, rats)) {
        let rats = cells(&map, EasyEnemy);
        assert!(rats.len() == 4 && rats.contains(&(7, 2)));
        assert!(rats.iter().all(|rat| (6..=8).contains(&rat.0)));
    }
}

#[test]
fn minimums_come_before_weights_and_groups() {
    let rats = Entry { min_count: 1, group_size: Span::new(9, 9), ..Entry::new("rat", EasyEnemy) };
    let entries = vec![rats, Entry { min_count: 2, weight: 0.0, ..knight() }];
    for map in floors(ROW_OF_ROOMS, &Population { enemy_budget: 6, entries, ..nothing() }) {
        assert_eq!([cells(&map, EasyEnemy).len(), cells(&map, HardEnemy).len()], [4, 2]);
    }
}

#[test]
fn special_enemies_keep_to_their_own_spots() {
    let population = enemies(3, Entry::new("mimic", SpecialEnemy));
    assert_always("##########\n#<.h.s.e>#\n##########", &population, SpecialEnemy, &[(5, 1)]);
}

const WIDE_DOOR: &str = "
    ################
    #..#....#......#
    #<.+....+......#
    #..#....+......#
    #########.....>#
    ################
";

#[test]
fn large_enemies_go_where_they_fit_and_prefer_large_rooms() {
    for map in floors(WIDE_DOOR, &enemies(1, Entry { footprint: 3, ..knight() })) {
        let body = spawns(&map, HardEnemy)[0].rect;
        assert!(body.width == 3 && Rect::new(9, 1, 6, 4).encloses(body), "in\n{}", map.to_text());
    }
}

#[test]
fn a_large_door_enemy_blocks_the_door_that_it_fits() {
    let ogre = Entry { footprint: 2, ..Entry::new("ogre", DoorEnemy) };
    for map in floors(WIDE_DOOR, &enemies(2, ogre)) {
        let [ogre] = spawns(&map, DoorEnemy)[..] else { panic!("in\n{}", map.to_text()) };
        assert!(ogre.rect.encloses(Rect::new(8, 2, 1, 2)) && ogre.facing == Direction::Left);
        assert!(map.warnings()[0].contains("enemy_budget is 2, but only 1"));
    }
}

const ALCOVES: &str = "
    #############
    #....#......#
    #.<..+.....>#
    #....#......#
    ########,####
    ########,####
    #############
";

#[test]
fn an_item_goes_in_the_dead_end_and_a_gate_at_its_mouth() {
    let population = Population { item_count: 1, gate_count: 1, ..nothing() };
    assert_always(ALCOVES, &population, Item, &[(8, 5)]);
    assert_always(ALCOVES, &population, Gate, &[(8, 4)]);
    assert_always(ALCOVES, &Population { gate_count: 1, ..nothing() }, Gate, &[(5, 2)]);
}

const SIDE_ROOMS: &str = "
    #################
    #...#...#...#...#
    #.<.+...+...+..>#
    #...#...#...#...#
    ##+###+###+######
    #...#...#...#
    #...+...#...#
    #############
";

#[test]
fn without_dead_ends_an_item_goes_in_a_corner_of_a_leaf_room() {
    for map in floors(SIDE_ROOMS, &Population { item_count: 2, ..nothing() }) {
        assert_eq!(cells(&map, Item), [(11, 6), (15, 3)], "in\n{}", map.to_text());
    }
}

#[test]
fn locks_avoid_loops_and_make_a_chain_with_keys_off_the_path() {
    for map in floors(SIDE_ROOMS, &Population { lock_count: 2, ..nothing() }) {
        assert_eq!(cells(&map, Lock), [(8, 2), (12, 2)]);
        let [first, second] = spawns(&map, Key)[..] else { panic!("in\n{}", map.to_text()) };
        assert_eq!([first.lock_id, second.lock_id], [Some(0), Some(1)]);
        assert!(Rect::new(1, 5, 7, 2).contains(first.cell()), "in\n{}", map.to_text());
        assert!(Rect::new(9, 5, 3, 2).contains(second.cell()), "in\n{}", map.to_text());
    }
}

#[test]
fn a_lock_needs_a_key_spot_before_it() {
    let one = Population { lock_count: 1, ..nothing() };
    assert_always("############\n#<.+.k.+..>#\n############", &one, Lock, &[(7, 1)]);
    let map = &floors("#########\n#<.L.k.>#\n#########", &one)[0];
    assert!(cells(map, Lock).is_empty() && cells(map, Key).is_empty());
    assert!(map.warnings()[0].contains("lock_count is 1, but only 0"));
}

#[test]
fn without_doors_a_narrow_serves() {
    let text = "
        ###########
        #....#....#
        #<.......>#
        #.........#
        #....#....#
        ###########
    ";
    for (population, kind) in [
        (Population { gate_count: 1, ..nothing() }, Gate),
        (Population { lock_count: 1, ..nothing() }, Lock),
        (enemies(1, Entry::new("guard", DoorEnemy)), DoorEnemy),
    ] {
        for map in floors(text, &population) {
            let rect = spawns(&map, kind)[0].rect;
            assert!(Rect::new(5, 2, 1, 2).encloses(rect), "in\n{}", map.to_text());
        }
    }
}

#[test]
fn nothing_bars_the_middle_of_a_plain_room() {
    let text = "
        ###########
        #<.......>#
        #.........#
        ##+###,####
        ##,,,,,####
        ###########
    ";
    for map in floors(text, &Population { gate_count: 9, ..nothing() }) {
        let gates = cells(&map, Gate);
        assert!(!gates.is_empty() && gates.iter().all(|gate| gate.1 > 2), "in\n{}", map.to_text());
    }
}

#[test]
fn door_entries_fill_the_doors_that_hold_nothing() {
    let entries = vec![Entry::new("oak", Door)];
    let population = Population { entries, gate_count: 1, ..nothing() };
    assert_always("############\n#<.+.g.+..>#\n############", &population, Door, &[(3, 1), (7, 1)]);
}

#[test]
fn props_never_cut_a_route() {
    let entries = vec![Entry { min_count: 9, ..Entry::new("barrel", Prop) }];
    let text = "
        #########
        #<.....>#
        ####.####
        #########
    ";
    assert_always(text, &Population { entries, ..nothing() }, Prop, &[(4, 2)]);
}

#[test]
fn a_prop_without_counts_is_reported() {
    let entries = vec![Entry::new("torch", Prop)];
    let map = &floors(ROW_OF_ROOMS, &Population { entries, ..nothing() })[0];
    assert!(map.warnings()[0].contains("\"torch\" is a prop with min_count 0 and max_count -1"));
}

/// A drawing whose rooms count as authored pieces.
#[derive(Debug)]
struct Pieces(&'static str);

impl Layout for Pieces {
    fn name(&self) -> &'static str {
        "Pieces"
    }

    fn carve(&self, job: &mut Job) -> Result<Carving> {
        let mut carving = DrawnLayout::new(self.0).carve(job)?;
        carving.marks.scope = SpotScope::Area;
        Ok(carving)
    }
}

#[test]
fn spots_rule_a_whole_drawn_map_but_only_their_own_piece() {
    let text = "
        ##############
        #<>$+.$..+...#
        ##############
    ";
    let population = Population { treasure_count: 2, ..nothing() };
    assert_always(text, &population, Treasure, &[(3, 1), (6, 1)]);
    let map = generate(&request(Pieces(text), &population, 1)).unwrap();
    assert_eq!((map.exit(), cells(&map, Treasure)), (Cell::new(12, 1), vec![(6, 1), (10, 1)]));
}

#[test]
fn spawns_carry_ids() {
    let entries = vec![Entry::new("stairs", Exit), Entry::new("", Item)];
    let population = Population { entries, treasure_count: 1, item_count: 1, ..nothing() };
    let map = &floors(ROW_OF_ROOMS, &population)[0];
    let ids: Vec<_> = map.spawns().iter().map(|spawn| &*spawn.entry_id).collect();
    assert_eq!(ids, ["@start", "stairs", "@treasure", "1"]);
    assert_eq!(
        ids.iter().map(|id| population.index_of(id)).collect::<Vec<_>>(),
        [None, Some(0), None, Some(1)]
    );
    assert!(SpawnKind::ALL.iter().all(|kind| is_default_id(kind.default_id())));
}

#[test]
fn bad_settings_are_refused_before_the_layout_is_read() {
    let with =
        |entries: &[Entry]| Population { entries: entries.to_vec(), ..Population::default() };
    let many = |kind| Entry { min_count: 60_000, ..Entry::new("", kind) };
    for (population, message) in [
        (Population { enemy_budget: -1, ..nothing() }, "enemy_budget is -1. Set it between 0 and"),
        (Population { lock_count: 1001, ..nothing() }, "lock_count is 1001"),
        (Population { danger_weight: f64::NAN, ..nothing() }, "danger_weight is NaN"),
        (with(&[Entry { footprint: 4, ..knight() }]), "entries[0]: footprint is 4"),
        (
            with(&[Entry { min_count: 2, max_count: 1, ..knight() }]),
            "entries[0]: min_count 2 is above",
        ),
        (with(&[Entry::new("@item", Item)]), "entries[0]: id \"@item\" begins with @"),
        (with(&[Entry::new("1", Item), Entry::default()]), "entries[0] and entries[1] both have"),
        (with(&vec![Entry::default(); 1025]), "entries has 1025 elements"),
        (
            with(&[many(HardEnemy)]),
            "min_count adds up to 60000 over the enemy entries, but enemy_budget is 14",
        ),
        (with(&[many(Exit)]), "min_count adds up to 60000 over the exit entries"),
        (with(&[many(Prop), many(Prop)]), "the prop entries allow 120000 props"),
    ] {
        let error =
            generate(&request(DrawnLayout::new(""), &population, 1)).unwrap_err().to_string();
        assert!(error.starts_with(&format!("DungeonPopulation: {message}")), "{error}");
    }
}

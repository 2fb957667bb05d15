mod support;

use std::sync::atomic::{AtomicU64, Ordering};

use dungeon_core::generate::frame::Frame;
use dungeon_core::generate::layout::bsp::BspLayout;
use dungeon_core::generate::layout::cave::CaveLayout;
use dungeon_core::generate::layout::connector::ConnectorLayout;
use dungeon_core::map::Stat;
use dungeon_core::search::{MAX_OPENING_REFUSALS, NO_MAX, Query, Search};
use dungeon_core::{Map, Request, Result, Span, generate};
use support::{drawn, map_of};

fn query(stat: Stat, min: i32, max: i32) -> Query {
    Query { ranges: vec![(stat, Span::new(min, max))], ..Query::default() }
}

/// Slow, quick and impossible layouts in turns, so that threads finish out of order.
fn mixed(seed: i64) -> Result<Request> {
    Ok(match seed.rem_euclid(3) {
        0 => impossible(seed),
        1 => Request::new(CaveLayout { frame: Frame::new(90, 90), ..CaveLayout::default() }, seed),
        _ => Request::new(BspLayout::default(), seed),
    })
}

fn impossible(seed: i64) -> Request {
    Request::new(BspLayout { frame: Frame::new(2, 2), ..BspLayout::default() }, seed)
}

#[test]
fn loops_go_round_rock_but_not_round_a_pillar() {
    let loops = |text| drawn(text).stat(Stat::Loops);
    assert_eq!(loops("......\n.#..#.\n......"), 0, "pillars");
    assert_eq!(loops("...\n.,.\n..."), 0, "no rock");
    assert_eq!(loops("..,,,..\n..###..\n..,,,.."), 1, "two corridors between two rooms");
    assert_eq!(loops(",,,,,\n,#,#,\n,,,,,"), 2, "within one corridor");
    assert_eq!(loops(",,,,\n,#,,\n,,#,\n,,,,"), 1, "nobody walks between two corners");
    assert_eq!(loops(",,,\n,#,\n,,#"), 0, "the ring is broken");
}

#[test]
fn a_query_includes_both_ends_of_a_range() {
    let map = drawn("<.+,,+.>");
    for (min, max, expected) in [(7, 7, true), (7, NO_MAX, true), (8, NO_MAX, false), (0, 6, false)]
    {
        assert_eq!(query(Stat::MainPathLength, min, max).matches(&map), expected, "{min}, {max}");
    }
    assert!(Stat::ALL.iter().all(|&stat| Map::default().stat(stat) == 0));
}

#[test]
fn a_query_can_require_a_piece_or_forbid_warnings() {
    let map = map_of(&ConnectorLayout::default(), 1);
    let requiring = |id: &str| Query { required_piece: id.into(), ..Query::default() };
    assert!(requiring(&map.plan().pieces[0].id).matches(&map));
    assert!(!requiring("vault").matches(&map));
    let strict = Query { allow_warnings: false, ..Query::default() };
    assert!(strict.matches(&drawn("..+..")) && !strict.matches(&drawn("....+")));
}

#[test]
fn any_number_of_threads_finds_the_lowest_seeds() {
    let query = query(Stat::Loops, 2, NO_MAX);
    let matches =
        |&seed: &i64| generate(&mixed(seed).unwrap()).is_ok_and(|map| query.matches(&map));
    let all: Vec<_> = (-6..54).filter(matches).collect();
    assert!((10..40).contains(&all.len()), "{all:?}");
    for threads in [0, 1, 2, 3, 16] {
        for count in [0, 1, 7, 1000] {
            let seeds = Search { threads, ..Search::new(-6, count, 60) }.run(&query, mixed);
            assert_eq!(seeds.unwrap(), all[..all.len().min(count as usize)], "{threads} threads");
        }
    }
}

#[test]
fn after_the_highest_seed_comes_the_lowest() {
    let search = Search::new(i64::MAX - 1, 3, i64::MAX);
    let seeds = search.run(&Query::default(), |seed| Ok(Request::new(BspLayout::default(), seed)));
    assert_eq!(seeds.unwrap(), [i64::MAX - 1, i64::MAX, i64::MIN]);
}

#[test]
fn settings_that_every_seed_refuses_end_the_search() {
    let tries = AtomicU64::new(0);
    let search = Search { threads: 1, ..Search::new(0, 1, i64::MAX) };
    let request_for = |seed| {
        tries.fetch_add(1, Ordering::Relaxed);
        Ok(impossible(seed))
    };
    let error = search.run(&Query::default(), request_for).unwrap_err();
    assert!(error.to_string().contains("gives a map. DungeonBspLayout: size is (2, 2)"), "{error}");
    assert_eq!(tries.load(Ordering::Relaxed), MAX_OPENING_REFUSALS);
    assert_eq!(Search { threads: 4, ..search }.run(&Query::default(), request_for), Err(error));
}

#[test]
fn an_empty_range_or_a_negative_count_is_an_error() {
    let error = |search: Search, query| search.run(&query, mixed).unwrap_err().to_string();
    assert!(error(Search::new(0, 1, 9), query(Stat::Rooms, 5, 2)).contains("rooms is (5, 2)"));
    assert!(error(Search::new(0, -1, 9), Query::default()).contains("count is -1"));
    assert!(error(Search::new(0, 1, -9), Query::default()).contains("max_tries is -9"));
}

//! Reading a graph's text.

use dungeon_core::generate::layout::graph::{GraphLayout, RoomGraph};

use crate::support::map_of;
use crate::{assert_refused, checked, graphs};

fn links_of(text: &str) -> Vec<String> {
    let graph = RoomGraph::parse(text).unwrap();
    let name = |room: usize| &graph.rooms[room].name;
    graph
        .links
        .iter()
        .map(|it| format!("{} {} {}", name(it.rooms[0]), it.kind, name(it.rooms[1])))
        .collect()
}

#[test]
fn each_sign_is_its_kind_of_link() {
    assert_eq!(links_of("a - b -- c = d =red= e"), ["a - b", "b - c", "c = d", "d =red= e"]);
    assert_eq!(links_of("a = b = c"), ["a = b", "b = c"]);
    assert_eq!(links_of("a=red=c"), ["a =red= c"]);
    assert_eq!(links_of("入口 - sala_1 - कक्ष"), ["入口 - sala_1", "sala_1 - कक्ष"]);
}

#[test]
fn a_repeated_link_counts_once() {
    assert_eq!(links_of("a - b - a\nb -- a"), ["a - b"]);
}

#[test]
fn the_way_a_text_is_saved_or_spaced_changes_nothing() {
    let clean = map_of(&GraphLayout::new("start - hall =red= exit\nhall - cellar +red"), 3);
    for text in [
        "\u{feff}start - hall =red= exit\r\nhall - cellar +red\r\n",
        "start-hall=red=exit\rhall--cellar+red",
        "\n\n\tstart\t-  hall =red= exit # far = away\n  # a - b\n\u{3000}hall - cellar + red  \n\n",
    ] {
        assert!(map_of(&GraphLayout::new(text), 3) == clean, "{text:?}");
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (text, parts) in [
        ("", &["no rooms"][..]),
        ("# only a comment", &["no rooms"]),
        ("a - b\r\nb - ?", &["'?'", "line 2, column 5"]),
        ("a -", &["lacks a room's name", "line 1, column 4"]),
        ("部屋 b", &["in place of a link", "line 1, column 4"]),
        ("a: - b", &["a role's id", "column 4"]),
        ("a -> b", &["->", "one way"]),
        ("a --> b", &["-->", "one way"]),
        ("a ~> b", &["~>", "one way"]),
        ("a ~ b\nb - a", &["two ways"]),
        ("a - b - b", &["room b to itself", "column 7"]),
        ("a - b\nb = a", &["two ways", "(line 1)", "(line 2)"]),
        ("a =b = c", &["a lock or a room"]),
        ("a=b=c\nb - c", &["a lock or a room"]),
        ("a:x - b\na:y", &["role x", "role y"]),
        ("a - b:shop", &["unknown role shop", "line 1, column 7"]),
        ("a +red - b +red =red= c", &["two rooms"]),
        ("a +red - b", &["+red", "no lock"]),
        ("a - b\nc - d", &["separate parts", "a (line 1)", "c (line 2)"]),
    ] {
        assert_refused(GraphLayout::new(text), &[], parts);
    }
}

#[test]
fn a_graph_that_cannot_lie_flat_names_a_link_to_drop() {
    let five = "a - b - c - d - e - a - c - e - b - d\n";
    let houses = "a - x - b - y - c - z - a - y\nb - z\n";
    for (flat, last) in [(five, "d - a"), (houses, "c - x")] {
        checked(&GraphLayout::new(flat), &[], 1);
        let dropped = format!("Drop one link, such as \"{last}\"");
        assert_refused(GraphLayout::new([flat, last].concat()), &[], &["would cross \"", &dropped]);
    }
}

#[test]
fn any_link_added_to_triangles_crosses_another() {
    for seed in 0..200 {
        let rng = &mut graphs::stream(seed);
        let mut links = graphs::triangles(12, rng);
        let pairs = (0..12).flat_map(|b| (0..b).map(move |a| [a, b]));
        let is_new = |&[a, b]: &[usize; 2]| !links.contains(&[a, b]) && !links.contains(&[b, a]);
        let missing: Vec<_> = pairs.filter(is_new).collect();
        rng.shuffle(&mut links);
        assert_eq!(GraphLayout::new(graphs::text_of(&links)).check(&[]), Ok(()));
        links.insert(rng.index(links.len()), *rng.pick(&missing).unwrap());
        // A room in the middle of each link keeps a count of the links from giving the answer.
        let text: String = links.iter().map(|[a, b]| format!("n{a} - m{a}_{b} - n{b}\n")).collect();
        assert_refused(GraphLayout::new(text), &[], &["cannot lie flat", "would cross \""]);
    }
}

#[test]
fn a_room_past_the_limit_is_refused_before_the_rest_is_read() {
    let row = |rooms| graphs::text_of(&graphs::grid(rooms, 1));
    assert_eq!(GraphLayout::new(row(1000)).check(&[]), Ok(()));
    assert_refused(GraphLayout::new(row(1001) + "?"), &[], &["more than 1000 rooms", "n1000"]);
}

//! Changing a graph's text.

use std::collections::BTreeSet;

use dungeon_core::generate::layout::graph::{LinkKind, RoomGraph, edit};

use crate::graphs;

const KEEP: &str = "# The keep\n  start - hall =red= exit  # main way\nhall - cellar:store +red\n";

#[test]
fn each_edit_changes_only_its_own_part() {
    for (edited, old, new) in [
        (edit::add_room(KEEP, "shop"), "+red\n", "+red\nshop\n"),
        (edit::rename_room(KEEP, "hall", "yard"), "hall", "yard"),
        (edit::set_link(KEEP, "hall", "start", &LinkKind::Locked(None)), "start -", "start ="),
        (
            edit::set_link(KEEP, "exit", "cellar", &LinkKind::Open),
            "+red\n",
            "+red\nexit - cellar\n",
        ),
        (edit::remove_link(KEEP, "start", "hall"), "start - ", "start\n  "),
        (edit::remove_room(KEEP, "cellar"), "hall - cellar:store +red\n", ""),
        (edit::set_role(KEEP, "cellar", None), ":store", ""),
        (edit::set_role(KEEP, "exit", Some("boss")), "exit", "exit:boss"),
        (edit::set_key_room(KEEP, "red", None), " +red", ""),
    ] {
        assert_eq!(edited.unwrap(), KEEP.replace(old, new));
    }
}

#[test]
fn a_key_goes_with_its_last_lock() {
    let text = edit::set_link(KEEP, "hall", "exit", &LinkKind::Open).unwrap();
    assert_eq!(text, KEEP.replace("=red=", "-").replace(" +red", ""));
}

#[test]
fn a_new_line_has_the_ending_of_the_others() {
    assert_eq!(edit::add_room("a\r\nb # last", "c").unwrap(), "a\r\nb # last\r\nc");
    assert_eq!(edit::add_room("", "a").unwrap(), "a\n");
}

#[test]
fn a_bad_edit_is_refused() {
    for (edited, part) in [
        (edit::add_room(KEEP, "hall"), "already has"),
        (edit::add_room(KEEP, "a - b"), "not a name"),
        (edit::rename_room(KEEP, "yard", "hall"), "no room"),
        (edit::set_link(KEEP, "hall", "hall", &LinkKind::Open), "itself"),
        (edit::set_role(KEEP, "hall", Some("#")), "not a name"),
        (edit::add_room("a -", "b"), "line 1, column 4"),
    ] {
        assert!(edited.unwrap_err().to_string().contains(part), "{part}");
    }
}

/// The rooms with their roles, and the links with their kinds.
type Facts = (BTreeSet<(String, Option<String>)>, BTreeSet<(BTreeSet<String>, String)>);

fn facts(text: &str) -> Facts {
    let RoomGraph { rooms, links, .. } = RoomGraph::parse(text).unwrap();
    let links = links
        .iter()
        .map(|it| (it.rooms.map(|room| rooms[room].name.clone()).into(), it.kind.to_string()));
    (
        rooms.iter().map(|it| (it.name.clone(), it.role.clone().map(|role| role.0))).collect(),
        links.collect(),
    )
}

#[test]
fn random_edits_do_what_they_say_and_keep_the_comments() {
    let kinds = [
        LinkKind::Open,
        LinkKind::Locked(None),
        LinkKind::Locked(Some("red".into())),
        LinkKind::Secret,
    ];
    for seed in 0..300 {
        let rng = &mut graphs::stream(seed);
        let mut text =
            String::from("\u{feff}a-b-c:x-d-a # 1\r\n# 2\r\n\te=red=b--f+red - a#3\r\ng\r\nc - d");
        let (mut rooms, mut links) = facts(&text);
        for step in 0..8 {
            let mut names: Vec<_> = rooms.iter().map(|room| room.0.clone()).collect();
            rng.shuffle(&mut names);
            let [a, b, ..] = &names[..] else { break };
            let (pair, kind) = (BTreeSet::from([a.clone(), b.clone()]), rng.pick(&kinds).unwrap());
            let edited = match rng.index(5) {
                0 => {
                    rooms.insert((format!("new{step}"), None));
                    edit::add_room(&text, &format!("new{step}"))
                }
                1 => {
                    rooms.retain(|room| room.0 != *a);
                    links.retain(|link| !link.0.contains(a));
                    edit::remove_room(&text, a)
                }
                2 => {
                    links.retain(|link| link.0 != pair);
                    edit::remove_link(&text, a, b)
                }
                3 => {
                    rooms.retain(|room| room.0 != *a);
                    rooms.insert((a.clone(), Some("y".into())));
                    edit::set_role(&text, a, Some("y"))
                }
                _ => {
                    links.retain(|link| link.0 != pair);
                    links.insert((pair, kind.to_string()));
                    edit::set_link(&text, a, b, kind)
                }
            };
            text = edited.unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(facts(&text), (rooms.clone(), links.clone()), "{text}");
            assert!(["# 1", "# 2", "#3"].iter().all(|comment| text.contains(comment)), "{text}");
        }
    }
}

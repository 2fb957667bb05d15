//! Any text is a room graph or an error, and a graph can be edited and built.

#![no_main]

use dungeon_core::generate::layout::graph::{GraphLayout, LinkKind, RoomGraph, edit};
use dungeon_core::map::AreaKind;
use dungeon_core::{Request, generate};

/// Larger graphs are only checked, as building them would take most of the time.
const MAX_BUILT_ROOMS: usize = 8;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let graph = RoomGraph::parse(text);
    // As Windows saves it.
    if !text.contains(['\r', '\u{feff}']) {
        assert_eq!(RoomGraph::parse(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), graph);
    }
    let Ok(graph) = graph else { return };

    if let [first, .., last] = &graph.rooms[..] {
        let (a, b) = (&first.name, &last.name);
        let links =
            graph.links.len() - usize::from(graph.link_between(0, graph.rooms.len() - 1).is_some());
        for (edited, removed_rooms, links) in [
            (edit::set_link(text, a, b, &LinkKind::Locked(None)), 0, Some(links + 1)),
            (edit::set_link(text, a, b, &LinkKind::Secret), 0, Some(links + 1)),
            (edit::remove_link(text, a, b), 0, Some(links)),
            (edit::set_role(text, a, Some("role")), 0, Some(graph.links.len())),
            (edit::remove_room(text, b), 1, None),
        ] {
            // An edit may be refused, but it never changes more than it was asked to.
            let Ok(edited) = edited else { continue };
            let edited = RoomGraph::parse(&edited).expect("an edit gives a graph");
            assert_eq!(edited.rooms.len(), graph.rooms.len() - removed_rooms);
            assert!(links.is_none_or(|links| edited.links.len() == links));
        }
    }

    let layout = GraphLayout::new(text);
    if layout.check(&[]).is_ok() && graph.rooms.len() <= MAX_BUILT_ROOMS {
        let map = generate(&Request::new(layout, 1)).expect("the graph passed its check");
        assert_eq!(map.areas().of_kind(AreaKind::Room).count(), graph.rooms.len());
        assert_eq!(map.areas().of_kind(AreaKind::Corridor).count(), graph.links.len());
        let secret_links = graph.links.iter().filter(|link| link.kind == LinkKind::Secret).count();
        assert!((secret_links..=2 * secret_links).contains(&map.secret_doors().count()));
        assert!(!map.main_path().is_empty());
    }
});

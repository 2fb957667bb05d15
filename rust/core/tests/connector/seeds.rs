//! What the default settings give over many seeds, and the seeds that are pinned.

use std::collections::BTreeSet;

use dungeon_core::generate::layout::connector::ConnectorLayout;
use dungeon_core::map::{AreaKind, Profile};

use crate::kit::whole_kit;
use crate::support::{fingerprints, map_of};
use crate::{pieces, rules};

/// The values of the preset that has a corridor between any two rooms.
fn corridors_between() -> ConnectorLayout {
    ConnectorLayout { corridor_chance: 1.0, ..ConnectorLayout::default() }
}

fn check_default_seeds(count: i64) {
    let layout = ConnectorLayout::default();
    let (mut profiles, mut ids, mut widths) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    let mut short = 0;
    for seed in 0..count {
        let map = map_of(&layout, seed);
        rules::hold(&layout, &map);
        short += i64::from(!map.warnings().is_empty());
        profiles.extend(map.plan().profile);
        ids.extend(pieces(&map, AreaKind::Room).map(|room| room.id.clone()));
        let corridors = pieces(&map, AreaKind::Corridor);
        widths.extend(corridors.map(|corridor| corridor.connectors[0].connector.width()));
    }
    println!("{short} of {count} seeds fell short of their room count");
    assert!(short * 100 <= count);
    assert_eq!(Vec::from_iter(profiles), Profile::ALL);
    assert_eq!(Vec::from_iter(widths), [1, 2, 3]);
    let (classes, shapes): (BTreeSet<_>, BTreeSet<_>) =
        ids.iter().filter_map(|id| id.split_once('_')).unzip();
    assert_eq!(Vec::from_iter(classes), ["huge", "large", "medium", "small"]);
    assert_eq!(
        Vec::from_iter(shapes),
        ["cut_corners", "hollow", "indented", "rectangle", "stepped"]
    );
}

#[test]
fn default_seeds_reach_their_room_count_and_show_every_profile_shape_and_width() {
    check_default_seeds(200);
}

#[test]
#[ignore = "slow: cargo test -p dungeon_core --test connector -- --ignored"]
fn ten_thousand_default_seeds_do_so_too() {
    check_default_seeds(10_000);
}

#[test]
fn a_seed_keeps_its_dungeon() {
    insta::assert_snapshot!("default", fingerprints(&ConnectorLayout::default()));
    insta::assert_snapshot!("corridors_between", fingerprints(&corridors_between()));
    insta::assert_snapshot!("whole_kit", fingerprints(&whole_kit()));
}

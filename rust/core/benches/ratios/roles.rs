//! What roles without pieces add to a generation.

use dungeon_core::generate::populate::Entry;
use dungeon_core::generate::role::{Entrance, Location, Role};
use dungeon_core::map::SpawnKind;
use dungeon_core::{Request, Size};

use crate::measure::{Report, Target, Work};
use crate::shared::LAYOUTS;

pub fn run(report: &mut Report) {
    for (name, request) in LAYOUTS {
        let [with, without] = [five_roles(), Vec::new()]
            .map(|roles| Work::request(Request { roles, ..request(256) }));
        report.ratio(
            &format!("{name} 256, five roles over none"),
            Target::AtMost(1.5),
            with,
            without,
        );
    }
}

fn five_roles() -> Vec<Role> {
    let role = |id: &str, location, kind, min_count| Role {
        entries: vec![Entry { min_count, ..Entry::new("", kind) }],
        ..Role::new(id, location)
    };
    vec![
        Role { use_population: false, ..Role::new("start", Location::Start) },
        Role {
            min_size: Size::new(7, 5),
            ..role("boss", Location::BeforeExit, SpawnKind::HardEnemy, 1)
        },
        Role {
            entrance: Entrance::Locked,
            ..role("treasure", Location::Leaf, SpawnKind::Treasure, 1)
        },
        Role { use_population: false, ..role("shop", Location::Side, SpawnKind::Item, 3) },
        Role { max_count: 3, ..role("fight", Location::MainPath, SpawnKind::EasyEnemy, 3) },
    ]
}

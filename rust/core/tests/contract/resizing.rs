//! A layout takes another size exactly, or says why it cannot.

use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::drawn::DrawnLayout;
use dungeon_core::generate::layout::graph::GraphLayout;
use dungeon_core::{Request, Size, generate};
use proptest::prelude::*;

use crate::{config, layouts, sizes};

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn only_the_size_changes((layout, frame) in layouts(), size in sizes(30..70), seed: i64) {
        let Ok(resized) = layout.resized(size) else {
            let fixed = ["DungeonDrawnLayout", "DungeonGraphLayout", "DungeonStackLayout"];
            prop_assert!(fixed.contains(&layout.name()));
            return Ok(());
        };
        let map_of = |layout| generate(&Request::of_shared(layout, seed));
        let restored = resized.resized(frame.unwrap().size).unwrap();
        prop_assert_eq!(map_of(restored), map_of(layout));
        if let Ok(map) = map_of(resized) {
            prop_assert_eq!(map.size(), size);
        }
    }
}

#[test]
fn a_refusal_names_the_layout_and_the_reason() {
    let error = |layout: &dyn Layout| layout.resized(Size::new(32, 24)).unwrap_err().to_string();
    assert_eq!(
        error(&DrawnLayout::new("#..#")),
        "a DungeonDrawnLayout cannot be given the size (32, 24), because its text decides its \
         size. Use another layout, such as DungeonBspLayout."
    );
    assert!(error(&GraphLayout::default()).contains("as large as its rooms need"));
}

use std::sync::Arc;

use dungeon_core::Result;
use dungeon_core::layout::Layout;
use dungeon_core::layout::connector::ConnectorLayout;
use dungeon_core::map::Profile;
use godot::prelude::*;

use super::{LayoutResource, framed_layout};
use crate::convert::{ToEngine, span};
use crate::pieces::{self, DungeonPiece};
use crate::property::Resources;

framed_layout! {
    /// Rooms, corridors and dead ends that grow from each other's connectors.
    ///
    /// With no [member pieces], each floor draws a profile, such as many small rooms or one huge
    /// hub, and gets rooms of five shapes with passages 1 to 3 cells wide. Add a [DungeonPiece] for
    /// each room that you draw or paint yourself.
    ///
    /// ```gdscript
    /// var layout := DungeonConnectorLayout.new()
    /// layout.room_count = Vector2i(6, 9)
    /// layout.pieces = [preload("res://throne_room.tres")]
    /// layout.procedural_share = 0.8
    /// generator.layout = layout
    /// generator.generate()
    /// ```
    DungeonConnectorLayout, ConnectorLayout {
        /// The fewest and the most rooms. (0, 0) leaves it to the profile and the map's size, or to
        /// the size of the rooms in [member pieces]. A floor that falls short gives a warning.
        #[export_group(name = "Growth")]
        #[export]
        #[var(hint = RANGE, hint_string = "0,64,1,or_greater")]
        #[init(val = ConnectorLayout::default().room_count.to_engine())]
        room_count: Vector2i,
        /// The chance that a corridor is tried before a room at a room's connector. At 1, a
        /// corridor lies between any two rooms.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = ConnectorLayout::default().corridor_chance)]
        corridor_chance: f64,
        /// The shortest and the longest straight run of a procedural corridor, in cells.
        #[export]
        #[var(hint = RANGE, hint_string = "1,64,1")]
        #[init(val = ConnectorLayout::default().corridor_length.to_engine())]
        corridor_length: Vector2i,
        /// The chance that a leftover connector looks for a way to another piece, making a loop.
        /// Connectors that come to face each other are always joined.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = ConnectorLayout::default().loop_chance)]
        loop_chance: f64,
        /// The chance that a connector which is still unused gets a dead end rather than plain wall.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = ConnectorLayout::default().alcove_chance)]
        alcove_chance: f64,

        /// Your own rooms, corridors and dead ends. A kind that has none here is procedural.
        #[export_group(name = "Authored Pieces")]
        #[export]
        pub(crate) pieces: Resources<DungeonPiece>,
        /// The chance that a piece is procedural although [member pieces] has some of its kind.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = ConnectorLayout::default().procedural_share)]
        procedural_share: f64,

        /// How often a floor has many small rooms, against the other four profiles.
        #[export_group(name = "Profiles")]
        #[export(range = (0.0, 10.0, 0.01, or_greater))]
        #[init(val = default_weight(Profile::ManySmall))]
        many_small_weight: f64,
        /// How often a floor has rooms of mixed sizes.
        #[export(range = (0.0, 10.0, 0.01, or_greater))]
        #[init(val = default_weight(Profile::Mixed))]
        mixed_weight: f64,
        /// How often a floor has a few large rooms.
        #[export(range = (0.0, 10.0, 0.01, or_greater))]
        #[init(val = default_weight(Profile::FewLarge))]
        few_large_weight: f64,
        /// How often a floor is one huge room alone. Never, if it needs several rooms.
        #[export(range = (0.0, 10.0, 0.01, or_greater))]
        #[init(val = default_weight(Profile::Huge))]
        huge_weight: f64,
        /// How often a floor is a huge room with branches.
        #[export(range = (0.0, 10.0, 0.01, or_greater))]
        #[init(val = default_weight(Profile::Hub))]
        hub_weight: f64,

        /// How often a procedural room's connector, and so its corridor, is 1 cell wide.
        #[export_group(name = "Widths")]
        #[export(range = (0.0, 10.0, 0.01, or_greater))]
        #[init(val = ConnectorLayout::default().width_weights[0])]
        width_1_weight: f64,
        /// How often it is 2 cells wide.
        #[export(range = (0.0, 10.0, 0.01, or_greater))]
        #[init(val = ConnectorLayout::default().width_weights[1])]
        width_2_weight: f64,
        /// How often it is 3 cells wide.
        #[export(range = (0.0, 10.0, 0.01, or_greater))]
        #[init(val = ConnectorLayout::default().width_weights[2])]
        width_3_weight: f64,
    }
}

fn default_weight(profile: Profile) -> f64 {
    ConnectorLayout::default().profile_weights[profile as usize]
}

#[godot_dyn]
impl LayoutResource for DungeonConnectorLayout {
    fn settings(&self) -> Result<Arc<dyn Layout>> {
        Ok(Arc::new(ConnectorLayout {
            frame: self.frame()?,
            room_count: span(self.room_count),
            corridor_chance: self.corridor_chance,
            corridor_length: span(self.corridor_length),
            loop_chance: self.loop_chance,
            alcove_chance: self.alcove_chance,
            pieces: pieces::read_each(&self.pieces, DungeonPiece::settings)?,
            procedural_share: self.procedural_share,
            profile_weights: [
                self.many_small_weight,
                self.mixed_weight,
                self.few_large_weight,
                self.huge_weight,
                self.hub_weight,
            ],
            width_weights: [self.width_1_weight, self.width_2_weight, self.width_3_weight],
        }))
    }
}

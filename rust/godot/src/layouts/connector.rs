use std::sync::Arc;

use dungeon_core::Result;
use dungeon_core::generate::layout::Layout;
use dungeon_core::generate::layout::connector::{ConnectorLayout, Piece};
use dungeon_core::map::Profile;
use godot::prelude::*;

use super::frame::framed_layout;
use crate::resources::layout::LayoutResource;
use crate::resources::piece::{DungeonPiece, PieceList};
use crate::util::convert::{ToEngine, span};
use crate::util::property::Resources;

framed_layout! {
    /// Builds a level by joining pieces: rooms, corridors and dead ends. The pieces can be
    /// generated, or you can design them yourself.
    ///
    /// Assign this resource to a generator's `layout` property. Add a [DungeonPiece] to
    /// [member pieces] for each room that you draw or paint.
    ///
    /// ```gdscript
    /// var layout := DungeonConnectorLayout.new()
    /// layout.room_count = Vector2i(6, 9)
    /// layout.pieces = [preload("res://throne_room.tres")]
    /// layout.procedural_share = 0.8
    /// generator.layout = layout
    /// generator.generate()
    /// ```
    ///
    /// A connector is a place in a piece's wall where another piece can join. The level starts with
    /// one room, and grows by adding pieces at unused connectors.
    ///
    /// If [member pieces] is empty, every piece is generated. Each level first picks a random
    /// profile, such as many small rooms or one huge room with branches. Generated rooms have five
    /// shapes, and their corridors are 1 to 3 cells wide.
    DungeonConnectorLayout, ConnectorLayout {
        /// The minimum (x) and maximum (y) number of rooms. At (0, 0), the number is chosen from
        /// the map's size and the level's profile, or from the size of your rooms in
        /// [member pieces]. A level with too few rooms is still generated, with a warning.
        #[export_group(name = "Growth")]
        #[export]
        #[var(hint = RANGE, hint_string = "0,64,1,or_greater")]
        #[init(val = ConnectorLayout::default().room_count.to_engine())]
        room_count: Vector2i,
        /// The chance, from 0 to 1, that the layout tries to attach a corridor to a room before it
        /// tries to attach another room. At 1, there is always a corridor between two rooms.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = ConnectorLayout::default().corridor_chance)]
        corridor_chance: f64,
        /// The minimum (x) and maximum (y) length of each straight section of a generated corridor,
        /// in cells.
        #[export]
        #[var(hint = RANGE, hint_string = "1,64,1")]
        #[init(val = ConnectorLayout::default().corridor_length.to_engine())]
        corridor_length: Vector2i,
        /// The chance, from 0 to 1, that the layout tries to link an unused connector to another
        /// piece, which makes a loop. Two connectors that face each other are always joined, even
        /// at 0.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = ConnectorLayout::default().loop_chance)]
        loop_chance: f64,
        /// The chance, from 0 to 1, that a connector which is still unused at the end gets a dead
        /// end. Otherwise, the connector is closed with a wall.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = ConnectorLayout::default().alcove_chance)]
        alcove_chance: f64,

        /// Your own rooms, corridors and dead ends. If you supply no corridor pieces, corridors are
        /// generated. The same goes for rooms and dead ends.
        #[export_group(name = "Authored Pieces")]
        #[export]
        pieces: Resources<DungeonPiece>,
        /// The chance, from 0 to 1, that a generated piece is used although [member pieces] has a
        /// piece of the same kind (room, corridor or dead end). Raise this value to mix your own
        /// pieces with generated pieces.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = ConnectorLayout::default().procedural_share)]
        procedural_share: f64,
        /// If `true`, the exit, treasure, items, enemies and props take the spots that your pieces
        /// mark for them before any other cell.
        ///
        /// If `false`, a marked spot only says where that kind goes inside its piece, and the piece
        /// competes with all other rooms. So a `>` or a `$` can stay empty. The editor warns you of
        /// that.
        #[export]
        prefer_marked_spots: bool,

        /// How often a level has many small rooms, relative to the other profile weights. A higher
        /// value makes such levels more common. Applies only to generated rooms.
        #[export_group(name = "Profiles")]
        #[export(range = (0.0, 10.0, 0.01, or_greater))]
        #[init(val = default_weight(Profile::ManySmall))]
        many_small_weight: f64,
        /// How often a level has rooms of mixed sizes, relative to the other profile weights. A
        /// higher value makes such levels more common. Applies only to generated rooms.
        #[export(range = (0.0, 10.0, 0.01, or_greater))]
        #[init(val = default_weight(Profile::Mixed))]
        mixed_weight: f64,
        /// How often a level has a few large rooms, relative to the other profile weights. A higher
        /// value makes such levels more common. Applies only to generated rooms.
        #[export(range = (0.0, 10.0, 0.01, or_greater))]
        #[init(val = default_weight(Profile::FewLarge))]
        few_large_weight: f64,
        /// How often a level is a single huge room, relative to the other profile weights. A higher
        /// value makes such levels more common. This profile is never picked for a level that needs
        /// several rooms. Applies only to generated rooms.
        #[export(range = (0.0, 10.0, 0.01, or_greater))]
        #[init(val = default_weight(Profile::Huge))]
        huge_weight: f64,
        /// How often a level is a huge room with branches, relative to the other profile weights. A
        /// higher value makes such levels more common. Applies only to generated rooms.
        #[export(range = (0.0, 10.0, 0.01, or_greater))]
        #[init(val = default_weight(Profile::Hub))]
        hub_weight: f64,

        /// How often a connector of a generated room is 1 cell wide, relative to
        /// [member width_2_weight] and [member width_3_weight]. A corridor is as wide as its
        /// connector.
        #[export_group(name = "Widths")]
        #[export(range = (0.0, 10.0, 0.01, or_greater))]
        #[init(val = ConnectorLayout::default().width_weights[0])]
        width_1_weight: f64,
        /// How often a connector of a generated room is 2 cells wide, relative to
        /// [member width_1_weight] and [member width_3_weight]. A corridor is as wide as its
        /// connector.
        #[export(range = (0.0, 10.0, 0.01, or_greater))]
        #[init(val = ConnectorLayout::default().width_weights[1])]
        width_2_weight: f64,
        /// How often a connector of a generated room is 3 cells wide, relative to
        /// [member width_1_weight] and [member width_2_weight]. A corridor is as wide as its
        /// connector.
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
    fn pieces(&self) -> PieceList {
        PieceList::new(Self::class_id(), &self.pieces)
    }

    fn settings(&self, pieces: Vec<Piece>) -> Result<Arc<dyn Layout>> {
        Ok(Arc::new(ConnectorLayout {
            frame: self.frame()?,
            room_count: span(self.room_count),
            corridor_chance: self.corridor_chance,
            corridor_length: span(self.corridor_length),
            loop_chance: self.loop_chance,
            alcove_chance: self.alcove_chance,
            pieces,
            procedural_share: self.procedural_share,
            prefer_marked_spots: self.prefer_marked_spots,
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

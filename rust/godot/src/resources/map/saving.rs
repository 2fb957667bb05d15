//! The members of `DungeonMap` that save and load it.

use dungeon_core::map::EditedMap;
use dungeon_core::{Result, save};
use godot::global::push_error;
use godot::prelude::*;

use super::dungeon_map::DungeonMap;
use crate::util::log::logged;

#[godot_api(secondary)]
impl DungeonMap {
    /// Returns the whole map as JSON text, to put in a save file or send to another player. Load
    /// the text with [method from_json].
    ///
    /// ```gdscript
    /// var text := generator.get_map().to_json()
    /// generator.apply(DungeonMap.from_json(text))
    /// ```
    ///
    /// The text refers to spawn entries and pieces by id, and contains no resource path. For a map
    /// without cells, this method logs an error and returns an empty string.
    #[func]
    fn to_json(&self) -> GString {
        logged(self.map.to_json()).map(|text| GString::from(&text)).unwrap_or_default()
    }

    /// Returns the map stored in `text`, which comes from [method to_json]. The text still loads
    /// after Godot's [JSON] class has parsed and rewritten it.
    ///
    /// Logs the reason and returns `null` if the text is damaged, inconsistent, too large or from a
    /// newer version of the addon.
    #[func]
    fn from_json(text: GString) -> Option<Gd<Self>> {
        logged(read(&text)).map(|map| Self::wrap(map, Vec::new()))
    }

    /// Returns the reason why [method from_json] cannot load `text`, or an empty string if the text
    /// is valid. This method logs nothing.
    #[func]
    fn get_json_error(text: GString) -> GString {
        read(&text).err().map(|error| GString::from(&error.to_string())).unwrap_or_default()
    }
}

impl DungeonMap {
    /// What a resource file holds of this map.
    pub(super) fn stored(&self) -> GString {
        if self.is_empty() { self.unreadable_json.clone() } else { self.to_json() }
    }

    /// Fills an empty map from what a resource file holds.
    pub(super) fn restore(&mut self, text: GString) {
        if !self.is_empty() {
            let message = "A DungeonMap does not change once made. Make another with from_json().";
            return push_error(&[message.to_variant()]);
        }
        let map = if text.is_empty() { None } else { logged(read(&text)) };
        self.unreadable_json = if map.is_some() { GString::new() } else { text };
        (self.map, self.first_storey) = (map.unwrap_or_default(), Default::default());
    }

    fn is_empty(&self) -> bool {
        self.map.size().area() == 0
    }
}

fn read(text: &GString) -> Result<EditedMap> {
    save::check_json_length(text.len())?;
    EditedMap::from_json(&text.to_string())
}

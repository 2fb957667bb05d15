//! The words of the overlay that names rooms, locks and keys.

use crate::map::{AreaKind, Spawn};
use crate::{Map, Rect};

/// A text, and the point in cells that it is centred on.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    pub at: [f32; 2],
    /// Otherwise, the label is that of a lock or a key.
    pub is_room: bool,
}

/// The name and the role of each room that has either, then the name of each named lock and key.
pub fn labels(map: &Map) -> Vec<Label> {
    let of_room = |room| {
        let role = map.roles().of(room).map(|role| role.id.as_str());
        let text = match (map.names().of_room(room), role) {
            (Some(name), Some(role))
                if name.trim_end_matches(char::is_numeric) != role && name != role =>
            {
                format!("{name}:{role}")
            }
            (name, role) => name.or(role)?.to_owned(),
        };
        // Above the middle, where the start or a boss often stands.
        let area = &map.areas()[room];
        let [x, y] = middle(Rect::of(area.center));
        Some(Label { text, at: [x, y - 1.25], is_room: true })
    };
    let of_spawn = |spawn: &Spawn| {
        let (name, [x, y]) = (map.names().of_lock(spawn.lock_id?)?, middle(spawn.rect));
        Some(Label { text: name.to_owned(), at: [x, y + 0.9], is_room: false })
    };
    let rooms = map.areas().of_kind(AreaKind::Room).filter_map(of_room);
    rooms.chain(map.spawns().iter().filter_map(of_spawn)).collect()
}

/// Those of the [`labels`] that lie on one storey, in that storey's own cells.
pub fn labels_of_storey(map: &Map, storey: usize) -> Vec<Label> {
    let mut labels = labels(map);
    labels.retain_mut(|Label { at: [_, y], .. }| {
        *y -= map.storey_corner(storey).y as f32;
        map.stack().is_none_or(|stack| (-1.0..stack.rows as f32 - 1.0).contains(y))
    });
    labels
}

fn middle(rect: Rect) -> [f32; 2] {
    [rect.x as f32 + rect.width as f32 / 2.0, rect.y as f32 + rect.height as f32 / 2.0]
}

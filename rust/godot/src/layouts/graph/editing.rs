//! Reads and changes a graph's text for the Room Graph panel.

use dungeon_core::generate::layout::graph::{LinkKind, RoomGraph, diagram, edit};
use dungeon_core::generate::role::{Location, Role};
use dungeon_core::{Result, refuse};
use godot::prelude::*;

use crate::layouts::modifiers::read as read_modifiers;
use crate::pieces;
use crate::resources::role::RoleList;

/// Gives the `error` of the text or of `check`. Unless the text has a syntax error, it also gives
/// `rooms`, `links` and `keys`. Where the roles are not known, any role after a colon is accepted.
pub fn describe(
    text: &str,
    roles: Option<RoleList>,
    check: impl FnOnce(&[Role]) -> Result<()>,
) -> VarDictionary {
    let graph = RoomGraph::parse(text);
    let ids: Vec<_> = roles.iter().flat_map(RoleList::iter).map(|role| role.id.as_str()).collect();
    let mut description = graph.as_ref().map(|graph| parts(graph, &ids)).unwrap_or_default();
    let roles = match &roles {
        Some(roles) => roles.settings(pieces::settings, read_modifiers),
        None => Ok(graph.map(|graph| stand_ins(&graph)).unwrap_or_default()),
    };
    let error = roles.and_then(|roles| check(&roles)).err();
    description.set("error", error.map(|error| error.to_string()).unwrap_or_default());
    description
}

/// A point for each room, in lengths of a link.
pub fn arrange(text: &str) -> PackedVector2Array {
    let graph = RoomGraph::parse(text).unwrap_or_default();
    diagram::arrange(&graph).into_iter().map(Vector2::from_array).collect()
}

/// Gives the new `text`, or an `error`. Each step is the name of an edit and its arguments.
pub fn apply_all(text: String, steps: &Array<PackedStringArray>) -> VarDictionary {
    match steps.iter_shared().try_fold(text, |text, step| apply(&text, &step)) {
        Ok(text) => vdict! { "text" => text },
        Err(error) => vdict! { "error" => error.to_string() },
    }
}

/// A plain role for each id after a colon.
fn stand_ins(graph: &RoomGraph) -> Vec<Role> {
    let ids = graph.rooms.iter().filter_map(|room| room.role.as_ref());
    ids.map(|(id, _)| Role::new(id, Location::Any)).collect()
}

fn parts(graph: &RoomGraph, role_ids: &[&str]) -> VarDictionary {
    let name = |room: usize| graph.rooms[room].name.as_str();
    let rooms = graph.rooms.iter().map(|room| {
        let written = room.role.as_ref().map_or("", |(id, _)| id);
        let by_name = room.role_ids_by_name().into_iter().find(|id| role_ids.contains(id));
        vdict! { "name" => room.name.as_str(), "written_role" => written, "role_by_name" => by_name.unwrap_or_default() }
    });
    let links = graph.links.iter().map(|link| {
        vdict! {
            "from" => name(link.rooms[0]),
            "to" => name(link.rooms[1]),
            "is_locked" => matches!(link.kind, LinkKind::Locked(_)),
            "is_secret" => link.kind == LinkKind::Secret,
            "lock_name" => link.kind.lock_name().unwrap_or_default(),
        }
    });
    let keys =
        graph.keys.iter().map(|key| (key.lock_name.to_variant(), name(key.room).to_variant()));
    vdict! {
        "rooms" => &rooms.collect::<Array<VarDictionary>>(),
        "links" => &links.collect::<Array<VarDictionary>>(),
        "keys" => &keys.collect::<VarDictionary>(),
    }
}

fn apply(text: &str, step: &PackedStringArray) -> Result<String> {
    let words: Vec<_> = step.as_slice().iter().map(GString::to_string).collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["add_room", name] => edit::add_room(text, name),
        ["add_linked_room", name, neighbor] => edit::add_linked_room(text, name, neighbor),
        ["rename_room", name, new_name] => edit::rename_room(text, name, new_name),
        ["remove_room", name] => edit::remove_room(text, name),
        ["set_role", name, role] => edit::set_role(text, name, unless_empty(role)),
        ["open_link", from, to] => edit::set_link(text, from, to, &LinkKind::Open),
        ["hide_link", from, to] => edit::set_link(text, from, to, &LinkKind::Secret),
        ["lock_link", from, to, name] => {
            edit::set_link(text, from, to, &LinkKind::Locked(unless_empty(name).map(Into::into)))
        }
        ["remove_link", from, to] => edit::remove_link(text, from, to),
        ["set_key_room", lock_name, room] => {
            edit::set_key_room(text, lock_name, unless_empty(room))
        }
        _ => refuse!("{words:?} is not an edit of a graph."),
    }
}

fn unless_empty(word: &str) -> Option<&str> {
    (!word.is_empty()).then_some(word)
}

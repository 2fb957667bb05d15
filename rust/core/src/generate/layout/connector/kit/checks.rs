//! The checks of a whole kit that can run before growth.

use std::collections::BTreeSet;

use super::entries::Kit;
use super::entry::Entry;
use crate::generate::layout::connector::settings::ConnectorLayout;
use crate::map::{AreaKind, Connector};
use crate::{Result, refuse};

pub fn check_kit(kit: &Kit, layout: &ConnectorLayout) -> Result<()> {
    check_ids(kit)?;
    check_start(kit)?;
    check_sizes(kit, layout)?;
    check_widths(kit, layout)?;
    let fewest = kit.fewest_rooms();
    if let Some(count) = layout.fixed_room_count().filter(|count| i64::from(count.max) < fewest) {
        let required = kit.of_kind(AreaKind::Room).filter(|entry| entry.piece.min_count > 0);
        refuse!(
            "room_count {count} is too low for a start and the min_count of {}. \
             Raise room_count to {fewest} or lower a min_count.",
            names(required)
        );
    }
    Ok(())
}

/// The first few ids, quoted.
fn names<'k, 'a: 'k>(entries: impl Iterator<Item = &'k Entry<'a>>) -> String {
    let mut names: Vec<_> = entries.take(6).map(|entry| format!("\"{}\"", entry.id)).collect();
    if let Some(last) = names.get_mut(5) {
        *last = "and more".into();
    }
    names.join(", ")
}

fn check_ids(kit: &Kit) -> Result<()> {
    let mut seen = BTreeSet::new();
    if let Some(entry) = kit.entries.iter().find(|entry| !seen.insert(&entry.id)) {
        refuse!("pieces has the id \"{}\" twice. Give each piece an id of its own.", entry.id);
    }
    Ok(())
}

fn check_start(kit: &Kit) -> Result<()> {
    let rooms = kit.of_kind(AreaKind::Room);
    if !kit.has_procedural(AreaKind::Room) && !rooms.clone().any(Entry::has_start) {
        refuse!(
            "no room in pieces has a start spot ({}). Put a < or a start marker in one, \
             or raise procedural_share to start in a procedural room.",
            names(rooms)
        );
    }
    Ok(())
}

/// Refuses a map that is too small for a required piece, or for every room with a start spot.
fn check_sizes(kit: &Kit, layout: &ConnectorLayout) -> Result<()> {
    let is_too_large =
        |entry: &&Entry| entry.orientations_within(layout.frame.inner()).next().is_none();
    let mut starts = kit.of_kind(AreaKind::Room).filter(|entry| entry.has_start());
    let has_no_start =
        !kit.has_procedural(AreaKind::Room) && starts.clone().all(|entry| is_too_large(&entry));
    let required = kit.usable().filter(|entry| entry.piece.min_count > 0).find(is_too_large);
    if let Some(entry) = required.or(starts.next().filter(|_| has_no_start)) {
        let floor = entry.orientations[0].bounds;
        refuse!(
            "piece \"{}\": its floor of {} does not fit {}. Raise size to {} or draw it smaller.",
            entry.id,
            floor.size(),
            layout.frame,
            floor.grown(layout.frame.inner().x).size()
        );
    }
    Ok(())
}

fn check_widths(kit: &Kit, layout: &ConnectorLayout) -> Result<()> {
    let reached = reachable_widths(kit, layout);
    for entry in kit.usable() {
        let is_matched = |connector: &&Connector| {
            reached & bit(connector.width()) != 0
                && has_match(entry, connector.width(), kit, layout)
        };
        if let Some(connector) = entry.shape.connectors.iter().find(|own| !is_matched(own)) {
            refuse!(
                "piece \"{}\": the connector at cell {} is {} wide, and nothing that grows from \
                 the start matches that width. Change its width, or give another piece such a \
                 connector.",
                entry.id,
                entry.shape.name_of(connector.rect.top_left()),
                connector.width()
            );
        }
    }
    Ok(())
}

fn bit(width: i32) -> u32 {
    1 << width
}

/// A bit for each connector width that the piece has.
fn widths_of(entry: &Entry) -> u32 {
    entry.shape.connectors.iter().fold(0, |widths, own| widths | bit(own.width()))
}

/// A bit for each connector width that growth can reach from any first room.
fn reachable_widths(kit: &Kit, layout: &ConnectorLayout) -> u32 {
    let starts = kit.of_kind(AreaKind::Room).filter(|entry| entry.has_start()).map(widths_of);
    let procedural = (1..).zip(layout.width_weights).filter_map(|(width, weight)| {
        (weight > 0.0 && kit.has_procedural(AreaKind::Room)).then_some(bit(width))
    });
    let mut reached = starts.chain(procedural).fold(0, |all, widths| all | widths);
    while let Some(more) =
        kit.usable().map(widths_of).find(|widths| widths & reached != 0 && widths & !reached != 0)
    {
        reached |= more;
    }
    reached
}

/// Whether a piece, or a second copy of `entry`, can join a connector of `entry` that wide.
fn has_match(entry: &Entry, width: i32, kit: &Kit, layout: &ConnectorLayout) -> bool {
    let leads_to_rooms = entry.piece.kind != AreaKind::Room
        || layout.rooms_may_meet()
        || kit.has_procedural(AreaKind::Corridor);
    let matches = |other: &Entry| {
        widths_of(other) & bit(width) != 0
            && (other.index != entry.index || entry.most() > 1)
            && (other.piece.kind != AreaKind::Room || leads_to_rooms)
    };
    // A kit of one room, used once, has nothing to join and only gets alcoves.
    let is_alone = kit.usable().count() == 1;
    is_alone || leads_to_rooms && kit.has_procedural(AreaKind::Room) || kit.usable().any(matches)
}

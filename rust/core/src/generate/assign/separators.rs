//! Which areas no way from the start avoids.
//!
//! One depth-first search finds them all. A branch of the search from which no area touches an area
//! found before the branch's parent can be reached only through that parent.

use crate::Map;
use crate::map::{AreaId, AreaKind, Areas};

pub struct Separators {
    visits: Vec<Visit>,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The area's place in the search, from 1. Its branch has the places up to `last`.
    place: u32,
    last: u32,
    /// The earliest place that the branch touches.
    earliest: u32,
    parent: AreaId,
    rooms_in_branch: u32,
    rooms_behind: u32,
    guard: Option<AreaId>,
}

impl Separators {
    pub fn new(map: &Map, start: AreaId) -> Self {
        let areas = &map.areas;
        let mut visits = vec![Visit::default(); areas.count()];
        let mut order = Vec::with_capacity(areas.count());
        let mut enter = |visits: &mut [Visit], area: AreaId, parent: AreaId| {
            order.push(area);
            let place = order.len() as u32;
            let rooms_in_branch = u32::from(areas[area].kind == AreaKind::Room);
            visits[area.index()] = Visit {
                place,
                last: place,
                earliest: place,
                parent,
                rooms_in_branch,
                ..Visit::default()
            };
            (area, areas.neighbors(area).iter())
        };
        let mut stack = vec![enter(&mut visits, start, start)];
        while let Some((area, neighbors)) = stack.last_mut() {
            let area = *area;
            if let Some(&next) = neighbors.next() {
                match visits[next.index()].place {
                    0 => stack.push(enter(&mut visits, next, area)),
                    place => {
                        visits[area.index()].earliest = visits[area.index()].earliest.min(place)
                    }
                }
                continue;
            }
            stack.pop();
            let child = visits[area.index()];
            if area != start {
                let parent = &mut visits[child.parent.index()];
                parent.last = child.last;
                parent.earliest = parent.earliest.min(child.earliest);
                parent.rooms_in_branch += child.rooms_in_branch;
                if child.earliest >= parent.place {
                    parent.rooms_behind += child.rooms_in_branch;
                }
            }
        }
        for &area in &order[1..] {
            let Visit { parent, earliest, .. } = visits[area.index()];
            let is_guard = parent != start
                && areas[parent].kind == AreaKind::Room
                && earliest >= visits[parent.index()].place
                && map.is_on_last_storey(parent)
                && !map.has_landing(parent);
            visits[area.index()].guard =
                if is_guard { Some(parent) } else { visits[parent.index()].guard };
        }
        Self { visits }
    }

    /// The last room that no way to `area` avoids, other than `area` and the start's. It lies on the
    /// last storey, and has no stair.
    pub fn guard_of(&self, area: AreaId) -> Option<AreaId> {
        self.visits[area.index()].guard
    }

    /// How many rooms can be reached only through `area`.
    pub fn rooms_behind(&self, area: AreaId) -> u32 {
        self.visits[area.index()].rooms_behind
    }

    /// Whether `area` can be reached only through `room`.
    pub fn is_behind(&self, areas: &Areas, room: AreaId, area: AreaId) -> bool {
        let (own, place) = (self.visits[room.index()], self.visits[area.index()].place);
        (own.place + 1..=own.last).contains(&place)
            && areas.neighbors(room).iter().map(|next| self.visits[next.index()]).any(|branch| {
                branch.parent == room
                    && branch.earliest >= own.place
                    && (branch.place..=branch.last).contains(&place)
            })
    }
}

//! Cuts the flat map of one storey out of a level's sheet.

use std::sync::{Arc, OnceLock};

use super::area::{Area, AreaId, AreaKind, Areas};
use super::door::Door;
use super::dungeon::Map;
use super::names::Names;
use super::origin::Origin;
use super::plan::Plan;
use super::role::RoomRoles;
use super::slot::SlotId;
use super::spawn::Spawn;
use super::stack::{Stack, Stair};
use super::storey::{StairEnd, Storey};
use crate::base::lists::Lists;
use crate::{Cell, Rect};

impl Map {
    /// One storey as a flat map, with the level's distances and scores. `None` for a flat map, and for
    /// a storey that the level lacks. Only the first call for a storey takes time.
    ///
    /// ```
    /// use dungeon_core::generate::stack::{StackLayout, StackSettings};
    /// use dungeon_core::{Request, generate};
    ///
    /// let level = generate(&Request::new(StackLayout::new(StackSettings::default())?, 7))?;
    /// let middle = level.storey_map(1).unwrap();
    /// assert_eq!(middle.size(), level.storey_size());
    /// assert_eq!(middle.start(), level.stack().unwrap().stairs[0].to());
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    pub fn storey_map(&self, index: usize) -> Option<&Arc<Map>> {
        let stack = self.stack()?;
        let maps =
            self.storey_maps.0.get_or_init(|| vec![OnceLock::new(); stack.storey_count].into());
        Some(maps.get(index)?.get_or_init(|| Arc::new(Cut::new(self, stack, index).map())))
    }

    /// Makes neighbours of the areas at the two ends of each stair. An area with a landing leads on, so
    /// it is no dead end.
    pub(crate) fn join_areas_by_stairs(&mut self) {
        let (Some(stack), areas) = (&self.plan.stack, &mut self.areas) else { return };
        let mut pairs = Vec::new();
        for &stair in &stack.stairs {
            let [a, b] = stack.landings(stair).map(|cell| areas.id_of_walkable(cell));
            pairs.extend([(a, b), (b, a)]);
        }
        pairs.sort_unstable();
        pairs.dedup();
        for (area, _) in &pairs {
            let kind = &mut areas.list[area.index()].kind;
            *kind = if *kind == AreaKind::DeadEnd { AreaKind::Corridor } else { *kind };
        }
        let mut neighbors = Lists::collect(areas.count(), || {
            let own = |(id, _)| areas.neighbors(id).iter().map(move |&other| (id, other));
            areas.iter().flat_map(own).chain(pairs.iter().copied()).map(|(a, b)| (a.index(), b))
        });
        pairs.iter().for_each(|(area, _)| neighbors.get_mut(area.index()).sort_unstable());
        areas.neighbors = neighbors;
    }
}

struct Cut<'a> {
    sheet: &'a Map,
    stack: &'a Stack,
    index: usize,
    /// From the sheet's cells to the storey's.
    back: Cell,
}

impl<'a> Cut<'a> {
    fn new(sheet: &'a Map, stack: &'a Stack, index: usize) -> Self {
        Self { sheet, stack, index, back: stack.corner(index) * -1 }
    }

    fn has(&self, cell: Cell) -> bool {
        self.stack.storey_of(cell) == self.index
    }

    /// The places in `list` of the items that lie on the storey.
    fn places<T>(&self, list: &[T], cell_of: impl Fn(&T) -> Cell) -> Vec<u32> {
        (0..).zip(list).filter(|(_, item)| self.has(cell_of(item))).map(|it| it.0).collect()
    }

    fn map(&self) -> Map {
        let (sheet, storey, back) = (self.sheet, self.storey(), self.back);
        let (first_row, rows) = (storey.first_row, self.stack.rows);
        let rect = Rect::new(0, first_row, sheet.size().width, rows);
        let slots = self.places(&sheet.plan.slots, |slot| slot.rect.center());
        let doors = sheet.doors.iter().filter(|door| self.has(door.rect.top_left()));
        let door = |door: &Door| Door {
            rect: door.rect.moved(back),
            areas: door.areas.map(|area| storey.own_area(area)),
            ..*door
        };
        let spawn = |&index: &u32| {
            let own = sheet.spawns[index as usize].clone();
            Spawn { rect: own.rect.moved(back), area: storey.own_area(own.area), ..own }
        };
        let rooms = sheet.roles.rooms.iter().filter(|it| self.has(sheet.areas[it.0].center));
        let rooms = rooms.map(|&(room, role)| (storey.own_area(room), role)).collect();
        Map {
            seed: sheet.seed,
            depth: sheet.depth,
            cells: sheet.cells.rows(first_row, rows),
            surfaces: sheet.surfaces.rows(first_row, rows),
            distances: sheet.distances.window(rect),
            scores: sheet.scores.window(rect),
            areas: self.areas(&storey, &slots),
            doors: doors.map(door).collect(),
            spawns: storey.spawns.iter().map(spawn).collect(),
            plan: self.plan(&storey, &slots),
            roles: RoomRoles { labels: sheet.roles.labels.clone(), rooms },
            names: Names { rooms: Vec::new(), locks: sheet.names.locks.clone() },
            storey: Some(Box::new(storey)),
            ..Map::default()
        }
    }

    fn storey(&self) -> Storey {
        let &Self { sheet, stack, index, .. } = self;
        let own = &sheet.areas.list[..sheet.areas.count() - sheet.dug_areas as usize];
        let first_of =
            |storey| own.partition_point(|it| stack.storey_of(it.center) < storey) as u32;
        let end = |&stair: &Stair| {
            let (_, landing, facing) = stair.ends()[index - stair.storey];
            StairEnd { cells: stair.cells, landing, facing, leads_up: stack.leads_up(stair, index) }
        };
        let stairs: Vec<_> = stack.stairs_on(index).iter().map(end).collect();
        let halls = stack.open_halls.iter().filter(|it| Some(it.storey) == stack.above(index));
        let feet = stairs.iter().filter(|end| end.leads_up).map(|end| end.cells);
        Storey {
            index,
            ends: self.ends(&stairs),
            open_above: halls.map(|hall| hall.cells).chain(feet).collect(),
            stairs,
            has_storey_above: stack.above(index).is_some(),
            has_storey_below: stack.below(index).is_some(),
            first_row: -self.back.y,
            areas: [first_of(index), first_of(index + 1)],
            first_dug_area: own.len() as u32,
            spawns: self.places(&sheet.spawns, Spawn::cell),
            pieces: self.places(&sheet.plan.pieces, |piece| piece.placement.rect.center()),
        }
    }

    /// An edit may have cut the main path. Any landings serve then.
    fn ends(&self, stairs: &[StairEnd]) -> [Cell; 2] {
        let path = self.sheet.main_path();
        let mut own = path.iter().filter(|&&cell| self.has(cell));
        let found = [own.clone().next(), own.next_back()];
        let of_level = [self.sheet.start(), self.sheet.exit()];
        let landings = [stairs[0].landing, stairs[stairs.len() - 1].landing];
        [0, 1].map(|end| {
            let cell = found[end].copied().or(Some(of_level[end]).filter(|&it| self.has(it)));
            cell.map_or(landings[end], |cell| cell + self.back)
        })
    }

    fn areas(&self, storey: &Storey, slots: &[u32]) -> Areas {
        let all = &self.sheet.areas;
        let mut ids = all.ids.rows(storey.first_row, self.stack.rows);
        for id in ids.values_mut().iter_mut().filter(|id| **id != 0) {
            *id = storey.own_area(AreaId(*id - 1)).0 + 1;
        }
        let place = |list: &[u32], index| list.binary_search(&index).ok().map(|it| it as u32);
        let area = |area: &Area| {
            let origin = match area.origin {
                Origin::Slot(id) => place(slots, id.0).map(|it| Origin::Slot(SlotId(it))),
                Origin::Piece(index) => place(&storey.pieces, index).map(Origin::Piece),
                Origin::None => None,
            };
            let (origin, rect) = (origin.unwrap_or(Origin::None), Rect::default());
            Area { origin, rect, center: area.center + self.back, ..area.clone() }
        };
        let own = &all.list[storey.areas[0] as usize..storey.areas[1] as usize];
        let dug = &all.list[storey.first_dug_area as usize..];
        Areas::of_ids(ids, own.iter().chain(dug).map(area).collect())
    }

    fn plan(&self, storey: &Storey, slots: &[u32]) -> Plan {
        let all = &self.sheet.plan;
        let partitions = all.partitions.iter().filter(|part| self.has(part.rect.center()));
        let mut plan = Plan {
            partitions: partitions.copied().collect(),
            slots: slots.iter().map(|&index| all.slots[index as usize]).collect(),
            pieces: storey.pieces.iter().map(|&index| all.pieces[index as usize].clone()).collect(),
            profile: all.profile,
            spots: all.spots.iter().filter(|spot| self.has(spot.cell)).copied().collect(),
            stack: None,
            chunk: None,
        };
        plan.move_by(self.back);
        plan
    }
}

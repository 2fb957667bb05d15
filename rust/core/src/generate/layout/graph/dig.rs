//! Turns a floor plan into cells.

use super::forms;
use super::rooms::corridor::FloorPlan;
use super::rooms::room::{Door, PlacedRoom};
use super::rooms::stamp::{Stamp, throat};
use super::rooms::template::Template;
use super::settings::GraphLayout;
use super::topology::network::Network;
use crate::base::random::Stream;
use crate::generate::carving::{Carving, Zone, ZoneId};
use crate::generate::frame::Frame;
use crate::generate::job::{Change, Job};
use crate::map::{AreaKind, Connector, Origin, PlacedConnector, PlacedPiece, Spot};
use crate::{Cell, CellKind, Rect, Size};

/// The fewest cells of a great hall.
const GREAT_HALL: usize = 300;

type Fill = (Rect, CellKind, ZoneId);

/// A carving, and where the graph's rooms and links are in it.
pub struct Dug {
    pub carving: Carving,
    /// A floor cell of each room.
    pub cells: Vec<Cell>,
    /// For both ends of each link, the doorway nearest to that room, facing away from it.
    pub doorways: Vec<[Connector; 2]>,
    /// The marks of the pieces, each with its room.
    pub spots: Vec<(usize, Spot)>,
}

pub struct Digger<'a> {
    pub layout: &'a GraphLayout,
    pub network: &'a Network,
    /// Of each link.
    pub is_secret: &'a [bool],
    pub templates: &'a [Template<'a>],
    pub plan: &'a FloorPlan,
}

impl Digger<'_> {
    /// Digs the rooms in `order`, each with its links to the rooms before it.
    pub fn dig(&self, size: Size, order: &[usize], rng: &mut Stream, job: &mut Job) -> Dug {
        let &GraphLayout { border, min_wall_thickness, .. } = self.layout;
        let frame = Frame { size, border, min_wall_thickness };
        let doorways = (0..self.network.ends.len()).map(|link| self.doorways(link)).collect();
        let cells = vec![Cell::default(); order.len()];
        let mut dug = Dug { carving: Carving::new(frame), cells, doorways, spots: Vec::new() };
        dug.carving.is_connected = true;
        let corridors = dug.carving.add_zone(Zone::of(AreaKind::Corridor));
        let mut is_dug = vec![false; order.len()];
        for &room in order {
            let fills = match self.templates[room] {
                Template::Generated(_) => self.generated_floor(room, &mut dug, rng),
                Template::Piece(stamp) => self.piece_floor(room, stamp, &mut dug),
            };
            apply("Room", &fills, &mut dug.carving, job);
            is_dug[room] = true;
            for &link in &self.network.links_of[room] {
                if is_dug[self.network.across(link, room)] {
                    let fills = self.corridor_floor(link, dug.doorways[link], corridors);
                    apply("Corridor", &fills, &mut dug.carving, job);
                }
            }
        }
        dug.spots.retain(|(_, spot)| dug.carving.is_open(spot.cell));
        dug
    }

    /// The room at one end of a link, and the link's door there.
    fn end(&self, link: usize, end: usize) -> (&PlacedRoom, Door) {
        (&self.plan.rooms[self.network.ends[link][end]], self.plan.corridors[link].doors[end])
    }

    /// The index of the piece's connector at one end of a link, and its cells on the map.
    fn connector(&self, link: usize, end: usize) -> Option<(usize, Connector)> {
        let Template::Piece(stamp) = self.templates[self.network.ends[link][end]] else {
            return None;
        };
        let (room, door) = self.end(link, end);
        let index = stamp.usable[room.slots.iter().position(|&slot| slot == door)?];
        Some((index, stamp.placement_of(room)?.connector_on_map(stamp.shape.connectors[index])))
    }

    fn doorways(&self, link: usize) -> [Connector; 2] {
        let mut doorways = [0, 1].map(|end| {
            let (room, door) = self.end(link, end);
            let own = self.connector(link, end).map(|(_, connector)| connector);
            own.unwrap_or(room.doorway(door, self.layout.corridor_width))
        });
        // A corridor two cells long gets one door, not two back to back.
        if !self.is_secret[link] && doorways[0].rect.grown(1).intersects(doorways[1].rect) {
            let kept = usize::from(self.connector(link, 0).is_none());
            doorways[1 - kept].rect = doorways[kept].rect;
        }
        doorways
    }

    fn corridor_floor(&self, link: usize, doorways: [Connector; 2], zone: ZoneId) -> Vec<Fill> {
        let throats = (0..2).filter_map(|end| {
            Some(throat(self.connector(link, end)?.1, self.end(link, end).0.rect))
        });
        let floor = self.plan.corridors[link].legs.iter().copied().chain(throats);
        let doors = doorways.iter().filter(|_| self.layout.doors);
        (floor.map(|rect| (rect, CellKind::Corridor, zone)))
            .chain(doors.map(|doorway| (doorway.rect, CellKind::Door, zone)))
            .collect()
    }

    fn generated_floor(&self, room: usize, dug: &mut Dug, rng: &mut Stream) -> Vec<Fill> {
        let placed = &self.plan.rooms[room];
        dug.cells[room] = placed.rect.center();
        let mut fills = vec![(placed.rect, CellKind::Room, ZoneId::ROOMS)];
        let chance = self.layout.shaped_room_chance;
        // A great hall would look empty as a plain rectangle.
        if rng.chance(chance) || (chance > 0.0 && placed.rect.size().area() >= GREAT_HALL) {
            let doorway = |&link: &usize| {
                let (_, door) = self.end(link, self.network.end_at(link, room));
                placed.doorway(door, self.layout.corridor_width).rect
            };
            let doors: Vec<_> = self.network.links_of[room].iter().map(doorway).collect();
            let rock = forms::rock_in(placed.rect, &doors, self.layout.min_wall_thickness, rng);
            fills.extend(rock.into_iter().map(|rect| (rect, CellKind::Solid, ZoneId::ROCK)));
        }
        fills
    }

    /// Also adds the piece to the map's list, and its marks to `dug`.
    fn piece_floor(&self, room: usize, stamp: &Stamp, dug: &mut Dug) -> Vec<Fill> {
        let placement = stamp.placement_of(&self.plan.rooms[room]).expect("the room is a piece");
        let closed =
            |&own| PlacedConnector { connector: placement.connector_on_map(own), is_open: false };
        let mut connectors: Vec<_> = stamp.shape.connectors.iter().map(closed).collect();
        for &link in &self.network.links_of[room] {
            if let Some((index, _)) = self.connector(link, self.network.end_at(link, room)) {
                connectors[index].is_open = true;
            }
        }
        let (kind, pieces) = (AreaKind::Room, &mut dug.carving.plan.pieces);
        let origin = Origin::Piece(pieces.len() as u32);
        pieces.push(PlacedPiece {
            id: stamp.id.clone(),
            is_authored: true,
            kind,
            placement,
            connectors,
        });
        let zone = dug.carving.add_zone(Zone { kind, origin });
        let on_map = |&spot: &Spot| (room, Spot { cell: placement.cell_on_map(spot.cell), ..spot });
        dug.spots.extend(stamp.shape.spots.iter().map(on_map));

        let mut fills = Vec::new();
        for kind in [CellKind::Room, CellKind::Corridor, CellKind::Door] {
            let rects = stamp.shape.rects_of_kind(kind).into_iter();
            fills.extend(rects.map(|rect| (placement.rect_on_map(rect), kind, zone)));
        }
        dug.cells[room] = fills[0].0.top_left();
        fills
    }
}

fn apply(label: &'static str, fills: &[Fill], carving: &mut Carving, job: &mut Job) {
    fills.iter().for_each(|&(rect, kind, zone)| carving.set(rect, kind, zone));
    job.record(label, || {
        Change::Cells(fills.iter().map(|&(rect, kind, _)| (rect, kind)).collect())
    });
}

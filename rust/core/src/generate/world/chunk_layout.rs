//! The layout of one chunk: another layout's carving, joined to the chunk's openings.

use std::sync::Arc;

use super::fitting::FittedLayout;
use crate::base::pausing::Pausable;
use crate::base::random::{Noise, Stage};
use crate::generate::carving::{Carving, Zone, ZoneId};
use crate::generate::job::Job;
use crate::generate::layout::{Layout, RoomRules};
use crate::generate::piece::Piece;
use crate::generate::role::Role;
use crate::generate::seams::{LatticeSeam, Opening, Site, Tunneler, authored_floor};
use crate::generate::terrain;
use crate::map::{AreaKind, ChunkPlan, Exits, Origin, Slot, SlotId};
use crate::{Cell, CellKind, Error, Rect, Result, Size};

#[derive(Debug)]
pub struct ChunkLayout {
    pub fitted: Arc<FittedLayout>,
    pub site: Site,
    /// Every cell that meets a neighbour's floor, in reading order.
    pub openings: Vec<Cell>,
    /// The terrain, if it is the same for every drawing.
    pub carving: Option<Carving>,
}

impl Layout for ChunkLayout {
    fn name(&self) -> &'static str {
        self.fitted.layout.name()
    }

    fn carve_for_roles<'a>(
        &'a self,
        roles: &'a [Role],
        job: &'a mut Job,
    ) -> Pausable<'a, Result<Carving>> {
        Box::pin(self.carve_terrain(roles, job))
    }

    fn room_rules(&self, roles: &[Role]) -> Result<RoomRules> {
        Ok(RoomRules { frame: Some(self.fitted.frame()), ..self.fitted.layout.room_rules(roles)? })
    }

    fn pieces(&self) -> &[Piece] {
        self.fitted.layout.pieces()
    }

    fn has_script(&self) -> bool {
        self.fitted.layout.has_script()
    }
}

impl ChunkLayout {
    async fn carve_terrain(&self, roles: &[Role], job: &mut Job<'_>) -> Result<Carving> {
        let mut carving = self.framed(self.carve_inside(roles, job).await?);
        job.checkpoint(1.0).await?;
        let tunneler = self.tunneler(&mut carving, job);
        // Rooms come first, so that they do not take the way to another opening for an obstacle.
        let mut openings = self.site.openings.clone();
        openings.sort_by_key(|opening| opening.room_depth == 0);
        for opening in openings {
            self.open(
                Opening { rect: opening.rect.moved(self.margin()), ..opening },
                &tunneler,
                &mut carving,
            );
        }
        if !tunneler.join_all(&mut carving) || !keeps_pieces(&mut carving, job)? {
            return Err(Error::SeedRefused(
                "its pieces leave no connector free for a way to the next chunk. Lower \
                 alcove_chance, raise procedural_share, or add a piece with more connectors."
                    .into(),
            ));
        }
        carving.is_connected = true;
        carving.plan.chunk = Some(self.plan());
        Ok(carving)
    }

    /// Where the chunk's cell (0, 0) lies in the carving.
    fn margin(&self) -> Cell {
        self.fitted.frame().inner().top_left()
    }

    async fn carve_inside(&self, roles: &[Role], job: &mut Job<'_>) -> Result<Carving> {
        let layout = &self.fitted.layout;
        if let Some(own) =
            self.carving.clone().map(Ok).or_else(|| layout.carve_chunk(&self.site, job))
        {
            return own;
        }
        // Its own parts are joined as on any map. Doors wait for the tunnels.
        let mut carving = layout.carve_for_roles(roles, job).await?;
        complete_without_doors(&mut carving, job)?;
        Ok(carving)
    }

    /// Moves the layout's own carving into the chunk's frame.
    fn framed(&self, mut carving: Carving) -> Carving {
        let (frame, offset) = (self.fitted.frame(), self.site.corner + self.margin());
        let rect = Rect::at(offset * -1, frame.size);
        carving.frame = frame;
        carving.cells = carving.cells.window(rect, CellKind::Solid);
        carving.zone_ids = carving.zone_ids.window(rect, ZoneId::ROCK.0);
        carving.surfaces = carving.surfaces.window(rect);
        carving.plan.move_by(offset);
        let marks = &mut carving.marks;
        marks.room_cells().for_each(|cell| *cell = *cell + offset);
        marks.spots.iter_mut().for_each(|spot| spot.cell = spot.cell + offset);
        let doorways = marks.locks.iter_mut().flat_map(|lock| &mut lock.doorways);
        doorways.chain(&mut marks.secret_doors).for_each(|it| it.rect = it.rect.moved(offset));
        carving
    }

    fn tunneler(&self, carving: &mut Carving, job: &Job) -> Tunneler {
        let (style, size) = (self.fitted.style, self.site.size);
        let lanes = |lattice: LatticeSeam| {
            let brush = Size::square(style.corridor_width);
            let middle =
                |index| lattice.middle(size, Cell::new(index, index), brush).moved(self.margin());
            let Size { width, height } = lattice.count(size);
            [
                (0..width).map(|it| middle(it).x).collect(),
                (0..height).map(|it| middle(it).y).collect(),
            ]
        };
        let inside = self.site.bounds().grown(-style.min_wall_thickness);
        let own = style.lattice().map_or(inside, |it| it.extent(size));
        // An opening that suits another layout may lie nearer to a corner than any of this one's.
        let space = self.site.openings.iter().fold(own, |space, &Opening { side, rect, .. }| {
            space.union(match side.is_horizontal() {
                true => Rect { x: own.x, width: 1, ..rect },
                false => Rect { y: own.y, height: 1, ..rect },
            })
        });
        Tunneler {
            space: space.moved(self.margin()),
            style: self.fitted.dig_style,
            lanes: style.lattice().map(lanes),
            noise: Noise::new(job.stream(Stage::Tunnels).bits() as i64, 0),
            zone: carving.add_zone(Zone::of(AreaKind::Corridor)),
        }
    }

    /// Digs `opening`, which is given in the cells of the carving, up to where tunnels may run.
    fn open(&self, opening: Opening, tunneler: &Tunneler, carving: &mut Carving) {
        let thickness = self.fitted.style.min_wall_thickness;
        if opening.room_depth > 0 {
            let open = carving.open_cells();
            let is_free = |&depth: &i32| !open.any_in(opening.to_depth(depth).grown(thickness));
            let depth = (thickness..=opening.room_depth).rev().find(is_free).unwrap_or(thickness);
            let zone = carving.add_zone(Zone::of(AreaKind::Room));
            return carving.set(opening.to_depth(depth), CellKind::Room, zone);
        }
        if let Some(lattice) = self.fitted.style.lattice() {
            self.add_slot(lattice, opening, carving);
        }
        let to_space = tunneler.space.edge(opening.side).top_left() - opening.rect.top_left();
        let depth = if opening.side.is_horizontal() { to_space.x.abs() } else { to_space.y.abs() };
        tunneler.dig(carving, opening.to_depth(depth.max(1)));
    }

    /// Gives the slot behind `opening` a room, if it has none.
    fn add_slot(&self, lattice: LatticeSeam, opening: Opening, carving: &mut Carving) {
        let (Some(room), size) = (lattice.room_size, self.site.size) else { return };
        let position = lattice.node_near(size, opening.rect.center() - self.margin());
        let slots = &mut carving.plan.slots;
        if slots.iter().all(|slot| slot.position != position) {
            let origin = Origin::Slot(SlotId(slots.len() as u32));
            let corner = lattice.node(size, position).grown(lattice.wall / 2).top_left();
            let rect = Rect::at(corner + self.margin(), lattice.pitch());
            slots.push(Slot { position, rect, exits: Exits::NONE });
            let zone = carving.add_zone(Zone { kind: AreaKind::Room, origin });
            carving.set(
                lattice.middle(size, position, room).moved(self.margin()),
                CellKind::Room,
                zone,
            );
            // The survey then finds the exits.
            carving.is_reshaped = true;
        }
    }

    fn plan(&self) -> ChunkPlan {
        let rooms = self.site.openings.iter().filter(|opening| opening.room_depth > 0);
        let shared_rooms = match self.fitted.style.is_field() {
            true => self.openings.clone(),
            false => rooms.map(|opening| opening.rect.top_left()).collect(),
        };
        let moved = |cells: Vec<Cell>| cells.into_iter().map(|cell| cell + self.margin()).collect();
        ChunkPlan {
            place: self.site.place,
            openings: moved(self.openings.clone()),
            cells: self.fitted.frame().inner(),
            shared_rooms: moved(shared_rooms),
            anchor: None,
        }
    }
}

fn complete_without_doors(carving: &mut Carving, job: &mut Job) -> Result<()> {
    let hangs_doors = std::mem::take(&mut carving.hangs_doors);
    terrain::complete(carving, job)?;
    carving.hangs_doors = hangs_doors;
    Ok(())
}

/// Removes the thin walls that tunnels have left. False if that opens a wall of an authored piece.
fn keeps_pieces(carving: &mut Carving, job: &mut Job) -> Result<bool> {
    if !carving.plan.pieces.iter().any(|piece| piece.is_authored) {
        return Ok(true);
    }
    let walls = authored_floor(carving, |_| true).grown().without(&carving.open_cells());
    complete_without_doors(carving, job)?;
    Ok(walls.and(&carving.open_cells()).extent().is_none())
}

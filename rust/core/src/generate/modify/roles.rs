//! Runs each role's modifiers in its rooms, and fills in the pieces that roles stamped.
//!
//! A room keeps its ways in and stays in one part, so it keeps its role. But the way across it can get
//! longer, which may move the main path. Then the modifiers run again, with other random numbers.

use super::settings::Settings;
use super::step::{Shortfall, Step};
use super::window::Window;
use crate::base::grid::BitGrid;
use crate::base::random::{Stage, Stream};
use crate::generate::carving::{Carving, Marks, ZoneId};
use crate::generate::edit::piece_cells;
use crate::generate::frame::Frame;
use crate::generate::job::{Change, Job};
use crate::generate::layout::Terrain;
use crate::generate::populate::Contents;
use crate::generate::resurvey::{misfits, survey_again};
use crate::generate::role::{Location, Role};
use crate::generate::secret_doors;
use crate::map::{AreaId, Origin};
use crate::{Cell, CellKind, Map, Rect, Result};

/// The cells that all tries may survey together, and the most tries.
const TRY_CELLS: usize = 1 << 20;
const FEWEST_TRIES: usize = 2;
const MOST_TRIES: usize = 12;

const CAUSE: &str = "the modifiers and substitutions of roles";

/// One try.
struct Outcome {
    map: Map,
    marks: Marks,
    /// The new id of each old area.
    areas: Vec<AreaId>,
    warnings: Vec<String>,
    lacks_vault: bool,
    steps: Vec<(&'static str, Change)>,
}

impl Settings {
    /// `map` has its roles, its start and its exit, and no other spawn.
    pub async fn modify_rooms(
        &self,
        roles: &[Role],
        (map, marks, mut contents): (Map, Marks, Contents),
        job: &mut Job<'_>,
    ) -> Result<(Map, Marks, Contents)> {
        let has_work = |&(room, role): &(AreaId, usize)| {
            !self.role_steps[role].is_empty()
                || self.unfilled_piece(&map, room, &roles[role]).is_some()
        };
        if marks.spawns.is_some() || !map.roles.rooms.iter().any(has_work) {
            return Ok((map, marks, contents));
        }
        job.end_stage().await;
        let tries = (TRY_CELLS / map.size().area()).clamp(FEWEST_TRIES, MOST_TRIES);
        let mut best: Option<(Outcome, Vec<String>)> = None;
        for number in 0..tries as u32 {
            let outcome = self.try_once(roles, (&map, &marks, &contents), number, job).await?;
            let misfits = misfits(roles, [&map, &outcome.map], &outcome.areas, CAUSE);
            let is_good = misfits.is_empty() && !outcome.lacks_vault;
            best = best
                .into_iter()
                .chain([(outcome, misfits)])
                .min_by_key(|it| (it.0.lacks_vault, it.1.len()));
            if is_good {
                break;
            }
        }
        let (outcome, misfits) = best.expect("there is at least one try");
        outcome.steps.into_iter().for_each(|(label, change)| job.record(label, || change));
        job.warnings.extend(outcome.warnings.into_iter().chain(misfits));
        for (role, own) in roles.iter().zip(&mut contents.roles) {
            own.rooms.iter_mut().for_each(|(room, _)| *room = outcome.areas[room.index()]);
            if let (Location::BeforeExit, Some(&(room, _))) = (role.location, own.rooms.first()) {
                contents.guard_distance = Some(outcome.map.areas[room].distance);
            }
        }
        Ok((outcome.map, outcome.marks, contents))
    }

    /// The place in the plan of the piece that `role` stamped as `room`, if it has cells to fill in.
    fn unfilled_piece(&self, map: &Map, room: AreaId, role: &Role) -> Option<usize> {
        let place = own_piece(map, room, role).filter(|_| self.rules.terrain != Terrain::Final)?;
        self.has_cells_for(&map.plan.pieces[place].id).then_some(place)
    }

    async fn try_once(
        &self,
        roles: &[Role],
        (map, marks, contents): (&Map, &Marks, &Contents),
        number: u32,
        job: &mut Job<'_>,
    ) -> Result<Outcome> {
        let &Self { border, min_wall_thickness, .. } = self;
        let frame = Frame { size: map.size(), border, min_wall_thickness };
        let mut carving = Carving::of_map(map, marks, frame);
        let has_storeys = map.stack().is_some();
        carving.surfaces.set_known(if has_storeys {
            self.types.for_stack()
        } else {
            self.types.clone()
        });
        let (mut steps, mut warnings, mut lacks_vault) = (Vec::new(), Vec::new(), false);
        let is_recording = job.is_recording();
        let mut record = |label, carving: &Carving| {
            steps.extend(is_recording.then(|| (label, carving.picture())));
        };
        let mark_zones = carving.mark_zones();

        let cell_rng = &mut job.branch(Stage::Substitutions, 1 + number);
        let rooms = &map.roles.rooms;
        let pieces =
            rooms.iter().filter_map(|&(room, it)| self.unfilled_piece(map, room, &roles[it]));
        if self.fill_in(&mut carving, pieces, cell_rng) {
            record("Piece cells", &carving);
        }
        let mut guarded = piece_cells(&carving);
        for kept in secret_doors::kept_cells(&carving).into_iter().chain(carving.stack_cells()) {
            guarded = guarded.or(&kept);
        }
        let of_roles = contents.roles.iter().flat_map(|it| &it.rooms).flat_map(|it| &it.1);
        for doorway in marks.locks.iter().flat_map(|lock| &lock.doorways).chain(of_roles) {
            guarded.fill(doorway.rect.grown(1), true);
        }

        for (index, (role, own_steps)) in roles.iter().zip(&self.role_steps).enumerate() {
            let own = rooms.iter().filter(|it| it.1 == index);
            let mut own: Vec<_> = own.map(|&(room, _)| (room, map.areas[room].rect)).collect();
            for step in own_steps {
                let branch = (index as u32) << 8 | step.place;
                let mut chances = job.branch(Stage::RoleModifierChances, branch);
                let mut seeds = job.branch(Stage::RoleModifiers, number << 16 | branch);
                for (room, rect) in &mut own {
                    let rng = Stream::new(seeds.bits() as i64, 0, Stage::RoleModifiers, 0);
                    if chances.chance(step.chance) {
                        job.checkpoint(1.0).await?;
                        let place = (*room, &mut *rect, own_piece(map, *room, role).is_some());
                        let shortfall =
                            self.run_in(step, place, &mut carving, &mut guarded, rng, job)?;
                        warnings.extend(shortfall.warnings);
                        lacks_vault |= shortfall.lacks_vault;
                    }
                }
                record(step.label(), &carving);
            }
        }
        warnings.dedup();
        carving.move_marks_into(&mark_zones);
        let ends = walkable_ends(map, &carving);
        let (map, marks, areas) = survey_again(map, carving, ends)?;
        Ok(Outcome { map, marks, areas, warnings, lacks_vault, steps })
    }

    /// Runs `step` in one room, and brings its rectangle up to date.
    fn run_in(
        &self,
        step: &Step,
        (room, rect, is_own_piece): (AreaId, &mut Rect, bool),
        carving: &mut Carving,
        guarded: &mut BitGrid,
        rng: Stream,
        job: &mut Job,
    ) -> Result<Shortfall> {
        let zone = ZoneId::of_area(room);
        let mut window =
            Window::new(carving, (*rect, zone), is_own_piece, guarded, self.rules.style);
        let mut cell_rng = rng.clone();
        let shortfall = step.run(&mut window.carving, &window.limits, rng, job)?;
        let before = carving.plan.pieces.len();
        *rect = window.write_back(carving);
        let after = carving.plan.pieces.len();
        for piece in &carving.plan.pieces[before..] {
            guarded.fill(piece.placement.rect.grown(1), true);
        }
        self.fill_in(carving, before..after, &mut cell_rng);
        Ok(shortfall)
    }
}

/// The place in the plan of the piece of `role` that `room` is.
fn own_piece(map: &Map, room: AreaId, role: &Role) -> Option<usize> {
    let Origin::Piece(place) = map.areas[room].origin else { return None };
    let placed = &map.plan.pieces[place as usize];
    let is_own = (0..role.pieces.len()).any(|index| role.piece_id(index) == placed.id);
    (placed.is_authored && is_own).then_some(place as usize)
}

/// The start and the exit of `map`. One that has lost its floor moves to the nearest floor of its room,
/// and keeps off the spots where it can.
fn walkable_ends(map: &Map, carving: &Carving) -> [Cell; 2] {
    let mut ends = [map.start(), map.exit()];
    for index in 0..2 {
        let (end, other) = (ends[index], ends[1 - index]);
        if !matches!(carving.cells[end], CellKind::Room | CellKind::Corridor) {
            let zone = ZoneId::of_area(map.areas.id_of_walkable(end));
            let cells = carving
                .zone_ids
                .cells_where(|id| id == zone.0)
                .filter(|&it| it != other && !map.is_landing(it));
            let is_spot = |cell| carving.marks.spots.iter().any(|spot| spot.cell == cell);
            let is_door = |cell| carving.cells[cell] == CellKind::Door;
            let best = cells.min_by_key(|&it| (is_door(it), is_spot(it), it.distance_squared(end)));
            let anywhere = || carving.open_cells().cells().find(|&it| it != other);
            ends[index] = best.or_else(anywhere).unwrap_or(end);
        }
    }
    ends
}

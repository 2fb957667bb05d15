//! Levels from a room graph: exactly the rooms and the links that a designer wrote.
//!
//! ```text
//! text ─► design ─► floor plan ─► cells ─► marks
//!         checked   by search,    dug      names, roles,
//!                   else in rows           locks and keys
//! ```

mod design;
pub mod diagram;
mod dig;
mod flow;
mod forms;
mod marks;
mod place;
mod room_roles;
mod rooms;
mod rows;
mod settings;
mod text;
mod topology;

use self::design::Design;
use self::dig::Digger;
use self::rooms::corridor::FloorPlan;
use self::rooms::template::Template;
pub use self::settings::{GraphLayout, MAX_CORRIDOR_LENGTH, MAX_CORRIDOR_WIDTH, MAX_ROOM_SIDE};
pub use self::text::{Key, Link, LinkKind, MAX_ROOMS, Position, Room, RoomGraph, edit};
use super::interface::Layout;
use super::room_rules::RoomRules;
use crate::base::geometry::MAX_SIDE;
use crate::base::random::{Stage, Stream};
use crate::generate::carving::Carving;
use crate::generate::job::Job;
use crate::generate::piece::Piece;
use crate::generate::role::Role;
use crate::{Cell, Result, Size, refuse};

/// The branches of [`Stage::Layout`].
const PIECES: u32 = 0;
const PLACES: u32 = 1;
const FORMS: u32 = 2;

/// The plans in rows to choose from.
const ROW_PLANS: usize = 8;

impl GraphLayout {
    /// Gives the error that every seed would get with these roles, without placing a room.
    pub fn check(&self, roles: &[Role]) -> Result<()> {
        Design::new(self, roles).map(drop).map_err(|error| error.within(self.name()))
    }

    fn map_size(&self, plan: &FloorPlan) -> Size {
        plan.bounds().grown(self.margin()).size()
    }

    fn plan(&self, design: &Design, templates: &[Template], job: &mut Job) -> Result<FloorPlan> {
        let (network, spacing) = (&design.flow.network, design.spacing);
        let rng = &mut job.branch(Stage::Layout, PLACES);
        let is_possible = |plan: &FloorPlan| self.map_size(plan).fits_in(Size::square(MAX_SIDE));
        let searched = place::best_plan(network, templates, spacing, rng, job)?;
        if let Some(plan) = searched.filter(is_possible) {
            return Ok(plan);
        }
        let in_rows = |templates: &[Template], rng: &mut Stream| {
            let plans = (0..ROW_PLANS).map(|_| rows::plan(network, templates, spacing, rng));
            let length = |plan: &FloorPlan| plan.corridors.iter().map(|it| it.length).sum::<i32>();
            plans.filter(is_possible).min_by_key(length)
        };
        // The very last try takes nothing from the seed.
        let smallest: Vec<_> = templates.iter().map(|template| template.smallest()).collect();
        let fixed = &mut Stream::new(0, 0, Stage::Layout, PLACES);
        let Some(plan) = in_rows(templates, rng).or_else(|| in_rows(&smallest, fixed)) else {
            refuse!(
                "the {} rooms of text need a map with a side of more than {MAX_SIDE} cells. \
                 Use fewer or smaller rooms, or shorter corridors.",
                templates.len()
            );
        };
        Ok(plan)
    }
}

impl Layout for GraphLayout {
    fn name(&self) -> &'static str {
        "DungeonGraphLayout"
    }

    fn room_rules(&self, roles: &[Role]) -> Result<RoomRules> {
        Design::new(self, roles)?;
        Ok(RoomRules { pieces: self.pieces.clone(), ..RoomRules::default() })
    }

    fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    fn border_and_wall_thickness(&self) -> [i32; 2] {
        [self.border, self.min_wall_thickness]
    }

    fn carve(&self, job: &mut Job) -> Result<Carving> {
        self.carve_for_roles(&[], job)
    }

    fn carve_for_roles(&self, roles: &[Role], job: &mut Job) -> Result<Carving> {
        let design = Design::new(self, roles)?;
        let templates = &design.templates(&mut job.branch(Stage::Layout, PIECES), job);
        let mut plan = self.plan(&design, templates, job)?;
        plan.move_to(Cell::new(1, 1) * self.margin());
        let size = self.map_size(&plan);
        if !size.fits_in(self.max_size) {
            job.warn(format!(
                "the rooms did not fit max_size {}, so the map has the size {size}. \
                 Raise max_size, or lower min_room_size or corridor_length.",
                self.max_size
            ));
        }
        let digger = Digger { layout: self, network: &design.flow.network, templates, plan: &plan };
        let dug = digger.dig(size, &design.flow.order, &mut job.branch(Stage::Layout, FORMS), job);
        Ok(marks::mark(&design, dug))
    }
}

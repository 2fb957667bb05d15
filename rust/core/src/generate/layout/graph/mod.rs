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
mod secrets;
mod settings;
mod text;
mod topology;

use std::sync::Arc;

use self::design::Design;
use self::dig::Digger;
use self::place::Progress;
use self::rooms::corridor::FloorPlan;
use self::rooms::spacing::Spacing;
use self::rooms::template::Template;
pub use self::settings::{GraphLayout, MAX_CORRIDOR_LENGTH, MAX_CORRIDOR_WIDTH, MAX_ROOM_SIDE};
pub use self::text::{Key, Link, LinkKind, MAX_ROOMS, Position, Room, RoomGraph, edit};
use self::topology::network::Network;
use super::interface::{Layout, refuse_size};
use super::room_rules::RoomRules;
use crate::base::geometry::MAX_SIDE;
use crate::base::pausing::Pausable;
use crate::base::random::{Stage, Stream};
use crate::generate::carving::Carving;
use crate::generate::job::Job;
use crate::generate::piece::Piece;
use crate::generate::role::Role;
use crate::{Cell, Result, Size, Span, refuse};

/// The branches of [`Stage::Layout`].
const PIECES: u32 = 0;
const PLACES: u32 = 1;
const FORMS: u32 = 2;

/// The plans in rows to choose from.
const ROW_PLANS: usize = 8;

impl GraphLayout {
    async fn carve_terrain(&self, roles: &[Role], job: &mut Job<'_>) -> Result<Carving> {
        let design = Design::new(self, roles)?;
        let templates = &design.templates(&mut job.branch(Stage::Layout, PIECES), job);
        let mut plan = self.plan(&design, templates, job).await?;
        plan.move_to(Cell::new(1, 1) * self.margin());
        let size = self.map_size(&plan);
        if !size.fits_in(self.max_size) {
            job.warn(format!(
                "the rooms did not fit max_size {}, so the map has the size {size}. \
                 Raise max_size, or lower min_room_size or corridor_length.",
                self.max_size
            ));
        }
        let (network, is_secret) = (&design.flow.network, &design.flow.secrets.is_secret);
        let digger = Digger { layout: self, network, is_secret, templates, plan: &plan };
        let dug = digger.dig(size, &design.flow.order, &mut job.branch(Stage::Layout, FORMS), job);
        Ok(marks::mark(&design, dug))
    }

    /// Gives the error that every seed would get with these roles, without placing a room.
    pub fn check(&self, roles: &[Role]) -> Result<()> {
        Design::new(self, roles).map(drop).map_err(|error| error.within(self.name()))
    }

    fn map_size(&self, plan: &FloorPlan) -> Size {
        plan.bounds().grown(self.margin()).size()
    }

    async fn plan(
        &self,
        design: &Design<'_>,
        templates: &[Template<'_>],
        job: &mut Job<'_>,
    ) -> Result<FloorPlan> {
        let (network, spacing) = (&design.flow.network, design.spacing);
        let rng = &mut job.branch(Stage::Layout, PLACES);
        let progress = Progress { job, range: 0.0..0.8 };
        if let Some(plan) = self.try_plan(network, templates, spacing, rng, progress).await? {
            return Ok(plan);
        }
        // The last try takes no size or place from the seed, so if it works, every seed does.
        let smallest: Vec<_> = templates.iter().map(|template| template.smallest()).collect();
        let tight = Spacing { length: Span::new(spacing.gap, spacing.gap), ..spacing };
        let fixed = &mut Stream::new(0, 0, Stage::Layout, PLACES);
        let progress = Progress { job, range: 0.8..0.9 };
        let Some(plan) = self.try_plan(network, &smallest, tight, fixed, progress).await? else {
            refuse!(
                "the {} rooms and {} links of text need a map with a side of more than \
                 {MAX_SIDE} cells. Use fewer rooms or links, or lower min_room_size.",
                templates.len(),
                network.ends.len()
            );
        };
        Ok(plan)
    }

    /// The plan of the search, unless it is poor and one in rows is better. `None` if no plan fits
    /// the largest map.
    async fn try_plan(
        &self,
        network: &Network,
        templates: &[Template<'_>],
        spacing: Spacing,
        rng: &mut Stream,
        mut progress: Progress<'_, '_>,
    ) -> Result<Option<FloorPlan>> {
        let is_possible = |plan: &FloorPlan| self.map_size(plan).fits_in(Size::square(MAX_SIDE));
        let searched = place::best_plan(network, templates, spacing, rng, &mut progress).await?;
        let searched = searched.filter(is_possible);
        let is_good = |plan: &FloorPlan| !place::has_long_corridor(plan, spacing);
        if searched.as_ref().is_some_and(is_good) || network.ends.is_empty() {
            return Ok(searched);
        }
        let mut plans = Vec::from_iter(searched);
        for _ in 0..ROW_PLANS {
            progress.checkpoint(1.0).await?;
            plans.extend(Some(rows::plan(network, templates, spacing, rng)).filter(is_possible));
        }
        let rating =
            |plan: &FloorPlan| (!self.map_size(plan).fits_in(self.max_size), plan.stretch());
        Ok(plans.into_iter().min_by_key(rating))
    }
}

impl Layout for GraphLayout {
    fn name(&self) -> &'static str {
        "DungeonGraphLayout"
    }

    fn resized(&self, size: Size) -> Result<Arc<dyn Layout>> {
        refuse_size(self.name(), size, "its map is as large as its rooms need")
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

    fn carve_for_roles<'a>(
        &'a self,
        roles: &'a [Role],
        job: &'a mut Job,
    ) -> Pausable<'a, Result<Carving>> {
        Box::pin(self.carve_terrain(roles, job))
    }
}

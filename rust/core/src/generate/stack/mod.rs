//! Stacks other layouts into one level.
//!
//! Each storey is carved and completed by itself. Then the stairs are placed, where two storeys suit
//! them best, and after them the open halls. The storeys end up on one sheet, which the later stages
//! treat as one map: see [`Stack`].

mod carving;
mod digging;
mod fit;
mod halls;
mod settings;
mod sheet;
mod stairs;
mod storey;

use std::sync::Arc;

pub use self::settings::{StackLayout, StackSettings};
use super::carving::Carving;
use super::job::Job;
use super::layout::{Layout, RoomRules, Stacking, StoreyCarver};
use super::piece::Piece;
use super::role::{Location, Role};
use crate::base::pausing::Pausable;
use crate::base::random::Stage;
use crate::map::Stack;
use crate::{Result, Size, refuse};

impl Layout for StackLayout {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn resized(&self, size: Size) -> Result<Arc<dyn Layout>> {
        refuse!(
            "a {} cannot be given the size {size}, because it has several storeys. \
             Use one of its layouts instead.",
            Self::NAME
        )
    }

    fn has_script(&self) -> bool {
        self.layouts.iter().any(|layout| layout.has_script())
    }

    fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    fn room_rules(&self, _: &[Role]) -> Result<RoomRules> {
        self.rules()
    }

    fn as_stack(&self) -> Option<&dyn Stacking> {
        Some(self)
    }

    fn carve_for_roles<'a>(
        &'a self,
        roles: &'a [Role],
        job: &'a mut Job,
    ) -> Pausable<'a, Result<Carving>> {
        self.carve_storeys(roles, &(), job)
    }
}

impl Stacking for StackLayout {
    fn stair_length(&self) -> Option<i32> {
        (self.settings.storey_count > 1).then_some(self.settings.stair_length)
    }

    fn carve_storeys<'a>(
        &'a self,
        roles: &'a [Role],
        carver: &'a dyn StoreyCarver,
        job: &'a mut Job,
    ) -> Pausable<'a, Result<Carving>> {
        Box::pin(self.carve_sheet(roles, carver, job))
    }
}

impl StackLayout {
    async fn carve_sheet(
        &self,
        roles: &[Role],
        carver: &dyn StoreyCarver,
        job: &mut Job<'_>,
    ) -> Result<Carving> {
        let StackSettings { size, goes_up, open_hall_chance, .. } = self.settings;
        let mut storeys = self.carve_all(carver, job).await?;
        if storeys.len() == 1 {
            return Ok(storeys.remove(0).carving);
        }
        let (storey_count, rows) = (storeys.len(), size.height);
        let mut stack = Stack { storey_count, rows, goes_up, ..Stack::default() };
        stack.stairs = stairs::place(&mut storeys, &self.settings, job).await?;
        job.record("Stairs", || sheet::picture(&storeys, None, storey_count));
        // A boss needs more floor than the rim of an opening.
        let has_finale =
            roles.iter().any(|it| matches!(it.location, Location::BeforeExit | Location::Exit));
        let chance =
            |storey| if has_finale && storey + 1 == storey_count { 0.0 } else { open_hall_chance };
        if open_hall_chance > 0.0 {
            stack.open_halls =
                halls::place(&mut storeys, &stack, chance, &mut job.stream(Stage::OpenHalls));
        }
        if !stack.open_halls.is_empty() {
            job.record("Open halls", || sheet::picture(&storeys, None, storey_count));
        }
        job.checkpoint(1.0).await?;
        Ok(sheet::join(storeys, stack))
    }
}

//! A layout followed by the level's modifiers.

use std::sync::Mutex;

use super::settings::Settings;
use super::step::{Step, Work};
use crate::base::pausing::Pausable;
use crate::base::random::{Stage, Stream};
use crate::generate::carving::{Carving, DigStyle};
use crate::generate::edit::Limits;
use crate::generate::job::Job;
use crate::generate::layout::{Layout, RoomRules, StoreyCarver, Terrain};
use crate::generate::piece::Piece;
use crate::generate::role::Role;
use crate::generate::terrain;
use crate::map::SpawnKind;
use crate::{Error, Result, refuse};

/// How often a layout is drawn for one that has a place for every required vault.
const MOST_DRAWINGS: u32 = 8;

#[derive(Debug)]
pub struct ModifiedLayout<'a> {
    layout: &'a dyn Layout,
    settings: &'a Settings,
    /// The steps that their chance lets run. A layout that is drawn again keeps them.
    steps: Vec<&'a Step>,
    /// That of the layout, which may be one of several in a stack.
    style: DigStyle,
    failure: Mutex<Option<Error>>,
}

impl<'a> ModifiedLayout<'a> {
    pub fn new(layout: &'a dyn Layout, settings: &'a Settings, seed: i64, depth: i64) -> Self {
        let runs = |step: &&Step| {
            Stream::new(seed, depth, Stage::ModifierChances, step.place).chance(step.chance)
        };
        let steps = settings.steps.iter().filter(runs).collect();
        Self { layout, settings, steps, style: settings.rules.style, failure: Mutex::default() }
    }

    /// The error of a modifier, if that is what ended the generation with `error`.
    ///
    /// Roles pass over a drawing that fails, and a layout's errors get its name. Neither suits the
    /// error of a modifier, which therefore travels as a cancellation.
    pub fn cause_of(&self, error: Error) -> Error {
        self.failure.lock().ok().and_then(|mut failure| failure.take()).unwrap_or(error)
    }

    fn stop(&self, error: Error) -> Error {
        self.failure.lock().into_iter().for_each(|mut failure| *failure = Some(error.clone()));
        Error::Cancelled
    }

    /// The modifiers run on each storey, with its own chances and before it has stairs.
    async fn modify_storey(&self, layout: &dyn Layout, job: &mut Job<'_>) -> Result<Carving> {
        let style = layout.room_rules(&[])?.style;
        let own = ModifiedLayout::new(layout, self.settings, job.seed, job.depth);
        let own = ModifiedLayout { style, ..own };
        own.carve_for_roles(&[], job).await.map_err(|error| match error {
            Error::Cancelled => self.stop(own.cause_of(error)),
            error => error,
        })
    }

    /// Also tells whether a required vault is missing.
    async fn draw(&self, roles: &[Role], job: &mut Job<'_>) -> Result<(Carving, bool)> {
        let settings = self.settings;
        let mut carving = self.layout.carve_for_roles(roles, job).await?;
        carving.surfaces.set_known(settings.types.clone());
        let rng = &mut job.stream(Stage::Substitutions);
        let pieces = carving.plan.pieces.len();
        if settings.fill_in(&mut carving, 0..pieces, rng) {
            job.record("Piece cells", || carving.picture());
        }
        self.check_drawing(&carving).map_err(|error| self.stop(error))?;
        if self.steps.is_empty() {
            return Ok((carving, false));
        }
        job.end_stage().await;
        terrain::complete(&mut carving, job)?;
        (carving.hangs_doors, carving.is_connected) = (false, true);

        let (style, is_final) = (self.style, settings.rules.terrain == Terrain::Final);
        let has_drawn_lock = settings.rules.terrain == Terrain::Drawn
            && carving.marks.spots.iter().any(|spot| spot.kind == SpawnKind::Lock);
        let has_drawn_roles = !carving.marks.roles.is_empty();
        let has_secrets = !carving.marks.secret_doors.is_empty();
        let keeps_links =
            is_final || style.keeps_rooms || has_drawn_lock || has_drawn_roles || has_secrets;
        let limits = Limits { style, keeps_links, may_stamp: !is_final, room: None };
        let mut lacks_vault = false;
        for step in &self.steps {
            job.checkpoint(1.0).await?;
            let own = job.branch(Stage::Modifiers, step.place);
            let before = carving.plan.pieces.len();
            let shortfall = step.run(&mut carving, &limits, own, job);
            let shortfall = shortfall.map_err(|error| self.stop(error))?;
            let after = carving.plan.pieces.len();
            settings.fill_in(&mut carving, before..after, rng);
            // A designer who marks a vault's treasure expects it there.
            carving.marks.spots_come_first |= after > before && self.layout.pieces().is_empty();
            job.record(step.label(), || carving.picture());
            job.warnings.extend(shortfall.warnings);
            lacks_vault |= shortfall.lacks_vault;
        }
        Ok((carving, lacks_vault))
    }

    /// The checks that need the text of a drawn layout, which is the same for every seed.
    fn check_drawing(&self, carving: &Carving) -> Result<()> {
        let Settings { rules, steps, role_steps, .. } = self.settings;
        let steps = steps.iter().chain(role_steps.iter().flatten());
        for step in steps.filter(|_| rules.terrain == Terrain::Drawn) {
            if carving.marks.spawns.is_some() {
                refuse!(
                    "{}: the text of {} lists every spawn, so its cells cannot change. \
                     Remove its [spawns] section, or remove the modifiers.",
                    step.owner,
                    self.layout.name()
                );
            }
            for vault in step.vaults() {
                let owner = format!("{}: piece \"{}\"", step.owner, vault.piece.id);
                vault.check_fit(carving.frame).map_err(|error| error.within(owner))?;
            }
        }
        Ok(())
    }
}

impl StoreyCarver for ModifiedLayout<'_> {
    fn carve_storey<'a>(
        &'a self,
        layout: &'a dyn Layout,
        job: &'a mut Job,
    ) -> Pausable<'a, Result<Carving>> {
        Box::pin(self.modify_storey(layout, job))
    }
}

impl Layout for ModifiedLayout<'_> {
    fn name(&self) -> &'static str {
        self.layout.name()
    }

    fn carve_for_roles<'a>(
        &'a self,
        roles: &'a [Role],
        job: &'a mut Job,
    ) -> Pausable<'a, Result<Carving>> {
        Box::pin(self.carve_terrain(roles, job))
    }

    fn room_rules(&self, _: &[Role]) -> Result<RoomRules> {
        let (mut rules, steps) = (self.settings.rules.clone(), &self.settings.steps);
        rules.is_reshaped = !steps.is_empty();
        for vault in steps.iter().flat_map(Step::vaults) {
            rules.pieces.push(Piece { min_count: vault.count.min, ..vault.piece.clone() });
        }
        let adds_rooms =
            |step: &Step| matches!(step.work, Work::Script(_) | Work::Vaults(_) | Work::Blend(_));
        if steps.iter().any(adds_rooms) && !rules.style.keeps_rooms {
            rules.most_rooms = None;
            rules.largest_room = rules.frame.map(|frame| (frame.inner().size(), "size"));
        }
        Ok(rules)
    }
}

impl ModifiedLayout<'_> {
    async fn carve_terrain(&self, roles: &[Role], job: &mut Job<'_>) -> Result<Carving> {
        job.surface_types = self.settings.types.clone();
        if let Some(stack) = self.layout.as_stack() {
            return stack.carve_storeys(roles, self, job).await;
        }
        let has_required = |step: &&Step| step.vaults().iter().any(|vault| vault.count.min > 0);
        if !self.steps.iter().any(has_required) {
            return Ok(self.draw(roles, job).await?.0);
        }
        let (mut seed, mut seeds) = (job.seed, job.stream(Stage::VaultDrawings));
        let mut best = None;
        for _ in 0..MOST_DRAWINGS {
            let draw = async |job: &mut Job| {
                job.begin_stage(1.0)?;
                self.draw(roles, job).await
            };
            match job.attempt(seed, draw).await {
                (Ok((carving, false)), report) => {
                    best = Some((carving, report));
                    break;
                }
                (Ok((carving, true)), report) => best = best.or(Some((carving, report))),
                (Err(error), _) if best.is_none() || error == Error::Cancelled => {
                    return Err(error);
                }
                (Err(_), _) => {}
            }
            seed = seeds.bits() as i64;
        }
        let (carving, report) = best.expect("the first drawing is kept or fails");
        job.keep(report);
        Ok(carving)
    }
}

//! Gives each role its rooms, and chooses the start and the exit to suit.
//!
//! A level that cannot serve a required role is drawn again, then repaired. Only after that are the
//! role's settings relaxed, with a warning.

mod access;
mod checks;
mod ends;
mod fit;
mod hiding;
mod level;
mod matching;
mod needs;
mod outcome;
mod pieces;
mod repairs;
mod separators;

pub use self::checks::of_roles as check_settings;
use self::ends::Assignment;
use self::fit::Bans;
use self::level::Level;
use self::needs::Needs;
use super::carving::Marks;
use super::job::{Job, OneThread};
use super::layout::{Layout, Terrain};
use super::populate::{Contents, Population};
use super::role::Role;
use crate::base::pausing;
use crate::base::random::Stage;
use crate::{Error, Map, Result};

/// The cells that all drawings of one kind, plain or repaired, may have together.
const DRAWING_CELLS: usize = 1 << 17;
const MOST_DRAWINGS: usize = 24;
/// The cells that all repairs may survey together.
const REPAIR_CELLS: usize = 1 << 21;
const FEWEST_REPAIRS: usize = 12;
const MOST_REPAIRS: usize = 96;

/// Roles that have passed every check on the settings.
pub struct CheckedRoles<'a> {
    layout: &'a dyn Layout,
    roles: &'a [Role],
    needs: Needs<'a>,
}

impl<'a> CheckedRoles<'a> {
    pub fn new(
        layout: &'a dyn Layout,
        roles: &'a [Role],
        population: Option<&Population>,
        depth: i64,
    ) -> Result<Self> {
        checks::of_roles(roles, population)?;
        let rules = layout.room_rules(roles).map_err(|error| error.within(layout.name()))?;
        let needs = Needs::new(roles, rules, depth)?;
        checks::of_layout(&needs, layout.name())?;
        Ok(Self { layout, roles, needs })
    }

    /// Refuses roles that the rooms of a drawn layout cannot serve.
    pub fn check_drawn_rooms(&self) -> Result<()> {
        if self.needs.rules.terrain == Terrain::Drawn {
            pausing::finish(self.first_level(&mut Job::new(0, 1, &mut OneThread)))?;
        }
        Ok(())
    }

    /// The terrain with its start, its exit and its roles, and what the roles put into their rooms.
    pub async fn assign(&self, job: &mut Job<'_>) -> Result<(Map, Marks, Contents)> {
        let (needs, bans) = (&self.needs, &Bans::new());
        job.begin_stage(0.8)?;
        let level = self.first_level(job).await?;
        job.end_stage().await;
        if level.marks.spawns.is_some() {
            return Ok(outcome::write_listed(level, needs, job));
        }
        let first = Assignment::best(level, needs, bans, job)?;
        let mut best = self.with_pieces(first, job).await?;
        if needs.rules.terrain == Terrain::Procedural {
            best = self.draw_again(best, job).await?;
        }
        if self.has_pieces_to_place() && best.level.pieces.is_none() {
            best = pieces::place(best, needs, true, job).await?;
        }
        if best.faults.rooms > 0 {
            best.relax(needs, bans, job);
        }
        let (doors, frame) = (best.secret_doors(needs), best.level.frame);
        let rooms = outcome::write(best, needs, job);
        outcome::close_secret_doors(rooms, doors, frame, self.roles, job)
    }

    /// Tries further drawings as they are, and then with repairs, until one serves the roles.
    async fn draw_again(&self, mut best: Assignment, job: &mut Job<'_>) -> Result<Assignment> {
        let cells = best.level.map.size().area();
        let drawings = (DRAWING_CELLS / cells).clamp(1, MOST_DRAWINGS);
        let mut repairs = (REPAIR_CELLS / cells).clamp(FEWEST_REPAIRS, MOST_REPAIRS) as u32;
        let (mut seeds, mut rng) =
            (job.stream(Stage::RoleDrawings), job.stream(Stage::RoleRepairs));
        for drawing in 0..2 * drawings {
            let may_repair = drawing >= drawings;
            if best.faults.rooms == 0 && (may_repair || !best.faults.is_short) {
                break;
            }
            job.checkpoint(1.0).await?;
            let level = match Level::draw(self.layout, self.roles, seeds.bits() as i64, job).await {
                Err(Error::Cancelled) => return Err(Error::Cancelled),
                Err(_) => continue,
                Ok(level) => level,
            };
            let mut next = Assignment::best(level, &self.needs, &Bans::new(), job)?;
            if may_repair {
                next = repairs::repair(next, &self.needs, &mut repairs, &mut rng, job).await?;
            }
            if next.faults < best.faults {
                best =
                    std::cmp::min_by_key(best, self.with_pieces(next, job).await?, |it| it.faults);
            }
        }
        Ok(best)
    }

    fn has_pieces_to_place(&self) -> bool {
        self.needs.rules.terrain != Terrain::Final
            && self.roles.iter().any(|it| !it.pieces.is_empty())
    }

    /// Pieces are placed only once a level has a room for every role.
    async fn with_pieces(&self, plain: Assignment, job: &mut Job<'_>) -> Result<Assignment> {
        if self.has_pieces_to_place() && plain.faults.rooms == 0 {
            return pieces::place(plain, &self.needs, false, job).await;
        }
        Ok(plain)
    }

    /// The terrain that the seed gives without roles.
    async fn first_level(&self, job: &mut Job<'_>) -> Result<Level> {
        let level = Level::draw(self.layout, self.roles, job.seed, job).await?;
        checks::of_level(&self.needs, self.layout.name(), &level)?;
        Ok(level)
    }
}

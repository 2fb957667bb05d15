//! One modifier that has passed its checks.

use super::blend::BlendStep;
use super::surface::SurfaceStep;
use super::vault::Vault;
use super::{erosion, room_shapes, script, vaults};
use crate::base::check;
use crate::base::random::Stream;
use crate::generate::carving::Carving;
use crate::generate::edit::{Edit, Limits, settle};
use crate::generate::job::Job;
use crate::generate::modifier::{
    Modifier, ModifierKind, RoomShapeModifier, ScriptModifier, SurfaceShape,
};
use crate::generate::piece::Piece;
use crate::map::SurfaceTypes;
use crate::{CellKind, Result, refuse};

#[derive(Clone, Debug)]
pub struct Step {
    /// The modifier's place in its list, which chooses its random numbers.
    pub place: u32,
    /// The beginning of the step's errors and warnings.
    pub owner: String,
    pub chance: f64,
    pub work: Work,
}

#[derive(Clone, Debug)]
pub enum Work {
    Surface(SurfaceStep),
    Vaults(Vec<Vault>),
    RoomShapes(RoomShapeModifier),
    Erosion(f64),
    Blend(BlendStep),
    Script(ScriptModifier),
}

/// What a step could not do.
#[derive(Default)]
pub struct Shortfall {
    pub warnings: Vec<String>,
    pub lacks_vault: bool,
}

impl Work {
    /// `modifier` is at `place` in the list of the role with that id, or else of the level.
    pub fn new(
        modifier: &Modifier,
        (role, place): (Option<&str>, usize),
        types: &SurfaceTypes,
        min_wall_thickness: i32,
    ) -> Result<Self> {
        check::share("chance", modifier.chance)?;
        Ok(match &modifier.kind {
            ModifierKind::Surface(settings) => Self::Surface(SurfaceStep::new(settings, types)?),
            ModifierKind::Vault(settings) if settings.pieces.is_empty() => {
                refuse!("pieces is empty. Add a DungeonPiece, or turn enabled off.")
            }
            ModifierKind::Vault(settings) => {
                let vault = |(index, piece): (usize, &Piece)| {
                    let id = settings.piece_id(role, place, index);
                    let owner = format!("piece \"{id}\"");
                    Vault::new(Piece { id, ..piece.clone() }, min_wall_thickness)
                        .map_err(|error| error.within(owner))
                };
                Self::Vaults(settings.pieces.iter().enumerate().map(vault).collect::<Result<_>>()?)
            }
            ModifierKind::RoomShape(settings) => {
                room_shapes::check(settings)?;
                Self::RoomShapes(*settings)
            }
            ModifierKind::Erosion(settings) => {
                check::share("strength", settings.strength)?;
                Self::Erosion(settings.strength)
            }
            ModifierKind::Blend(settings) => Self::Blend(BlendStep::new(settings, types)?),
            ModifierKind::Script(script) => Self::Script(script.clone()),
        })
    }
}

impl Step {
    /// The step's name in playback.
    pub fn label(&self) -> &'static str {
        match &self.work {
            Work::Surface(step) => match step.shape {
                SurfaceShape::Lake => "Lakes",
                SurfaceShape::River => "Rivers",
                SurfaceShape::Patches => "Patches",
            },
            Work::Vaults(_) => "Vaults",
            Work::RoomShapes(_) => "Room shapes",
            Work::Erosion(_) => "Erosion",
            Work::Blend(_) => "Blend",
            Work::Script(_) => "Script",
        }
    }

    pub fn vaults(&self) -> &[Vault] {
        if let Work::Vaults(vaults) = &self.work { vaults } else { &[] }
    }

    /// Changes `carving`, which is sound before and after.
    pub fn run(
        &self,
        carving: &mut Carving,
        limits: &Limits,
        mut rng: Stream,
        job: &mut Job,
    ) -> Result<Shortfall> {
        job.progress(1.0)?;
        let mut shortfall = Shortfall::default();
        if let Work::Vaults(vaults) = &self.work {
            shortfall.warnings = vaults::apply(vaults, carving, limits, &mut rng, job)?;
            shortfall.lacks_vault = !shortfall.warnings.is_empty();
        } else {
            let mut edit = Edit::new(carving, limits);
            let warning = self.edit(&mut edit, rng, job).map_err(|it| it.within(&self.owner))?;
            shortfall.warnings.extend(warning);
            settle(edit);
        }
        remove_doors_under_spots(carving);
        carving.is_reshaped = true;
        shortfall.warnings.iter_mut().for_each(|it| *it = format!("{}: {it}", self.owner));
        Ok(shortfall)
    }

    fn edit(&self, edit: &mut Edit, mut rng: Stream, job: &mut Job) -> Result<Option<String>> {
        match &self.work {
            Work::Script(script) => return script::apply(script, edit, job.depth, rng),
            _ if edit.room.is_none() && edit.free_floor().count() == 0 => {
                let remedy =
                    "Raise the layout's procedural_share, or draw the change in the pieces.";
                return Ok(Some(format!(
                    "all floor belongs to pieces, which stay whole. {remedy}"
                )));
            }
            Work::Blend(step) => return step.apply(edit, &mut rng, job),
            Work::Surface(step) => step.apply(edit, &mut rng),
            Work::RoomShapes(settings) => room_shapes::apply(settings, edit, &mut rng),
            &Work::Erosion(strength) => erosion::apply(strength, edit, &mut rng),
            Work::Vaults(_) => {}
        }
        Ok(None)
    }
}

/// Only a gate, a lock or a door enemy may stand in a door.
fn remove_doors_under_spots(carving: &mut Carving) {
    for spot in carving.marks.spots.iter().filter(|spot| !spot.kind.stands_in_doorway()) {
        if carving.cells[spot.cell] == CellKind::Door {
            let zone = carving.zone_at(spot.cell);
            carving.cells[spot.cell] = carving.zones[zone.index()].kind.floor();
        }
    }
}

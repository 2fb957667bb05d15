//! Checks all modifiers and pieces of a request, so that no seed meets an error later.

use std::collections::BTreeMap;

use super::piece_cells::PieceCells;
use super::step::{Step, Work};
use super::vault::Vault;
use crate::base::random::Stream;
use crate::generate::carving::Carving;
use crate::generate::layout::connector::Shape;
use crate::generate::layout::{Layout, RoomRules, Terrain};
use crate::generate::modifier::{MAX_MODIFIERS, Modifier};
use crate::generate::piece::{Outline, Piece};
use crate::generate::role::Role;
use crate::map::SurfaceTypes;
use crate::{Result, Size, refuse};

/// The modifiers, surfaces and substitutions of one request.
#[derive(Debug)]
pub struct Settings {
    pub(super) types: SurfaceTypes,
    pub(super) rules: RoomRules,
    pub(super) border: i32,
    pub(super) min_wall_thickness: i32,
    /// The level's enabled modifiers, and those of each role.
    pub(super) steps: Vec<Step>,
    pub(super) role_steps: Vec<Vec<Step>>,
    /// By id, for each piece that has surfaces or substitutions.
    cells: BTreeMap<String, PieceCells>,
}

/// A piece with the id that the map stores, and the beginning of its errors.
struct Listed<'a> {
    piece: &'a Piece,
    id: String,
    owner: String,
    is_vault: bool,
}

impl Settings {
    /// Whether the layout and the roles do all that is asked by themselves.
    pub fn are_idle(layout: &dyn Layout, modifiers: &[Modifier], roles: &[Role]) -> bool {
        let mut modifiers = modifiers.iter().chain(roles.iter().flat_map(|role| &role.modifiers));
        let mut pieces = layout.pieces().iter().chain(roles.iter().flat_map(|role| &role.pieces));
        !modifiers.any(|modifier| modifier.enabled) && pieces.all(PieceCells::are_plain)
    }

    /// `roles` have passed the checks that need no layout.
    pub fn new(
        layout: &dyn Layout,
        modifiers: &[Modifier],
        roles: &[Role],
        types: SurfaceTypes,
    ) -> Result<Self> {
        let rules = layout.room_rules(roles).map_err(|error| error.within(layout.name()))?;
        let of_frame = rules.frame.map(|frame| [frame.border, frame.min_wall_thickness]);
        let [border, min_wall_thickness] = of_frame.unwrap_or(layout.border_and_wall_thickness());
        let (steps, role_steps, cells) = Default::default();
        let mut settings =
            Self { types, rules, border, min_wall_thickness, steps, role_steps, cells };
        settings.steps = settings.read(layout.name(), modifiers, None)?;
        for role in roles {
            let steps = settings.read(layout.name(), &role.modifiers, Some(role))?;
            settings.role_steps.push(steps);
        }
        settings.cells = settings.read_pieces(layout, roles)?;
        Ok(settings)
    }

    fn read(&self, layout: &str, modifiers: &[Modifier], role: Option<&Role>) -> Result<Vec<Step>> {
        let list =
            role.map_or("layout_modifiers".into(), |it| format!("{}: modifiers", it.owner()));
        if modifiers.len() > MAX_MODIFIERS {
            refuse!("{list} has {} modifiers. Keep at most {MAX_MODIFIERS}.", modifiers.len());
        }
        let mut steps: Vec<Step> = Vec::new();
        for (place, modifier) in modifiers.iter().enumerate().filter(|(_, it)| it.enabled) {
            let owner = match role {
                Some(_) => format!("{list}[{place}], a {}", modifier.name()),
                None => format!("{}: {list}[{place}]", modifier.name()),
            };
            let list = (role.map(|role| role.id.as_str()), place);
            let work = Work::new(modifier, list, &self.types, self.min_wall_thickness)
                .and_then(|work| self.check_use(&work, &steps, layout, role).map(|()| work))
                .map_err(|error| error.within(&owner))?;
            steps.push(Step { place: place as u32, owner, chance: modifier.chance, work });
        }
        Ok(steps)
    }

    /// Refuses `work` that could do nothing after the `earlier` steps, in that layout or role.
    fn check_use(
        &self,
        work: &Work,
        earlier: &[Step],
        layout: &str,
        role: Option<&Role>,
    ) -> Result<()> {
        let may_add_rooms = |step: &Step| matches!(step.work, Work::Script(_) | Work::Vaults(_));
        match work {
            Work::RoomShapes(_)
                if self.rules.style.is_natural
                    && role.is_none_or(|role| role.pieces.is_empty())
                    && !earlier.iter().chain(&self.steps).any(may_add_rooms) =>
            {
                refuse!(
                    "{layout} makes no rectangular rooms to reshape. \
                     Remove the modifier, or use a layout with built rooms."
                )
            }
            Work::Vaults(vaults) => vaults.iter().try_for_each(|vault| {
                let owner = format!("piece \"{}\"", vault.piece.id);
                self.check_vault(vault, layout, role).map_err(|error| error.within(owner))
            }),
            _ => Ok(()),
        }
    }

    fn check_vault(&self, vault: &Vault, layout: &str, role: Option<&Role>) -> Result<()> {
        let holds =
            |size: Size| [size, size.transposed()].iter().any(|&it| vault.room_size().fits_in(it));
        let too_small = self.rules.largest_room.filter(|it| vault.count.min > 0 && !holds(it.0));
        match (role, vault.stencil.is_some(), too_small) {
            (Some(_), true, _) => refuse!(
                "it has connectors, but a role's modifiers stay inside its room. \
                 Put it in the role's pieces, or remove its connectors."
            ),
            (Some(role), false, _) if !role.pieces.is_empty() => refuse!(
                "it cannot stand in a room that is a piece already. \
                 Draw it in the role's pieces, or remove those."
            ),
            (Some(_), false, _) if vault.count.min > 1 => refuse!(
                "min_count is {}, but a room holds only one vault. Lower min_count to 1.",
                vault.count.min
            ),
            (Some(_), false, Some((largest, setting))) => refuse!(
                "it needs a room of {}, but the largest room of {layout} is {largest}. \
                 Shrink the piece, or raise the layout's {setting}.",
                vault.room_size()
            ),
            (None, true, _) if self.rules.terrain == Terrain::Final => refuse!(
                "it would add a room, but {layout} makes exactly the rooms that it names. \
                 Put it in the pieces of a role, and give a room that role."
            ),
            _ => self.rules.frame.map_or(Ok(()), |frame| vault.check_fit(frame)),
        }
    }

    fn read_pieces(
        &self,
        layout: &dyn Layout,
        roles: &[Role],
    ) -> Result<BTreeMap<String, PieceCells>> {
        let mut listed = Vec::new();
        let mut add = |piece, id, owner: &str, is_vault| {
            listed.push(Listed { owner: format!("{owner}: piece \"{id}\""), piece, id, is_vault });
        };
        for (index, piece) in layout.pieces().iter().enumerate() {
            add(piece, piece.id_at(index), layout.name(), false);
        }
        for role in roles {
            for (index, piece) in role.pieces.iter().enumerate() {
                add(piece, role.piece_id(index), &role.owner(), false);
            }
        }
        for step in self.steps.iter().chain(self.role_steps.iter().flatten()) {
            for Vault { piece, .. } in step.vaults() {
                add(piece, piece.id.clone(), &step.owner, true);
            }
        }

        let (mut firsts, mut cells) = (BTreeMap::new(), BTreeMap::new());
        for Listed { piece, id, owner, is_vault } in listed {
            let first: &Piece = firsts.entry(id.clone()).or_insert(piece);
            if (&first.outline, &first.substitutions) != (&piece.outline, &piece.substitutions) {
                refuse!(
                    "{owner}: another piece has this id too. Give each piece an id of its own."
                );
            }
            if !PieceCells::are_plain(piece) {
                let read: fn(&Outline) -> _ =
                    if is_vault { Shape::read_vault } else { Shape::read };
                let own = PieceCells::new(piece, read, &self.types, self.min_wall_thickness);
                cells.insert(id, own.map_err(|error| error.within(owner))?);
            }
        }
        Ok(cells)
    }

    /// `roles`, each with a `min_size` that holds the vaults that its modifiers require.
    pub fn roles_with_space(&self, roles: &[Role]) -> Vec<Role> {
        let wide = |size: Size| if size.width < size.height { size.transposed() } else { size };
        let mut roles = roles.to_vec();
        for (role, steps) in roles.iter_mut().zip(&self.role_steps) {
            for vault in steps.iter().flat_map(Step::vaults).filter(|vault| vault.count.min > 0) {
                let (own, needed) = (wide(role.min_size), vault.room_size());
                role.min_size =
                    Size::new(own.width.max(needed.width), own.height.max(needed.height));
            }
        }
        roles
    }

    /// Whether the piece with that id has surfaces or substitutions.
    pub(super) fn has_cells_for(&self, id: &str) -> bool {
        self.cells.contains_key(id)
    }

    /// Gives the pieces at those places in the plan their surfaces and substitutions. False if none has
    /// any.
    pub(super) fn fill_in(
        &self,
        carving: &mut Carving,
        places: impl Iterator<Item = usize>,
        rng: &mut Stream,
    ) -> bool {
        let (zones, mut has_changed) = (carving.mark_zones(), false);
        for place in places {
            let placed = &carving.plan.pieces[place];
            if let Some(cells) = self.cells.get(&placed.id).filter(|_| placed.is_authored) {
                cells.apply(placed.placement, carving, rng);
                has_changed = true;
            }
        }
        carving.move_marks_into(&zones);
        has_changed
    }
}

//! What can lie on a cell, such as water or grass.

use std::sync::{Arc, LazyLock};

use super::legend;
use crate::base::check;
use crate::{Result, refuse};

/// The highest `cost` of a surface.
pub const MAX_SURFACE_COST: i32 = 1000;

/// The settings of `DungeonSurface`, whose help describes each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Surface {
    pub id: String,
    pub letter: char,
    pub is_walkable: bool,
    pub blocks_sight: bool,
    pub cost: i32,
    /// Red, green, blue and alpha.
    pub color: [u8; 4],
}

impl Surface {
    /// The class name in Godot, which begins a surface's errors.
    pub const NAME: &str = "DungeonSurface";
    /// The id of the surface that joins floor across a surface that is not walkable.
    pub const BRIDGE: &str = "bridge";
    /// The id of the surface on a stair's cells, on the lower of its storeys.
    pub const STAIR_UP: &str = "@stair_up";
    /// The same on the higher storey.
    pub const STAIR_DOWN: &str = "@stair_down";
    /// The id of the surface where the floor of an open hall is missing.
    pub const OPENING: &str = "@opening";

    /// Whether only a stack of storeys lays the surface with that id.
    ///
    /// ```
    /// use dungeon_core::map::Surface;
    ///
    /// assert!(Surface::is_of_stack(Surface::OPENING) && !Surface::is_of_stack("pit"));
    /// ```
    pub fn is_of_stack(id: &str) -> bool {
        [Self::STAIR_UP, Self::STAIR_DOWN, Self::OPENING].contains(&id)
    }

    /// A walkable surface that changes only the look of its cells.
    pub fn new(id: impl Into<String>, letter: char) -> Self {
        let color = [200, 200, 200, 255];
        Self { id: id.into(), letter, is_walkable: true, blocks_sight: false, cost: 1, color }
    }

    /// Water, lava, pit, shallows, bridge and grass.
    pub fn built_in() -> [Self; 6] {
        let walkable = |id, letter, color| Self { color, ..Self::new(id, letter) };
        let closed = |id, letter, color| Self { is_walkable: false, ..walkable(id, letter, color) };
        [
            closed("water", '~', [44, 96, 168, 255]),
            closed("lava", '^', [226, 82, 28, 255]),
            closed("pit", '_', [46, 32, 56, 255]),
            Self { cost: 2, ..walkable("shallows", ':', [128, 182, 214, 255]) },
            walkable(Self::BRIDGE, '=', [150, 104, 58, 255]),
            Self { blocks_sight: true, ..walkable("grass", ';', [104, 160, 76, 255]) },
        ]
    }

    /// Whether a surface may have `letter`: a visible ASCII character outside the legend.
    pub(crate) fn is_free_letter(letter: char) -> bool {
        letter.is_ascii_graphic()
            && !legend::has(letter as u8)
            && letter as u8 != legend::SECRET_DOOR
    }

    fn check(&self) -> Result<()> {
        if Self::is_of_stack(&self.id) {
            refuse!("this id belongs to the stairs of a DungeonStackLayout. Remove the @.");
        }
        let letter = self.letter;
        if !letter.is_ascii_graphic() {
            refuse!("letter is {letter:?}. Use one visible ASCII character, such as '%'.");
        }
        if !Self::is_free_letter(letter) {
            refuse!(
                "letter {letter:?} is taken, because drawings use # . , + S < > $ i g e h s d k L. \
                 Choose another, such as '%'."
            );
        }
        if self.id == Self::BRIDGE && !self.is_walkable {
            refuse!("is_walkable is off, but bridges join the floor. Turn it on, or change id.");
        }
        check::within("cost", self.cost, 1..=MAX_SURFACE_COST)
    }
}

/// Surfaces with different ids and letters, sorted by id. The default has the built-in ones.
///
/// ```
/// use dungeon_core::map::{Surface, SurfaceTypes};
///
/// let types = SurfaceTypes::with(&[Surface::new("ice", '%')])?;
/// assert_eq!(types.named("ice")?.letter, '%');
/// assert!(!types.named("lava")?.is_walkable);
/// assert!(SurfaceTypes::with(&[Surface::new("ice", '~')]).is_err(), "water has that letter");
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SurfaceTypes(Arc<Table>);

#[derive(Debug, PartialEq, Eq)]
struct Table {
    list: Vec<Surface>,
    /// For each letter, its surface's place in `list`, or a place past the end.
    places: [u8; 256],
}

impl Default for SurfaceTypes {
    fn default() -> Self {
        static BUILT_IN: LazyLock<SurfaceTypes> =
            LazyLock::new(|| SurfaceTypes::of(Surface::built_in().into()));
        BUILT_IN.clone()
    }
}

impl SurfaceTypes {
    /// The built-in surfaces and `own`, each of which replaces the built-in one of its id.
    pub fn with(own: &[Surface]) -> Result<Self> {
        if own.is_empty() {
            return Ok(Self::default());
        }
        let mut list = Vec::from(Surface::built_in());
        list.retain(|built_in| own.iter().all(|it| it.id != built_in.id));
        for (index, surface) in own.iter().enumerate() {
            let Surface { id, letter, .. } = surface;
            if id.is_empty() {
                refuse!(
                    "{}: surface_types[{index}] has no id. Give it one, such as \"ice\".",
                    Surface::NAME
                );
            }
            let owner = format!("{} \"{id}\"", Surface::NAME);
            surface.check().map_err(|error| error.within(&owner))?;
            if list.iter().any(|other| other.id == *id) {
                refuse!("{owner}: surface_types has this id twice. Give each an id of its own.");
            }
            if let Some(other) = list.iter().find(|other| other.letter == *letter) {
                refuse!(
                    "{owner}: letter {letter:?} is taken by the surface \"{}\". Choose another.",
                    other.id
                );
            }
            list.push(surface.clone());
        }
        Ok(Self::of(list))
    }

    /// `list` has different ids and different ASCII letters.
    pub(crate) fn of(mut list: Vec<Surface>) -> Self {
        list.sort_by(|a, b| a.id.cmp(&b.id));
        Self::in_order(list)
    }

    /// With the surfaces of stairs and openings too. Each takes another letter if its own is taken.
    pub(crate) fn for_stack(&self) -> Self {
        let mut list = self.list().to_vec();
        for (id, own, color) in [
            (Surface::STAIR_UP, 'A', [120, 226, 214, 255]),
            (Surface::STAIR_DOWN, 'V', [0, 138, 138, 255]),
            (Surface::OPENING, 'O', [58, 52, 74, 255]),
        ] {
            let is_free =
                |&it: &char| Surface::is_free_letter(it) && list.iter().all(|old| old.letter != it);
            let letter = std::iter::once(own).chain('!'..='~').find(is_free).unwrap_or(own);
            list.push(Surface { is_walkable: false, color, ..Surface::new(id, letter) });
        }
        Self::of(list)
    }

    /// 0 if there is no surface with that id.
    pub(crate) fn letter_of(&self, id: &str) -> u8 {
        self.list().iter().find(|surface| surface.id == id).map_or(0, |it| it.letter as u8)
    }

    /// With `surface` at the end of the list, which is then no longer sorted.
    pub(crate) fn followed_by(&self, surface: Surface) -> Self {
        Self::in_order([self.list(), &[surface]].concat())
    }

    fn in_order(list: Vec<Surface>) -> Self {
        let mut places = [u8::MAX; 256];
        (0..).zip(&list).for_each(|(place, surface)| places[surface.letter as usize] = place);
        Self(Arc::new(Table { list, places }))
    }

    pub fn list(&self) -> &[Surface] {
        &self.0.list
    }

    /// The surface with that id. The error lists the known ids.
    pub fn named(&self, id: &str) -> Result<&Surface> {
        if Surface::is_of_stack(id) {
            refuse!(
                "only a DungeonStackLayout lays the surface \"{id}\". Use another, such as pit."
            );
        }
        let Some(surface) = self.list().iter().find(|surface| surface.id == id) else {
            let ids: Vec<_> = self.list().iter().map(|surface| surface.id.as_str()).collect();
            refuse!(
                "there is no surface \"{id:.40}\". Use one of {}, or add it to surface_types.",
                ids.join(", ")
            );
        };
        Ok(surface)
    }

    pub(crate) fn place_of(&self, letter: u8) -> Option<usize> {
        Some(usize::from(self.0.places[usize::from(letter)])).filter(|&it| it < self.list().len())
    }

    pub(crate) fn of_letter(&self, letter: u8) -> Option<&Surface> {
        self.place_of(letter).map(|place| &self.list()[place])
    }

    pub(crate) fn letters(&self) -> Vec<u8> {
        self.list().iter().map(|surface| surface.letter as u8).collect()
    }
}

//! The settings of the modifiers, which reshape what a layout carved.

use std::fmt::Debug;
use std::sync::Arc;

use super::carving::Carving;
use super::frame::Frame;
use super::job::Job;
use super::piece::Piece;
use super::script::Script;
use crate::map::SurfaceTypes;
use crate::{Result, Span};

/// The most modifiers in one list.
pub const MAX_MODIFIERS: usize = 32;
/// The highest `count` of a surface modifier.
pub const MAX_SURFACE_COUNT: i32 = 1024;
/// The largest `diameter` of a surface modifier.
pub const MAX_DIAMETER: i32 = 128;
/// As `count` or `diameter`, leaves the value to the shape and the size of the map.
pub const AUTOMATIC: Span = Span::new(0, 0);

/// One step between the layout and the roles.
///
/// ```
/// use dungeon_core::generate::layout::bsp::BspLayout;
/// use dungeon_core::generate::modifier::{Modifier, ModifierKind, SurfaceModifier};
/// use dungeon_core::{Request, generate};
///
/// let lava = SurfaceModifier { surface: "lava".into(), ..SurfaceModifier::default() };
/// let modifiers = vec![Modifier::new(ModifierKind::Surface(lava))];
/// let map = generate(&Request { modifiers, ..Request::new(BspLayout::default(), 7) })?;
/// assert!(!map.surfaces().cells_of("lava").is_empty());
/// assert!(map.distance(map.exit()).is_some(), "the floor is joined again");
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Modifier {
    /// A modifier that is off is not checked. It keeps its place in the list, so the others keep their
    /// random numbers.
    pub enabled: bool,
    /// How likely it runs on a level, or in one room of a role.
    pub chance: f64,
    pub kind: ModifierKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ModifierKind {
    Surface(SurfaceModifier),
    Vault(VaultModifier),
    RoomShape(RoomShapeModifier),
    Erosion(ErosionModifier),
    Blend(BlendModifier),
    Script(ScriptModifier),
}

impl Modifier {
    /// A modifier that always runs.
    pub fn new(kind: ModifierKind) -> Self {
        Self { enabled: true, chance: 1.0, kind }
    }

    /// The class name in Godot, which begins the modifier's errors and warnings.
    pub fn name(&self) -> &'static str {
        match self.kind {
            ModifierKind::Surface(_) => "DungeonSurfaceModifier",
            ModifierKind::Vault(_) => "DungeonVaultModifier",
            ModifierKind::RoomShape(_) => "DungeonRoomShapeModifier",
            ModifierKind::Erosion(_) => "DungeonErosionModifier",
            ModifierKind::Blend(_) => "DungeonBlendModifier",
            ModifierKind::Script(_) => "DungeonScriptModifier",
        }
    }

    pub(crate) fn is_script(&self) -> bool {
        self.enabled && matches!(self.kind, ModifierKind::Script(_))
    }
}

/// The numbers are the `SHAPE_` constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SurfaceShape {
    Lake = 0,
    River = 1,
    Patches = 2,
}

impl SurfaceShape {
    /// In the order of their numbers.
    pub const ALL: [Self; 3] = [Self::Lake, Self::River, Self::Patches];
}

/// The settings of `DungeonSurfaceModifier`, whose help describes each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SurfaceModifier {
    pub surface: String,
    pub shape: SurfaceShape,
    /// A range, or [`AUTOMATIC`].
    pub count: Span,
    /// A range, or [`AUTOMATIC`]. For a river it is the width.
    pub diameter: Span,
    /// Empty for none.
    pub shore_surface: String,
}

impl Default for SurfaceModifier {
    fn default() -> Self {
        Self {
            surface: "water".into(),
            shape: SurfaceShape::Lake,
            count: AUTOMATIC,
            diameter: AUTOMATIC,
            shore_surface: String::new(),
        }
    }
}

/// The settings of `DungeonVaultModifier`, whose help describes each.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct VaultModifier {
    pub pieces: Vec<Piece>,
}

impl VaultModifier {
    /// The id that the map stores for the piece at `index`, if this modifier is at `place` in the
    /// modifiers of `role`, or else of the level.
    pub fn piece_id(&self, role: Option<&str>, place: usize, index: usize) -> String {
        match (&self.pieces[index].id, role) {
            (id, _) if !id.is_empty() => id.clone(),
            (_, Some(role)) => format!("{role}/vault{place}/{index}"),
            (_, None) => format!("vault{place}/{index}"),
        }
    }
}

/// The settings of `DungeonRoomShapeModifier`, whose help describes each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoomShapeModifier {
    /// The weight of leaving a room as it is.
    pub rectangle_weight: f64,
    pub round_weight: f64,
    pub cross_weight: f64,
    pub octagon_weight: f64,
    pub pillared_weight: f64,
}

impl Default for RoomShapeModifier {
    fn default() -> Self {
        Self {
            rectangle_weight: 1.0,
            round_weight: 1.0,
            cross_weight: 1.0,
            octagon_weight: 1.0,
            pillared_weight: 1.0,
        }
    }
}

/// The settings of `DungeonErosionModifier`, whose help describes each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ErosionModifier {
    pub strength: f64,
}

impl Default for ErosionModifier {
    fn default() -> Self {
        Self { strength: 0.5 }
    }
}

/// A layout without built rooms, which can be cut anywhere.
pub trait BlendLayout: Debug + Send + Sync {
    /// Refuses settings that suit no frame.
    fn check_for_blend(&self, types: &SurfaceTypes) -> Result<()>;

    /// Carves as if the settings had that frame.
    fn carve_in(&self, frame: Frame, job: &mut Job) -> Result<Carving>;
}

/// The settings of `DungeonBlendModifier`, whose help describes each.
#[derive(Clone, Debug)]
pub struct BlendModifier {
    /// From [`Layout::for_blending`](super::layout::Layout::for_blending). `None` means a default cave.
    pub layout: Option<Arc<dyn BlendLayout>>,
    pub coverage: f64,
}

impl Default for BlendModifier {
    fn default() -> Self {
        Self { layout: None, coverage: 0.4 }
    }
}

impl PartialEq for BlendModifier {
    fn eq(&self, other: &Self) -> bool {
        let address = |it: &Self| it.layout.as_ref().map(|layout| Arc::as_ptr(layout).addr());
        address(self) == address(other) && self.coverage == other.coverage
    }
}

/// A user's own step.
pub type ScriptModifier = Script;

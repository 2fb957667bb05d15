//! The settings of a stack, and their checks.

use std::sync::Arc;

use crate::base::check;
use crate::base::geometry::MAX_SIDE;
use crate::generate::carving::DigStyle;
use crate::generate::frame::Frame;
use crate::generate::layout::bsp::BspLayout;
use crate::generate::layout::{Layout, RoomRules, Terrain};
use crate::generate::piece::Piece;
use crate::map::{MAX_STAIR_LENGTH, MAX_STAIRS, MAX_STOREYS};
use crate::{Error, Result, Size, Span, refuse};

/// Wherever one stair and the floor round it lie, this many rows leave space for a second one.
const ROWS_FOR_TWO_STAIRS: i32 = 9;

/// The settings of `DungeonStackLayout`, whose help describes each.
#[derive(Clone, Debug)]
pub struct StackSettings {
    /// They are repeated in turn. Without any, every storey is a default [`BspLayout`].
    pub layouts: Vec<Arc<dyn Layout>>,
    pub size: Size,
    pub storey_count: i32,
    pub stair_count: Span,
    pub stair_length: i32,
    pub goes_up: bool,
    pub open_hall_chance: f64,
}

impl Default for StackSettings {
    fn default() -> Self {
        Self {
            layouts: Vec::new(),
            size: Size::new(48, 32),
            storey_count: 3,
            stair_count: Span::new(1, 1),
            stair_length: 3,
            goes_up: false,
            open_hall_chance: 0.25,
        }
    }
}

/// A level of several storeys, with settings that have passed their checks.
///
/// ```
/// use std::sync::Arc;
///
/// use dungeon_core::generate::layout::bsp::BspLayout;
/// use dungeon_core::generate::layout::cave::CaveLayout;
/// use dungeon_core::generate::stack::{StackLayout, StackSettings};
/// use dungeon_core::{Request, generate};
///
/// let keep_above_cave = StackLayout::new(StackSettings {
///     layouts: vec![Arc::new(BspLayout::default()), Arc::new(CaveLayout::default())],
///     storey_count: 2,
///     ..StackSettings::default()
/// })?;
/// let map = generate(&Request::new(keep_above_cave, 7))?;
/// assert_eq!(map.storey_of(map.exit()), 1);
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct StackLayout {
    pub(super) settings: StackSettings,
    /// Those of the settings, with the stack's size.
    pub(super) layouts: Vec<Arc<dyn Layout>>,
    /// For each of `layouts`.
    rules: Vec<RoomRules>,
    pub(super) has_doors: Vec<bool>,
    /// Those of all layouts, each with its id.
    pub(super) pieces: Vec<Piece>,
}

impl StackLayout {
    /// The class name in Godot.
    pub const NAME: &str = "DungeonStackLayout";

    /// Refuses settings that no seed could meet.
    pub fn new(settings: StackSettings) -> Result<Self> {
        settings.check()?;
        let default: [Arc<dyn Layout>; 1] = [Arc::new(BspLayout::default())];
        let given = if settings.layouts.is_empty() { &default[..] } else { &settings.layouts };
        let (mut layouts, mut rules, mut pieces) = (Vec::new(), Vec::new(), Vec::new());
        for (index, layout) in given.iter().enumerate() {
            let (layout, own) = settings
                .fit(&**layout, &mut pieces)
                .map_err(|error| error.within(format!("layouts[{index}]")))?;
            layouts.push(layout);
            rules.push(own);
        }
        let has_doors = rules.iter().map(|it| it.style.doors && !it.style.is_natural).collect();
        Ok(Self { settings, layouts, rules, has_doors, pieces })
    }

    /// The error for a stack among the `layouts` of another.
    pub fn nesting_error() -> Error {
        Error::Refused(
            "a stack cannot hold another stack. Put that stack's layouts into this one, and raise \
             storey_count."
                .into(),
        )
    }

    pub fn settings(&self) -> &StackSettings {
        &self.settings
    }

    pub(super) fn layout_of(&self, storey: usize) -> &dyn Layout {
        &*self.layouts[storey % self.layouts.len()]
    }

    /// Rooms are dug in the manner of the last storey, where the room before the exit lies.
    pub(super) fn rules(&self) -> Result<RoomRules> {
        let count = self.settings.storey_count as usize;
        let all = || self.rules.iter().cycle().take(count);
        let last = &self.rules[(count - 1) % self.rules.len()];
        let frames = all().filter_map(|rules| rules.frame);
        let largest = all().map(|rules| rules.largest_room).collect::<Option<Vec<_>>>();
        let most = all().map(|rules| Some(rules.most_rooms?.0)).sum::<Option<i32>>();
        let is_procedural = all().all(|rules| rules.terrain == Terrain::Procedural);
        Ok(RoomRules {
            terrain: if is_procedural { Terrain::Procedural } else { Terrain::Final },
            frame: frames.reduce(loosest),
            largest_room: largest.and_then(|sizes| sizes.into_iter().max_by_key(|it| it.0.area())),
            most_rooms: most.map(|most| (most, "storey_count")),
            new_room: last.new_room,
            style: DigStyle {
                is_natural: all().all(|rules| rules.style.is_natural),
                keeps_rooms: all().any(|rules| rules.style.keeps_rooms),
                ..last.style
            },
            is_reshaped: false,
            pieces: self.pieces.clone(),
        })
    }
}

/// The frame that both `a` and `b` keep to.
pub(super) fn loosest(a: Frame, b: Frame) -> Frame {
    let min_wall_thickness = a.min_wall_thickness.min(b.min_wall_thickness);
    Frame { size: a.size, border: a.border.min(b.border), min_wall_thickness }
}

impl StackSettings {
    fn check(&self) -> Result<()> {
        let Self { size, storey_count, .. } = *self;
        if storey_count > MAX_STOREYS {
            refuse!(
                "storey_count is {storey_count}. Lower it to {MAX_STOREYS} or less, and raise the \
                 generator's depth for a further level."
            );
        }
        check::within("storey_count", storey_count, 1..=MAX_STOREYS)?;
        check::size("size", size, 3..=MAX_SIDE)?;
        check::span("stair_count", self.stair_count, 1..=MAX_STAIRS)?;
        check::within("stair_length", self.stair_length, 1..=MAX_STAIR_LENGTH)?;
        check::share("open_hall_chance", self.open_hall_chance)?;
        if size.height * storey_count > MAX_SIDE {
            refuse!(
                "{storey_count} storeys of size {size} have more than {MAX_SIDE} rows in all. \
                 Lower size.y to {}, or storey_count to {}.",
                MAX_SIDE / storey_count,
                MAX_SIDE / size.height
            );
        }
        if self.layouts.len() > MAX_STOREYS as usize {
            refuse!("layouts has {} layouts. Keep at most {MAX_STOREYS}.", self.layouts.len());
        }
        self.check_space(Frame { size, border: 1, min_wall_thickness: 1 })
    }

    fn check_space(&self, frame: Frame) -> Result<()> {
        let (length, inner) = (self.stair_length, frame.inner());
        // A stair that is dug into the rock needs a whole wall on each side.
        let walls = 2 * (frame.min_wall_thickness.clamp(1, MAX_SIDE) - 1);
        let needed = ROWS_FOR_TWO_STAIRS.max(length + 2) + walls;
        if self.storey_count > 1 && inner.width.min(inner.height) < needed {
            let side = needed + 2 * inner.x;
            let or = if length + 2 > ROWS_FOR_TWO_STAIRS { ", or lower stair_length" } else { "" };
            refuse!(
                "{frame} has no room for stairs of stair_length {length}. \
                 Raise size to ({side}, {side}) or more{or}."
            );
        }
        Ok(())
    }

    /// `layout` with the stack's size, and its rules. Adds its pieces to `pieces`.
    fn fit(
        &self,
        layout: &dyn Layout,
        pieces: &mut Vec<Piece>,
    ) -> Result<(Arc<dyn Layout>, RoomRules)> {
        if layout.as_stack().is_some() {
            return Err(StackLayout::nesting_error());
        }
        let layout = layout.resized(self.size)?;
        let mut rules = layout.room_rules(&[]).map_err(|error| error.within(layout.name()))?;
        let [border, min_wall_thickness] = layout.border_and_wall_thickness();
        let frame = Frame { size: self.size, border, min_wall_thickness };
        self.check_space(*rules.frame.get_or_insert(frame))?;
        for (index, piece) in layout.pieces().iter().enumerate() {
            let piece = Piece { id: piece.id_at(index), ..piece.clone() };
            match pieces.iter().find(|other| other.id == piece.id) {
                None => pieces.push(piece),
                Some(other) if other.outline == piece.outline => {}
                Some(_) => refuse!(
                    "the piece id \"{}\" also belongs to a piece of another layout. \
                     Give each piece an id of its own.",
                    piece.id
                ),
            }
        }
        Ok((layout, rules))
    }
}

//! A map that a user's script carves.

use std::sync::Arc;

use super::free_form;
use super::interface::Layout;
use super::room_rules::RoomRules;
use crate::base::check;
use crate::base::grid::Grid;
use crate::base::random::Stage;
use crate::generate::carving::{Carving, DigStyle};
use crate::generate::draft::Draft;
use crate::generate::frame::Frame;
use crate::generate::job::Job;
use crate::generate::modifier::BlendLayout;
use crate::generate::role::Role;
use crate::generate::script::Script;
use crate::map::{SpawnKind, Surfaces};
use crate::{CellKind, Result, Size, refuse};

/// The settings of `DungeonScriptLayout`, whose help describes each.
///
/// ```
/// use dungeon_core::generate::layout::script::ScriptLayout;
/// use dungeon_core::generate::script::Script;
/// use dungeon_core::map::Stat;
/// use dungeon_core::{Rect, Request, generate};
///
/// let script = Script::new(|draft| {
///     draft.add_room(Rect::new(2, 2, 6, 5));
///     draft.add_room(Rect::new(14, 3, 6, 5));
/// });
/// let map = generate(&Request::new(ScriptLayout { script, ..ScriptLayout::default() }, 7))?;
/// assert_eq!((map.stat(Stat::Rooms), map.doors().len()), (2, 2));
/// # Ok::<(), dungeon_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ScriptLayout {
    pub frame: Frame,
    /// It gets a draft of solid rock.
    pub script: Script,
    pub corridor_width: i32,
    pub doors: bool,
    pub narrows_width: i32,
}

impl Default for ScriptLayout {
    /// Its script carves nothing.
    fn default() -> Self {
        Self {
            frame: Frame::default(),
            script: Script::new(|_| {}),
            corridor_width: 1,
            doors: true,
            narrows_width: 2,
        }
    }
}

impl Layout for ScriptLayout {
    fn name(&self) -> &'static str {
        "DungeonScriptLayout"
    }

    fn resized(&self, size: Size) -> Result<Arc<dyn Layout>> {
        Ok(Arc::new(Self { frame: Frame { size, ..self.frame }, ..self.clone() }))
    }

    fn has_script(&self) -> bool {
        true
    }

    fn room_rules(&self, _: &[Role]) -> Result<RoomRules> {
        self.check()?;
        let rules = RoomRules::procedural(self.frame, self.style());
        Ok(RoomRules { new_room: Some(Size::new(5, 5)), ..rules })
    }

    fn for_blending(&self) -> Result<Arc<dyn BlendLayout>> {
        refuse!(
            "layout is a {}, which always carves a whole map. \
             To change a part of a map with a script, use a DungeonScriptModifier.",
            self.name()
        )
    }

    fn carve(&self, job: &mut Job) -> Result<Carving> {
        self.check()?;
        let Draft { cells, surfaces, spots, .. } = self.run_script(job)?;
        let mut carving = free_form::carving_of(self.frame, cells, surfaces, self.narrows_width);
        job.record("Script", || carving.picture());
        free_form::join(&mut carving, self.style(), 0, job)?;
        free_form::add_spots_and_doors(&mut carving, spots, self.doors);
        // With roles, the room of a marked start or exit is the one that holds it.
        let marks = &mut carving.marks;
        let last = |kind| marks.spots.iter().rfind(|it| it.kind == kind).map(|it| it.cell);
        (marks.first_room, marks.exit_room) = (last(SpawnKind::Start), last(SpawnKind::Exit));
        Ok(carving)
    }
}

impl ScriptLayout {
    fn check(&self) -> Result<()> {
        self.frame.check()?;
        check::within("corridor_width", self.corridor_width, 1..=8)?;
        check::within("narrows_width", self.narrows_width, 0..=32)
    }

    fn style(&self) -> DigStyle {
        DigStyle { corridor_width: self.corridor_width, doors: self.doors, ..DigStyle::default() }
    }

    fn run_script(&self, job: &mut Job) -> Result<Draft> {
        let size = self.frame.size;
        let mut draft = Draft {
            cells: Grid::new(size, CellKind::Solid),
            surfaces: Surfaces::new(job.surface_types.clone(), size),
            inner: self.frame.inner(),
            corridor_width: self.corridor_width,
            depth: job.depth,
            rng: job.stream(Stage::Layout),
            steps: job.is_recording().then(Vec::new),
            ..Draft::default()
        };
        self.script.call(&mut draft)?;
        if !free_form::has_floor(&draft.cells) {
            refuse!(
                "_carve() left no space for a start and an exit in {}. \
                 Make at least two cells of floor inside the border, such as with add_room().",
                self.frame
            );
        }
        for (label, change) in draft.steps.take().into_iter().flatten() {
            job.record(label, || change);
        }
        job.warnings.extend(draft.warning.take());
        job.progress(0.8)?;
        Ok(draft)
    }
}

//! The trait that every layout implements.

use std::fmt::Debug;
use std::sync::Arc;

use super::room_rules::RoomRules;
use crate::base::pausing::{self, Pausable};
use crate::generate::carving::Carving;
use crate::generate::job::Job;
use crate::generate::modifier::BlendLayout;
use crate::generate::piece::Piece;
use crate::generate::role::Role;
use crate::generate::seams::{Seam, Site};
use crate::{Result, Size, refuse};

/// The settings of one way to make terrain.
pub trait Layout: Debug + Send + Sync {
    /// The layout's class name in Godot, which begins its errors and warnings.
    fn name(&self) -> &'static str;

    /// Checks the settings, then opens at least two cells. Separate parts are joined afterwards.
    ///
    /// A layout implements either this method or [`Layout::carve_for_roles`].
    fn carve(&self, job: &mut Job) -> Result<Carving> {
        pausing::finish(self.carve_for_roles(&[], job))
    }

    /// As [`Layout::carve`], for a layout that shapes its rooms to suit the roles, or that pauses at
    /// each [`Job::checkpoint`]. The pipeline calls only this method. The roles, if there are any, have
    /// passed their checks.
    fn carve_for_roles<'a>(
        &'a self,
        _roles: &'a [Role],
        job: &'a mut Job,
    ) -> Pausable<'a, Result<Carving>> {
        Box::pin(async { self.carve(job) })
    }

    /// Checks the settings without carving, and tells roles what to expect of the rooms. It is called
    /// only if there are roles.
    fn room_rules(&self, _roles: &[Role]) -> Result<RoomRules> {
        Ok(RoomRules::default())
    }

    /// The layout's own authored pieces.
    fn pieces(&self) -> &[Piece] {
        &[]
    }

    /// The `border` and the `min_wall_thickness` of a layout whose [`RoomRules`] have no frame.
    fn border_and_wall_thickness(&self) -> [i32; 2] {
        [1, 1]
    }

    /// These settings with another `size`, which every map then has exactly. Fails for a layout that
    /// cannot have one. Whether the other settings suit `size` is checked when the layout is used.
    ///
    /// ```
    /// use dungeon_core::generate::layout::Layout;
    /// use dungeon_core::generate::layout::cave::CaveLayout;
    /// use dungeon_core::{Request, Size, generate};
    ///
    /// let small = CaveLayout::default().resized(Size::new(32, 24))?;
    /// assert_eq!(generate(&Request::of_shared(small, 7))?.size(), Size::new(32, 24));
    /// # Ok::<(), dungeon_core::Error>(())
    /// ```
    fn resized(&self, size: Size) -> Result<Arc<dyn Layout>> {
        refuse_size(self.name(), size, "it has no size setting")
    }

    /// Whether carving may call a script, on the thread that generates. A layout that holds other
    /// layouts answers for them too.
    fn has_script(&self) -> bool {
        false
    }

    /// `Some` for a layout that stacks other layouts into storeys.
    fn as_stack(&self) -> Option<&dyn Stacking> {
        None
    }

    /// How the chunks of this layout meet in a world. It is asked only of settings that are valid.
    fn seam(&self) -> Seam {
        Seam::Tunnels
    }

    /// As [`Layout::carve`], for a layout that fits itself to the borders of a chunk. With `None`, it
    /// is carved as usual. Either way, the world digs the openings and joins them.
    fn carve_chunk(&self, _site: &Site, _job: &mut Job) -> Option<Result<Carving>> {
        None
    }

    /// These settings as the `layout` of a blend modifier. Fails for a layout that builds rooms.
    fn for_blending(&self) -> Result<Arc<dyn BlendLayout>> {
        refuse!(
            "layout is a {}, which builds rooms that a blend would cut. \
             Use a DungeonCaveLayout, a DungeonWalkerLayout, or a DungeonMazeLayout with \
             room_count (0, 0).",
            self.name()
        )
    }
}

/// Makes the terrain of one storey.
pub trait StoreyCarver {
    /// Whether each storey is only its layout's own terrain.
    fn is_plain(&self) -> bool {
        false
    }

    /// By default, the layout's own terrain.
    fn carve_storey<'a>(
        &'a self,
        layout: &'a dyn Layout,
        job: &'a mut Job,
    ) -> Pausable<'a, Result<Carving>> {
        layout.carve_for_roles(&[], job)
    }
}

impl StoreyCarver for () {
    fn is_plain(&self) -> bool {
        true
    }
}

/// A layout of several storeys.
pub trait Stacking {
    /// `None` if there is only one storey, which makes a flat map.
    fn stair_length(&self) -> Option<i32>;

    /// As [`Layout::carve_for_roles`], with `carver` for the terrain of each storey.
    fn carve_storeys<'a>(
        &'a self,
        roles: &'a [Role],
        carver: &'a dyn StoreyCarver,
        job: &'a mut Job,
    ) -> Pausable<'a, Result<Carving>>;
}

/// The error of [`Layout::resized`], for the layout called `name`.
pub(crate) fn refuse_size<T>(name: &str, size: Size, reason: &str) -> Result<T> {
    refuse!(
        "a {name} cannot be given the size {size}, because {reason}. \
         Use another layout, such as DungeonBspLayout."
    )
}

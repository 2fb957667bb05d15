//! What the machine is told, and what it asks for in return.

use dungeon_core::Error;

use super::states::{Built, Origin, Pace, RequestId};

#[derive(Debug)]
pub enum Event<W, D> {
    /// A request begins, in place of the one being worked on.
    Requested(RequestId, Origin, W),
    /// The work on a request gave a dungeon.
    Built(RequestId, D),
    /// The work on a request gave an error.
    Failed(RequestId, Error),
    Cancelled,
    Cleared,

    /// There is time to paint or to spawn.
    BudgetLeft,
    /// A frame begins, so the engine may have caught up with the level.
    FrameBegan,
    Painted(RequestId),
    Spawned(RequestId),
    Settled(RequestId),
    /// The game freed a node that the level is painted in.
    TargetFreed(RequestId, Error),

    /// The editor made a preview. A script's request goes on beside it.
    PreviewBuilt(RequestId, D, Pace),
    PreviewRemoved,
    /// Loading the scene, baking or undo set or removed the baked level.
    BakedSet(Option<D>),
}

/// Something for the driver to do while the generator is not bound.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect<D> {
    /// Resume whoever awaits `generate_async()`, with a map or with null.
    Complete(RequestId, Option<D>),
    /// Stop adding cells and nodes for this dungeon. Its nodes stay for now.
    Stop(D),
    /// Free all the nodes that a stopped dungeon still has.
    Free(D),
    /// Empty the targets and the overlays.
    ClearTargets,
    /// Log the error, and keep it for `get_last_error()`.
    Report(Error),
    EmitFailed(Error),
    /// An effect that is dropped if an earlier one ran a script that replaced this level.
    ForLevel(Built<D>, LevelEffect<D>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum LevelEffect<D> {
    /// Free a node of `old` or write cells, then send `Painted` if all cells are written.
    Paint {
        old: Option<D>,
    },
    /// Log the warnings, forget the last error, and point the overlays to the new map.
    MakeCurrent,
    EmitFullProgress,
    EmitGenerated,
    /// Add one node, or send `Spawned` if none is left.
    Spawn,
    /// Send `Settled` if the engine answers queries.
    CheckSettled,
    EmitReady,
}

//! The states of a generator's request and of its level.

/// The number of a request. Each result carries one, so that a stale result can be dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct RequestId(pub(super) u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    AtOnce,
    /// A little in each frame, within the frame's budget.
    Gradual,
}

/// Who asked for a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// `generate()` or `apply()`.
    Direct,
    /// `generate_async()`.
    Async,
    /// A game that starts with a baked level, whose cells and nodes are in the scene already.
    Baked,
    /// The editor. A preview emits no signal and logs nothing.
    Preview(Pace),
}

impl Origin {
    pub fn pace(self) -> Pace {
        match self {
            Self::Direct | Self::Baked => Pace::AtOnce,
            Self::Async => Pace::Gradual,
            Self::Preview(pace) => pace,
        }
    }

    pub fn is_preview(self) -> bool {
        matches!(self, Self::Preview(_))
    }
}

/// What the machine must know about a dungeon.
pub trait HasLevel: Clone {
    /// False for a map that is not shown, which has nothing to paint, spawn or wait for.
    fn has_level(&self) -> bool;
}

#[derive(Debug, PartialEq)]
pub enum RequestState<W> {
    Idle,
    /// The map is being made. The level is not touched yet.
    Working {
        id: RequestId,
        origin: Origin,
        work: W,
    },
}

/// A dungeon, with the request that made it.
#[derive(Clone, Debug, PartialEq)]
pub struct Built<D> {
    pub id: RequestId,
    pub origin: Origin,
    pub dungeon: D,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LevelState<D> {
    Empty,
    /// The scene holds a level, and no game has started it.
    Baked(D),
    /// The cells of `new` are being written. Scripts see `old` until all cells are.
    Painting {
        new: Built<D>,
        old: Option<D>,
    },
    /// The navigation region, the pieces and the spawns are being added.
    Spawning(Built<D>),
    /// The engine does not answer collision and navigation queries yet.
    Settling(Built<D>),
    Ready(Built<D>),
}

impl<D> LevelState<D> {
    /// The dungeon that `get_map()` and `get_gone_spawns()` both describe.
    pub fn current(&self) -> Option<&D> {
        match self {
            Self::Baked(dungeon) => Some(dungeon),
            Self::Painting { old, .. } => old.as_ref(),
            _ => self.newest().map(|built| &built.dungeon),
        }
    }

    /// The result of the last request that reached the level.
    pub fn newest(&self) -> Option<&Built<D>> {
        match self {
            Self::Empty | Self::Baked(_) => None,
            Self::Painting { new, .. } => Some(new),
            Self::Spawning(built) | Self::Settling(built) | Self::Ready(built) => Some(built),
        }
    }

    pub fn is_preview(&self) -> bool {
        self.newest().is_some_and(|built| built.origin.is_preview())
    }
}

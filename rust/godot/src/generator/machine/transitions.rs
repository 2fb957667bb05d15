//! How each event changes the state.

use std::mem::replace;

use dungeon_core::Error;

use super::events::{Effect, Event, LevelEffect};
use super::states::{Built, HasLevel, LevelState, Origin, Pace, RequestId, RequestState};

pub struct Machine<W, D> {
    request: RequestState<W>,
    level: LevelState<D>,
    last_id: RequestId,
}

impl<W, D> Default for Machine<W, D> {
    fn default() -> Self {
        Self { request: RequestState::Idle, level: LevelState::Empty, last_id: RequestId(0) }
    }
}

impl<W, D: HasLevel> Machine<W, D> {
    /// A number that no earlier request had.
    pub fn new_id(&mut self) -> RequestId {
        self.last_id.0 += 1;
        self.last_id
    }

    pub fn has_had_request(&self) -> bool {
        self.last_id != RequestId(0)
    }

    pub fn level(&self) -> &LevelState<D> {
        &self.level
    }

    /// The request that is being worked on.
    pub fn work(&mut self) -> Option<(RequestId, &mut W)> {
        match &mut self.request {
            RequestState::Idle => None,
            RequestState::Working { id, work, .. } => Some((*id, work)),
        }
    }

    /// Whether a map is being made or painted.
    pub fn is_generating(&self) -> bool {
        !self.is_idle() || matches!(self.level, LevelState::Painting { .. })
    }

    /// Whether `effect` is for a level that has been replaced since the effect was returned.
    pub fn is_stale(&self, effect: &Effect<D>) -> bool {
        matches!(effect, Effect::ForLevel(built, _) if !self.is_newest(built.id))
    }

    /// Changes the state, and returns the effects to run, in order.
    pub fn step(&mut self, event: Event<W, D>) -> Vec<Effect<D>> {
        match event {
            Event::Requested(id, origin, work) => {
                let effects = self.drop_request();
                self.request = RequestState::Working { id, origin, work };
                effects
            }
            Event::Built(id, dungeon) => match self.end_request(id) {
                Some(origin) => self.begin_level(Built { id, origin, dungeon }),
                None => Vec::new(),
            },
            Event::Failed(id, error) => match self.end_request(id) {
                Some(origin) => [complete(id, origin, None), announce_failure(error)].concat(),
                None => Vec::new(),
            },
            Event::Cancelled => self.drop_request(),
            Event::Cleared => {
                // The targets are emptied before old nodes go, as a node's script may then generate.
                let request = self.drop_request();
                let (stop, old) = self.stop_level();
                [request, stop, vec![Effect::ClearTargets], free(old)].concat()
            }
            Event::BudgetLeft => match &self.level {
                LevelState::Painting { new, old } => {
                    for_level(new, [LevelEffect::Paint { old: old.clone() }])
                }
                LevelState::Spawning(built) => for_level(built, [LevelEffect::Spawn]),
                _ => Vec::new(),
            },
            Event::FrameBegan => match &self.level {
                LevelState::Settling(built) => for_level(built, [LevelEffect::CheckSettled]),
                _ => Vec::new(),
            },
            Event::Painted(id) => match &self.level {
                LevelState::Painting { new, .. } if new.id == id => self.make_current(new.clone()),
                _ => Vec::new(),
            },
            Event::Spawned(id) => {
                if let LevelState::Spawning(built) = &self.level
                    && built.id == id
                {
                    self.level = LevelState::Settling(built.clone());
                }
                Vec::new()
            }
            Event::Settled(id) => match self.end_settling(id) {
                Some(built) if !built.origin.is_preview() => {
                    for_level(&built, [LevelEffect::EmitReady])
                }
                _ => Vec::new(),
            },
            Event::TargetFreed(id, error) => self.lose_target(id, error),
            Event::PreviewBuilt(id, dungeon, pace) => match self.level {
                LevelState::Baked(_) => Vec::new(),
                _ => self.begin_level(Built { id, origin: Origin::Preview(pace), dungeon }),
            },
            Event::PreviewRemoved if self.level.is_preview() => self.remove_level(),
            Event::PreviewRemoved => Vec::new(),
            Event::BakedSet(dungeon) => self.set_baked(dungeon),
        }
    }

    fn is_idle(&self) -> bool {
        matches!(self.request, RequestState::Idle)
    }

    fn is_newest(&self, id: RequestId) -> bool {
        self.level.newest().is_some_and(|built| built.id == id)
    }

    fn drop_request(&mut self) -> Vec<Effect<D>> {
        match replace(&mut self.request, RequestState::Idle) {
            RequestState::Idle => Vec::new(),
            RequestState::Working { id, origin, .. } => complete(id, origin, None),
        }
    }

    /// Ends the work on that request and gives its origin, unless the request is stale.
    fn end_request(&mut self, ended: RequestId) -> Option<Origin> {
        let RequestState::Working { id, origin, .. } = self.request else { return None };
        (id == ended).then(|| {
            self.request = RequestState::Idle;
            origin
        })
    }

    fn begin_level(&mut self, new: Built<D>) -> Vec<Effect<D>> {
        if new.origin == Origin::Baked {
            return self.make_current(new);
        }
        let (stop, old) = self.stop_level();
        if !new.dungeon.has_level() {
            return [stop, free(old), self.make_current(new)].concat();
        }
        self.level = LevelState::Painting { new: new.clone(), old: old.clone() };
        match new.origin.pace() {
            Pace::AtOnce => {
                [stop, free(old), for_level(&new, [LevelEffect::Paint { old: None }])].concat()
            }
            Pace::Gradual => stop,
        }
    }

    fn make_current(&mut self, new: Built<D>) -> Vec<Effect<D>> {
        let mut effects = complete(new.id, new.origin, Some(new.dungeon.clone()));
        effects.extend(for_level(&new, [LevelEffect::MakeCurrent]));
        // While a newer request is being worked on, the progress is that request's.
        if new.origin == Origin::Async && self.is_idle() {
            effects.extend(for_level(&new, [LevelEffect::EmitFullProgress]));
        }
        if !new.origin.is_preview() {
            effects.extend(for_level(&new, [LevelEffect::EmitGenerated]));
        }
        self.level = if new.dungeon.has_level() {
            LevelState::Spawning(new)
        } else {
            LevelState::Ready(new)
        };
        effects
    }

    fn end_settling(&mut self, id: RequestId) -> Option<Built<D>> {
        let LevelState::Settling(built) = &self.level else { return None };
        let built = Some(built.clone()).filter(|built| built.id == id)?;
        self.level = LevelState::Ready(built.clone());
        Some(built)
    }

    /// Empties the level. Gives the effects that stop it, and the dungeon whose nodes must go.
    fn stop_level(&mut self) -> (Vec<Effect<D>>, Option<D>) {
        match replace(&mut self.level, LevelState::Empty) {
            LevelState::Empty => (Vec::new(), None),
            // `old` was stopped when the painting began, and `new` has no nodes yet.
            LevelState::Painting { new, old } => (
                [complete(new.id, new.origin, None), vec![Effect::Stop(new.dungeon)]].concat(),
                old,
            ),
            LevelState::Baked(dungeon)
            | LevelState::Spawning(Built { dungeon, .. })
            | LevelState::Settling(Built { dungeon, .. })
            | LevelState::Ready(Built { dungeon, .. }) => {
                (vec![Effect::Stop(dungeon.clone())], Some(dungeon))
            }
        }
    }

    fn remove_level(&mut self) -> Vec<Effect<D>> {
        let (stop, old) = self.stop_level();
        [stop, free(old)].concat()
    }

    fn lose_target(&mut self, id: RequestId, error: Error) -> Vec<Effect<D>> {
        let outcome = match &self.level {
            LevelState::Painting { new, .. } if new.id == id && new.origin.is_preview() => vec![],
            // `generation_failed` promises that the old level is whole, and painting has removed it.
            LevelState::Painting { new, old: Some(_) } if new.id == id => {
                vec![Effect::Report(error)]
            }
            LevelState::Painting { new, old: None } if new.id == id => announce_failure(error),
            _ => {
                self.end_settling(id);
                return Vec::new();
            }
        };
        [self.remove_level(), outcome].concat()
    }

    /// The editor's history owns the nodes of a baked level that is replaced in this way.
    fn set_baked(&mut self, dungeon: Option<D>) -> Vec<Effect<D>> {
        let was_baked = matches!(self.level, LevelState::Baked(_));
        if !was_baked && dungeon.is_none() {
            return Vec::new();
        }
        let effects = if was_baked { Vec::new() } else { self.remove_level() };
        self.level = dungeon.map_or(LevelState::Empty, LevelState::Baked);
        effects
    }
}

/// Only `generate_async()` has a caller who waits.
fn complete<D>(id: RequestId, origin: Origin, dungeon: Option<D>) -> Vec<Effect<D>> {
    (origin == Origin::Async).then(|| Effect::Complete(id, dungeon)).into_iter().collect()
}

fn announce_failure<D>(error: Error) -> Vec<Effect<D>> {
    vec![Effect::Report(error.clone()), Effect::EmitFailed(error)]
}

fn free<D>(old: Option<D>) -> Vec<Effect<D>> {
    old.map(Effect::Free).into_iter().collect()
}

fn for_level<D: Clone, const N: usize>(
    built: &Built<D>,
    effects: [LevelEffect<D>; N],
) -> Vec<Effect<D>> {
    effects.map(|effect| Effect::ForLevel(built.clone(), effect)).into()
}

//! Random sequences of calls, frames and failures, with handlers that call back at any effect.

use std::collections::HashMap;

use dungeon_core::Error;
use dungeon_core::base::random::{Stage, Stream};

use super::events::{Effect, Event, LevelEffect};
use super::states::{HasLevel, LevelState, Origin, RequestId};
use super::transitions::Machine;

/// A dungeon is the number of its request.
impl HasLevel for RequestId {
    fn has_level(&self) -> bool {
        true
    }
}

/// What has happened to one dungeon.
#[derive(Default)]
struct History {
    is_painted: bool,
    is_stopped: bool,
    has_nodes: bool,
    generated_count: u32,
    ready_count: u32,
}

/// Runs effects as the driver does, and checks each against the promises of the generator.
struct Game {
    machine: Machine<(), RequestId>,
    rng: Stream,
    dungeons: HashMap<RequestId, History>,
    /// How often each async request was completed.
    completions: HashMap<RequestId, u32>,
    /// How many more calls handlers may make, so that every sequence ends.
    callbacks_left: u32,
}

impl Game {
    fn one_in(&mut self, count: i32) -> bool {
        self.rng.between(1, count) == 1
    }

    fn call(&mut self) {
        match self.rng.between(0, 6) {
            // `generate()` and `apply()` differ only in where the map comes from.
            0 | 1 => {
                let id = self.machine.new_id();
                self.send(Event::Requested(id, Origin::Direct, ()));
                self.finish_work(id);
            }
            2..=4 => {
                let id = self.machine.new_id();
                self.completions.insert(id, 0);
                self.send(Event::Requested(id, Origin::Async, ()));
            }
            5 => self.send(Event::Cancelled),
            _ => self.send(Event::Cleared),
        }
    }

    fn finish_work(&mut self, id: RequestId) {
        if self.one_in(5) {
            let before = self.machine.level().clone();
            let effects = self.machine.step(Event::Failed(id, Error::Cancelled));
            assert_eq!(*self.machine.level(), before, "a failure leaves the level");
            self.run_all(effects);
        } else {
            self.send(Event::Built(id, id));
        }
    }

    fn frame(&mut self) {
        if let Some(id) = self.machine.work().map(|(id, ())| id).filter(|_| self.one_in(2)) {
            self.finish_work(id);
        }
        self.send(Event::BudgetLeft);
        self.send(Event::FrameBegan);
    }

    fn send(&mut self, event: Event<(), RequestId>) {
        let effects = self.machine.step(event);
        self.run_all(effects);
    }

    fn run_all(&mut self, effects: Vec<Effect<RequestId>>) {
        for effect in effects {
            if !self.machine.is_stale(&effect) {
                self.run(effect);
            }
        }
    }

    fn run(&mut self, effect: Effect<RequestId>) {
        match effect {
            Effect::Complete(id, dungeon) => {
                *self.completions.get_mut(&id).expect("only async requests complete") += 1;
                assert!(dungeon.is_none() || self.is_current(id));
            }
            Effect::Stop(id) => {
                let history = self.history(id);
                assert!(!history.is_stopped, "a dungeon is stopped once");
                history.is_stopped = true;
            }
            Effect::Free(id) => self.free(id),
            Effect::ClearTargets | Effect::Report(_) => {}
            Effect::EmitFailed(_) => self.maybe_call_back(),
            Effect::ForLevel(built, effect) => self.run_for_level(built.id, built.origin, effect),
        }
    }

    fn run_for_level(&mut self, id: RequestId, origin: Origin, effect: LevelEffect<RequestId>) {
        assert!(!self.history(id).is_stopped, "{effect:?} ran for a replaced level");
        if let LevelEffect::Paint { old } = effect {
            return self.paint(id, origin, old);
        }
        assert!(self.is_current(id) && self.history(id).is_painted, "{effect:?} came too early");
        let mut outcome = None;
        match effect {
            LevelEffect::MakeCurrent => return,
            LevelEffect::EmitGenerated => self.history(id).generated_count += 1,
            LevelEffect::EmitReady => self.history(id).ready_count += 1,
            LevelEffect::Spawn if self.one_in(3) => outcome = Some(Event::Spawned(id)),
            LevelEffect::Spawn => self.history(id).has_nodes = true,
            LevelEffect::CheckSettled => outcome = self.one_in(2).then_some(Event::Settled(id)),
            LevelEffect::EmitFullProgress | LevelEffect::Paint { .. } => {}
        }
        self.maybe_call_back();
        outcome.into_iter().for_each(|event| self.send(event));
    }

    fn paint(&mut self, id: RequestId, origin: Origin, old: Option<RequestId>) {
        if self.one_in(20) {
            return self.send(Event::TargetFreed(id, Error::Cancelled));
        }
        old.into_iter().for_each(|old| self.free(old));
        self.maybe_call_back();
        if origin == Origin::Direct || self.one_in(3) {
            self.history(id).is_painted = true;
            self.send(Event::Painted(id));
        }
    }

    fn free(&mut self, id: RequestId) {
        assert!(self.history(id).is_stopped, "nodes are freed only after their level is stopped");
        self.history(id).has_nodes = false;
        self.maybe_call_back();
    }

    fn maybe_call_back(&mut self) {
        if self.callbacks_left > 0 && self.one_in(5) {
            self.callbacks_left -= 1;
            self.call();
        }
    }

    fn history(&mut self, id: RequestId) -> &mut History {
        self.dungeons.entry(id).or_default()
    }

    fn is_current(&self, id: RequestId) -> bool {
        self.machine.level().current() == Some(&id)
    }

    fn is_at_rest(&self) -> bool {
        let level = self.machine.level();
        !self.machine.is_generating() && matches!(level, LevelState::Empty | LevelState::Ready(_))
    }
}

#[test]
fn any_sequence_of_calls_ends_with_one_level_and_every_request_answered() {
    let mut ready_levels = 0;
    for seed in 0..3000 {
        let mut game = Game {
            machine: Machine::default(),
            rng: Stream::new(seed, 1, Stage::Layout, 0),
            dungeons: HashMap::new(),
            completions: HashMap::new(),
            callbacks_left: 12,
        };
        for _ in 0..40 {
            if game.one_in(4) { game.call() } else { game.frame() }
        }
        let comes_to_rest = (0..1000).any(|_| {
            game.frame();
            game.is_at_rest()
        });
        assert!(comes_to_rest, "seed {seed} never comes to rest");

        assert!(game.completions.values().all(|&count| count == 1), "seed {seed}");
        for (&id, history) in &game.dungeons {
            let counts = (history.generated_count, history.ready_count);
            if game.is_current(id) {
                assert_eq!(counts, (1, 1), "seed {seed}");
            } else {
                assert!(history.is_stopped && !history.has_nodes, "seed {seed} leaks {id:?}");
                assert!(matches!(counts, (0, 0) | (1, 0) | (1, 1)), "seed {seed}");
            }
            ready_levels += history.ready_count;
        }
    }
    assert!(ready_levels > 3000, "the sequences reach the last state");
}

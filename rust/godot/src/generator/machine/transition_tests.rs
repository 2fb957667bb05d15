//! Every event in every state. A dungeon is a name, and a state or an effect is written as text.

use dungeon_core::Error;

use super::events::{Effect, Event, LevelEffect};
use super::states::{HasLevel, LevelState, Origin, Pace, RequestId};
use super::transitions::Machine;

type Name = &'static str;
type TestMachine = Machine<(), Name>;
type TestEvent = Event<(), Name>;

impl HasLevel for Name {
    fn has_level(&self) -> bool {
        *self != "map"
    }
}

/// The request that made the level of each prepared state.
const LEVEL: RequestId = RequestId(100);
/// The request that is being worked on.
const WORK: RequestId = RequestId(200);
const STALE: RequestId = RequestId(99);

const STATES: [&str; 7] = [
    "Empty",
    "Baked a",
    "Painting a",
    "Painting a over old",
    "Spawning a",
    "Settling a",
    "Ready a",
];

fn error() -> Error {
    Error::Refused("no".into())
}

/// A machine in one of [`STATES`], whose level has that origin.
fn machine_in(state: &str, origin: Origin) -> TestMachine {
    let begin = |id, origin, name| match origin {
        Origin::Preview(pace) => vec![Event::PreviewBuilt(id, name, pace)],
        _ => vec![Event::Requested(id, origin, ()), Event::Built(id, name)],
    };
    let mut events = Vec::new();
    if state == "Baked a" {
        events.push(Event::BakedSet(Some("a")));
    } else if state != "Empty" {
        if state.ends_with("old") {
            events.extend(begin(STALE, Origin::Direct, "old"));
            events.push(Event::Painted(STALE));
        }
        events.extend(begin(LEVEL, origin, "a"));
        events.extend([Event::Painted(LEVEL), Event::Spawned(LEVEL), Event::Settled(LEVEL)]);
    }
    let mut machine = TestMachine::default();
    for event in events {
        if describe_state(&machine) != state {
            machine.step(event);
        }
    }
    assert_eq!(describe_state(&machine), state);
    machine
}

fn describe_state(machine: &TestMachine) -> String {
    match machine.level() {
        LevelState::Empty => "Empty".into(),
        LevelState::Baked(name) => format!("Baked {name}"),
        LevelState::Painting { new, old: None } => format!("Painting {}", new.dungeon),
        LevelState::Painting { new, old: Some(old) } => {
            format!("Painting {} over {old}", new.dungeon)
        }
        LevelState::Spawning(built) => format!("Spawning {}", built.dungeon),
        LevelState::Settling(built) => format!("Settling {}", built.dungeon),
        LevelState::Ready(built) => format!("Ready {}", built.dungeon),
    }
}

fn describe_effect(effect: &Effect<Name>) -> String {
    match effect {
        Effect::Complete(id, name) => format!("Complete {} with {}", id.0, name.unwrap_or("null")),
        Effect::Stop(name) => format!("Stop {name}"),
        Effect::Free(name) => format!("Free {name}"),
        Effect::ClearTargets => "ClearTargets".into(),
        Effect::Report(_) => "Report".into(),
        Effect::EmitFailed(_) => "EmitFailed".into(),
        Effect::ForLevel(built, LevelEffect::Paint { old: Some(old) }) => {
            format!("Paint {} over {old}", built.dungeon)
        }
        Effect::ForLevel(built, LevelEffect::Paint { old: None }) => {
            format!("Paint {}", built.dungeon)
        }
        Effect::ForLevel(built, effect) => format!("{effect:?} {}", built.dungeon),
    }
}

/// The new state, and after a colon the effects.
fn step(machine: &mut TestMachine, event: TestEvent) -> String {
    let effects: Vec<_> = machine.step(event).iter().map(describe_effect).collect();
    let state = describe_state(machine);
    if effects.is_empty() { state } else { format!("{state}: {}", effects.join(", ")) }
}

/// The outcome of `event` in each of [`STATES`], while a request of `working` is under way.
fn outcomes(level: Origin, working: Option<Origin>, event: fn() -> TestEvent) -> [String; 7] {
    STATES.map(|state| {
        let mut machine = machine_in(state, level);
        working.into_iter().for_each(|it| drop(machine.step(Event::Requested(WORK, it, ()))));
        step(&mut machine, event())
    })
}

/// [`STATES`] with no effect, except for the outcomes at those indexes.
fn unchanged_except<const N: usize>(changes: [(usize, &str); N]) -> [String; 7] {
    let mut outcomes = STATES.map(String::from);
    changes.into_iter().for_each(|(index, outcome)| outcomes[index] = outcome.into());
    outcomes
}

fn unchanged_with(effects: &str) -> [String; 7] {
    STATES.map(|state| format!("{state}: {effects}"))
}

#[test]
fn a_request_leaves_the_level_and_replaces_only_the_request_before_it() {
    let request = || Event::Requested(RequestId(300), Origin::Direct, ());
    assert_eq!(outcomes(Origin::Async, None, request), STATES);
    assert_eq!(outcomes(Origin::Async, Some(Origin::Direct), request), STATES);
    assert_eq!(
        outcomes(Origin::Async, Some(Origin::Async), request),
        unchanged_with("Complete 200 with null")
    );
}

#[test]
fn cancelling_ends_the_request_but_not_a_painting() {
    assert_eq!(outcomes(Origin::Async, None, || Event::Cancelled), STATES);
    assert_eq!(
        outcomes(Origin::Async, Some(Origin::Async), || Event::Cancelled),
        unchanged_with("Complete 200 with null")
    );
}

#[test]
fn a_failure_leaves_the_level() {
    let failed = || Event::Failed(WORK, error());
    assert_eq!(
        outcomes(Origin::Async, Some(Origin::Direct), failed),
        unchanged_with("Report, EmitFailed")
    );
    assert_eq!(
        outcomes(Origin::Async, Some(Origin::Async), failed),
        unchanged_with("Complete 200 with null, Report, EmitFailed")
    );
}

#[test]
fn a_direct_result_frees_the_old_nodes_and_paints_at_once() {
    let replaced = "Painting b over a: Stop a, Free a, Paint b";
    assert_eq!(
        outcomes(Origin::Async, Some(Origin::Direct), || Event::Built(WORK, "b")),
        [
            "Painting b: Paint b",
            replaced,
            "Painting b: Complete 100 with null, Stop a, Paint b",
            "Painting b over old: Complete 100 with null, Stop a, Free old, Paint b",
            replaced,
            replaced,
            replaced,
        ]
    );
}

#[test]
fn an_async_result_keeps_the_old_dungeon_current_while_it_is_painted() {
    let replaced = "Painting b over a: Stop a";
    assert_eq!(
        outcomes(Origin::Async, Some(Origin::Async), || Event::Built(WORK, "b")),
        [
            "Painting b",
            replaced,
            "Painting b: Complete 100 with null, Stop a",
            "Painting b over old: Complete 100 with null, Stop a",
            replaced,
            replaced,
            replaced,
        ]
    );
    assert_eq!(machine_in("Painting a over old", Origin::Async).level().current(), Some(&"old"));
}

#[test]
fn a_map_without_a_level_is_ready_at_once() {
    let built = || Event::Built(WORK, "map");
    assert_eq!(
        outcomes(Origin::Direct, Some(Origin::Direct), built)[6],
        "Ready map: Stop a, Free a, MakeCurrent map, EmitGenerated map"
    );
    assert_eq!(
        outcomes(Origin::Direct, Some(Origin::Async), built)[0],
        "Ready map: Complete 200 with map, MakeCurrent map, EmitFullProgress map, EmitGenerated map"
    );
}

#[test]
fn a_game_starts_a_baked_level_without_painting_or_freeing() {
    assert_eq!(
        outcomes(Origin::Direct, Some(Origin::Baked), || Event::Built(WORK, "b"))[1],
        "Spawning b: MakeCurrent b, EmitGenerated b"
    );
}

#[test]
fn clearing_empties_every_state() {
    let cleared = "Empty: Stop a, ClearTargets, Free a";
    assert_eq!(
        outcomes(Origin::Async, None, || Event::Cleared),
        [
            "Empty: ClearTargets",
            cleared,
            "Empty: Complete 100 with null, Stop a, ClearTargets",
            "Empty: Complete 100 with null, Stop a, ClearTargets, Free old",
            cleared,
            cleared,
            cleared,
        ]
    );
    assert_eq!(
        outcomes(Origin::Async, Some(Origin::Async), || Event::Cleared)[0],
        "Empty: Complete 200 with null, ClearTargets"
    );
}

#[test]
fn time_goes_to_painting_spawning_and_settling() {
    assert_eq!(
        outcomes(Origin::Async, None, || Event::BudgetLeft),
        unchanged_except([
            (2, "Painting a: Paint a"),
            (3, "Painting a over old: Paint a over old"),
            (4, "Spawning a: Spawn a"),
        ])
    );
    assert_eq!(
        outcomes(Origin::Async, None, || Event::FrameBegan),
        unchanged_except([(5, "Settling a: CheckSettled a")])
    );
}

#[test]
fn a_painted_level_becomes_current() {
    for (level, working, effects) in [
        (Origin::Direct, None, "MakeCurrent a, EmitGenerated a"),
        (
            Origin::Async,
            None,
            "Complete 100 with a, MakeCurrent a, EmitFullProgress a, EmitGenerated a",
        ),
        (Origin::Async, Some(Origin::Async), "Complete 100 with a, MakeCurrent a, EmitGenerated a"),
        (Origin::Preview(Pace::Gradual), None, "MakeCurrent a"),
    ] {
        let painted = format!("Spawning a: {effects}");
        assert_eq!(
            outcomes(level, working, || Event::Painted(LEVEL)),
            unchanged_except([(2, &painted), (3, &painted)])
        );
    }
}

#[test]
fn a_level_settles_after_its_spawns_and_is_then_ready() {
    assert_eq!(
        outcomes(Origin::Direct, None, || Event::Spawned(LEVEL)),
        unchanged_except([(4, "Settling a")])
    );
    assert_eq!(
        outcomes(Origin::Direct, None, || Event::Settled(LEVEL)),
        unchanged_except([(5, "Ready a: EmitReady a")])
    );
    assert_eq!(
        outcomes(Origin::Preview(Pace::AtOnce), None, || Event::Settled(LEVEL)),
        unchanged_except([(5, "Ready a")])
    );
}

#[test]
fn a_freed_target_is_a_failure_only_if_no_old_level_was_lost() {
    let freed = || Event::TargetFreed(LEVEL, error());
    assert_eq!(
        outcomes(Origin::Async, None, freed),
        unchanged_except([
            (2, "Empty: Complete 100 with null, Stop a, Report, EmitFailed"),
            (3, "Empty: Complete 100 with null, Stop a, Free old, Report"),
            (5, "Ready a"),
        ])
    );
    assert_eq!(
        outcomes(Origin::Preview(Pace::Gradual), None, freed),
        unchanged_except([(2, "Empty: Stop a"), (3, "Empty: Stop a, Free old"), (5, "Ready a")])
    );
}

#[test]
fn a_stale_result_changes_nothing() {
    let stale: [fn() -> TestEvent; 6] = [
        || Event::Built(STALE, "b"),
        || Event::Failed(STALE, error()),
        || Event::Painted(STALE),
        || Event::Spawned(STALE),
        || Event::Settled(STALE),
        || Event::TargetFreed(STALE, error()),
    ];
    for event in stale {
        assert_eq!(outcomes(Origin::Async, None, event), STATES, "{:?}", event());
        assert_eq!(outcomes(Origin::Async, Some(Origin::Async), event), STATES, "{:?}", event());
    }
}

#[test]
fn a_step_of_painting_is_stale_once_a_newer_level_has_begun() {
    let mut machine = machine_in("Painting a", Origin::Async);
    let paint = machine.step(Event::BudgetLeft).remove(0);
    machine.step(Event::Requested(WORK, Origin::Direct, ()));
    assert!(!machine.is_stale(&paint), "the newer request may still fail");
    machine.step(Event::Built(WORK, "b"));
    assert!(machine.is_stale(&paint));
    assert_eq!(step(&mut machine, Event::Painted(LEVEL)), "Painting b");
}

#[test]
fn a_preview_replaces_any_level_but_a_baked_one() {
    let replaced = "Painting b over a: Stop a, Free a, Paint b";
    assert_eq!(
        outcomes(Origin::Direct, None, || Event::PreviewBuilt(WORK, "b", Pace::AtOnce)),
        [
            "Painting b: Paint b",
            "Baked a",
            "Painting b: Stop a, Paint b",
            "Painting b over old: Stop a, Free old, Paint b",
            replaced,
            replaced,
            replaced,
        ]
    );
}

#[test]
fn removing_the_preview_removes_no_other_level() {
    assert_eq!(outcomes(Origin::Direct, None, || Event::PreviewRemoved), STATES);
    let removed = "Empty: Stop a, Free a";
    assert_eq!(
        outcomes(Origin::Preview(Pace::Gradual), None, || Event::PreviewRemoved),
        ["Empty", "Baked a", "Empty: Stop a", "Empty: Stop a, Free old", removed, removed, removed]
    );
}

#[test]
fn a_baked_level_replaces_any_level_and_leaves_baked_nodes_to_the_history() {
    let replaced = "Baked b: Stop a, Free a";
    assert_eq!(
        outcomes(Origin::Direct, None, || Event::BakedSet(Some("b"))),
        [
            "Baked b",
            "Baked b",
            "Baked b: Stop a",
            "Baked b: Stop a, Free old",
            replaced,
            replaced,
            replaced,
        ]
    );
    assert_eq!(
        outcomes(Origin::Direct, None, || Event::BakedSet(None)),
        unchanged_except([(1, "Empty")])
    );
}

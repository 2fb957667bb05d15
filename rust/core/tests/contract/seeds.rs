//! The settings decide whether a map is made, not the seed.

use dungeon_core::{Request, generate};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::{config, layouts, population};

/// The seeds that every case tries, and the seeds that measure a case whose seeds disagree.
const FIRST_SEEDS: i64 = 6;
const ALL_SEEDS: i64 = 100;

/// Nobody builds a game on settings that give a map for fewer of [`ALL_SEEDS`].
const USABLE_SEEDS: usize = 10;

/// Prints a line for all settings that some seeds pass and others fail, which the soak collects.
#[test]
fn seeds_agree_on_whether_settings_work() {
    let cases = (layouts(), any::<i64>(), 1..20_i64, population::populations());
    let usable = std::cell::Cell::new(0);
    let result =
        TestRunner::new(config(400)).run(&cases, |((layout, _), seed, depth, population)| {
            let request =
                Request { population: Some(population), depth, ..Request::of_shared(layout, seed) };
            let errors = |count| -> Vec<_> {
                let with = |offset| Request { seed: seed.wrapping_add(offset), ..request.clone() };
                (0..count).filter_map(|offset| generate(&with(offset)).err()).collect()
            };
            if (1..FIRST_SEEDS as usize).contains(&errors(FIRST_SEEDS).len()) {
                let errors = errors(ALL_SEEDS);
                let passed = ALL_SEEDS as usize - errors.len();
                let line =
                    format!("{passed} of {ALL_SEEDS} pass. {} {:?}", errors[0], request.layout);
                println!("Depends on the seed: {line}");
                usable.set(usable.get() + u32::from(passed >= USABLE_SEEDS));
            }
            Ok(())
        });
    if let Err(failure) = result {
        panic!("{failure}");
    }
    assert_eq!(usable.get(), 0, "settings that seem to work fail for some seeds");
}

//! Tiny crates that show each kind of fault being caught.

use crate::rules;

const CLEAN: [(&str, &str); 10] = [
    ("lib.rs", "mod low; mod high; mod old_paths; pub use high::Top; pub use low::Bottom;"),
    ("old_paths.rs", "pub mod names { pub use crate::high::Top as Old; }"),
    ("low/mod.rs", "mod a; mod b; mod deep; pub use a::Bottom;"),
    ("low/a.rs", "pub struct Bottom;"),
    ("low/b.rs", "use super::a::Bottom; pub(in crate::low) fn f() {} #[path = \"part.rs\"] mod c;"),
    ("low/part.rs", "use super::f;"),
    ("low/deep/mod.rs", "mod x; mod y;"),
    ("low/deep/x.rs", "use crate::low::b::f;"),
    ("low/deep/y.rs", "use super::x::X;"),
    ("high/mod.rs", "use crate::Bottom; #[macro_export] macro_rules! shout { () => {} }"),
];

/// The faults of the clean crate after `text` is added to the end of `file`.
fn faults_with(file: &str, text: &str) -> Vec<String> {
    let root = tempfile::tempdir().unwrap();
    for (file, text) in CLEAN.into_iter().chain([(file, text)]) {
        let path = root.path().join(file);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        let before = std::fs::read_to_string(&path).unwrap_or_default();
        std::fs::write(path, before + text).unwrap();
    }
    rules::faults(root.path(), &["low", "high"])
}

#[test]
fn allowed_imports_pass() {
    for (file, text) in [
        ("low/a.rs", "use std::fmt; // crate::high::Top"),
        ("low/a.rs", "#[cfg(test)] mod tests { use crate::high::Top; }"),
        ("low/a.rs", "mod inner { use super::*; }"),
        ("low/mod.rs", "#[doc(hidden)] pub use crate::old_paths::names::*;"),
    ] {
        assert_eq!(faults_with(file, text), [""; 0], "{text}");
    }
}

#[test]
fn an_import_against_the_order_fails_however_it_is_written() {
    for (text, import) in [
        ("use crate::high::Top;", "crate::high::Top"),
        ("use crate::{high::{self as other}};", "crate::high"),
        ("use crate::high::*;", "crate::high::*"),
        ("use super::super::high::Top;", "super::super::high::Top"),
        ("use crate::Top;", "crate::Top"),
        ("use crate::shout;", "crate::shout"),
        ("fn f() { shout!(); }", "shout!"),
        ("fn f(_: Vec<crate::high::Top>) {}", "crate::high::Top"),
        ("fn f() { vec![(crate::Top::new())]; }", "crate::Top::new"),
        ("macro_rules! m { () => { $crate::high::f() } }", "crate::high::f"),
        ("macro_rules! m { () => { use $crate::{high::Top}; } }", "crate::high::Top"),
        ("#[init(val = crate::high::f())] struct S;", "crate::high::f"),
    ] {
        let fault = format!("low/a.rs imports `{import}`, but high comes after low.");
        assert_eq!(faults_with("low/a.rs", text), [fault]);
    }
}

#[test]
fn a_module_with_a_path_counts_as_part_of_the_file_that_declares_it() {
    assert_eq!(
        faults_with("low/part.rs", "use crate::high::Top;"),
        ["low/b.rs imports `crate::high::Top`, but high comes after low."]
    );
}

#[test]
fn an_unlisted_folder_or_file_fails() {
    assert_eq!(faults_with("extra/mod.rs", ""), ["extra is not in the list of folders."]);
    assert_eq!(faults_with("extra.rs", ""), ["extra.rs is not in the list of folders."]);
}

#[test]
fn a_cycle_fails_at_any_depth() {
    assert_eq!(
        faults_with("low/deep/x.rs", "use super::y::Y;"),
        [
            "low/deep/x.rs imports `super::y::Y`, which is part of a cycle in low/deep.",
            "low/deep/y.rs imports `super::x::X`, which is part of a cycle in low/deep.",
        ]
    );
    assert_eq!(
        faults_with("low/a.rs", "use super::deep::y::Y;"),
        [
            "low/a.rs imports `super::deep::y::Y`, which is part of a cycle in low.",
            "low/b.rs imports `super::a::Bottom`, which is part of a cycle in low.",
            "low/deep/x.rs imports `crate::low::b::f`, which is part of a cycle in low.",
        ]
    );
}

#[test]
fn an_import_from_a_parent_fails() {
    for (import, parent) in [
        ("super::Item", "low/deep/mod.rs"),
        ("crate::low::Bottom", "low/mod.rs"),
        ("crate::Bottom", "low/mod.rs"),
        ("crate::Unknown", "lib.rs"),
    ] {
        let fault = format!("low/deep/y.rs imports `{import}` from its parent {parent}.");
        assert_eq!(faults_with("low/deep/y.rs", &format!("use {import};")), [fault]);
    }
}

#[test]
fn only_a_hidden_glob_in_a_mod_file_may_use_the_old_paths() {
    for (file, start, last) in [
        ("low/mod.rs", "pub use", "*"),
        ("low/mod.rs", "#[doc(hidden)] pub use", "Old"),
        ("low/a.rs", "#[doc(hidden)] pub use", "*"),
    ] {
        let import = format!("crate::old_paths::names::{last}");
        let fault = format!("{file} imports `{import}`, which is an old path.");
        assert_eq!(faults_with(file, &format!("{start} {import};")), [fault]);
    }
}

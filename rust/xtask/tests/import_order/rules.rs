//! Finds the file that each import leads to, and lists the imports that break a rule.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::sources::{self, Import, OLD_PATHS, Segments, Source};

type Sources = BTreeMap<Segments, Source>;

/// For two files or subfolders of one folder, an import by which the first uses the second.
type Edges = BTreeMap<(Segments, Segments), String>;

/// A sentence for each fault of the crate whose `src` folder is `root`.
pub fn faults(root: &Path, order: &[&str]) -> Vec<String> {
    let mut faults = unlisted(root, order);
    let sources = sources::read(root);
    let rank = |module: &Segments| order.iter().position(|folder| *folder == module[0]);
    let mut edges = Edges::new();
    for (from, source) in &sources {
        if from.is_empty() || from[0] == OLD_PATHS {
            continue;
        }
        for (name, to) in targets(&sources, from) {
            let import = format!("{} imports `{name}`", source.file);
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            if shared == from.len() {
                continue;
            } else if shared == to.len() {
                let parent = &sources[&to].file;
                faults.insert(format!("{import} from its parent {parent}."));
            } else if to[0] == OLD_PATHS {
                faults.insert(format!("{import}, which is an old path."));
            } else if shared > 0 {
                edges.entry((from[..=shared].to_vec(), to[..=shared].to_vec())).or_insert(import);
            } else if rank(from).zip(rank(&to)).is_some_and(|(from, to)| from < to) {
                faults.insert(format!("{import}, but {} comes after {}.", to[0], from[0]));
            }
        }
    }
    for ((from, to), import) in &edges {
        if reaches(&edges, to, from) {
            let folder = from[..from.len() - 1].join("/");
            faults.insert(format!("{import}, which is part of a cycle in {folder}."));
        }
    }
    faults.into_iter().collect()
}

fn unlisted(root: &Path, order: &[&str]) -> BTreeSet<String> {
    let mut faults = BTreeSet::new();
    for entry in root.read_dir().unwrap() {
        let name = entry.unwrap().file_name().to_string_lossy().into_owned();
        let is_root_file = matches!(name.strip_suffix(".rs"), Some("lib" | OLD_PATHS));
        if !is_root_file && !name.starts_with('.') && !order.contains(&name.as_str()) {
            faults.insert(format!("{name} is not in the list of folders."));
        }
    }
    faults
}

/// Each path or macro of this crate that the file of `module` names, with the module it leads to.
fn targets(sources: &Sources, module: &Segments) -> Vec<(String, Segments)> {
    let source = &sources[module];
    let mut targets = Vec::new();
    for import in &source.imports {
        targets.extend(resolve(sources, module, import).map(|to| (import.path.join("::"), to)));
    }
    for name in &source.called_macros {
        let is_in_scope = source.defined_macros.contains(name)
            || source.imports.iter().any(|import| import.binds.as_ref() == Some(name));
        if !is_in_scope {
            targets.extend(module_of_macro(sources, name).map(|to| (format!("{name}!"), to)));
        }
    }
    targets
}

/// The module whose file `import` leads to. `None` for a path into another crate.
fn resolve(sources: &Sources, module: &[String], import: &Import) -> Option<Segments> {
    let mut path = [module, &import.inline_modules].concat();
    let first = &import.path[..1];
    let is_child = sources.contains_key(&[&path[..], first].concat());
    if !is_child && !matches!(first[0].as_str(), "crate" | "self" | "super") {
        return None;
    }
    for segment in &import.path {
        match segment.as_str() {
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" => {}
            _ => path.push(segment.clone()),
        }
    }
    let length = (0..=path.len()).rfind(|&length| sources.contains_key(&path[..length]))?;
    if length == 0
        && !module.is_empty()
        && let Some(name) = path.first()
    {
        let exports = &sources[&Segments::new()].imports;
        if let Some(export) = exports.iter().find(|export| export.binds.as_ref() == Some(name)) {
            let path = [&export.path[..], &path[1..]].concat();
            return resolve(sources, &[], &Import { path, inline_modules: vec![], binds: None });
        }
        return Some(module_of_macro(sources, name).unwrap_or_default());
    }
    Some(path[..length].to_vec())
}

fn module_of_macro(sources: &Sources, name: &String) -> Option<Segments> {
    let (module, _) = sources.iter().find(|(_, source)| source.defined_macros.contains(name))?;
    Some(module.clone())
}

fn reaches(edges: &Edges, start: &Segments, goal: &Segments) -> bool {
    let mut seen = BTreeSet::from([start]);
    let mut pending = vec![start];
    while let Some(module) = pending.pop() {
        for (from, to) in edges.keys() {
            if from == module && seen.insert(to) {
                pending.push(to);
            }
        }
    }
    seen.contains(goal)
}

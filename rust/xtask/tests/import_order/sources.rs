//! Reads the files of a crate, and lists the paths that each file names.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use proc_macro2::{Spacing, TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, ExprLit, ItemMacro, ItemMod, ItemUse, Lit, Macro, UseTree, Visibility};

/// The segments of a path. The module of `lib.rs` has none.
pub type Segments = Vec<String>;

/// The file of re-exports that keeps the paths of earlier releases compiling.
pub const OLD_PATHS: &str = "old_paths";

pub struct Import {
    pub path: Segments,
    /// The inline modules around the import, which `super` leaves first.
    pub inline_modules: Segments,
    /// The name that a `use` item brings into scope.
    pub binds: Option<String>,
}

#[derive(Default)]
pub struct Source {
    /// The path from the crate's `src` folder.
    pub file: String,
    pub imports: Vec<Import>,
    pub defined_macros: Vec<String>,
    /// The macros that are called by a bare name, which needs no `use` item.
    pub called_macros: Vec<String>,
    folder: PathBuf,
    children: Vec<Segments>,
    inline_modules: Segments,
}

/// Every file that `lib.rs` reaches through `mod` items, by its module.
pub fn read(root: &Path) -> BTreeMap<Segments, Source> {
    let mut sources = BTreeMap::new();
    let mut pending = vec![Segments::new()];
    while let Some(module) = pending.pop() {
        let stem = if module.is_empty() { "lib".to_owned() } else { module.join("/") };
        let file = [format!("{stem}.rs"), format!("{stem}/mod.rs")]
            .into_iter()
            .find(|file| root.join(file).is_file())
            .unwrap_or_else(|| panic!("the module {stem} has no file"));
        let path = root.join(&file);
        let mut source = Source { file, folder: path.with_file_name(""), ..Source::default() };
        source.visit_file(&parse(&path));
        pending.extend(source.children.iter().map(|child| [&module[..], child].concat()));
        sources.insert(module, source);
    }
    sources
}

fn parse(path: &Path) -> syn::File {
    let text = std::fs::read_to_string(path).unwrap();
    syn::parse_file(&text).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The file that a module's `#[path]` names.
fn path_attribute(attributes: &[Attribute]) -> Option<String> {
    let attribute = attributes.iter().find(|attribute| attribute.path().is_ident("path"))?;
    match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(file), .. }) => Some(file.value()),
        _ => None,
    }
}

fn has_attribute(attributes: &[Attribute], name: &str, argument: &str) -> bool {
    let mut lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.any(|list| list.path.is_ident(name) && list.tokens.to_string() == argument)
}

impl Source {
    fn add(&mut self, path: Segments, binds: Option<String>) {
        self.imports.push(Import { path, inline_modules: self.inline_modules.clone(), binds });
    }

    /// A path of one segment is a local name, or a name that a `use` item has already listed.
    fn add_inline(&mut self, path: Segments) {
        if path.len() > 1 {
            self.add(path, None);
        }
    }

    fn add_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |last: &syn::Ident| {
            let mut path = prefix.to_vec();
            path.extend((last != "self" || prefix.is_empty()).then(|| last.to_string()));
            path
        };
        match tree {
            UseTree::Path(step) => self.add_tree(&with(&step.ident), &step.tree),
            UseTree::Name(leaf) => self.add(with(&leaf.ident), with(&leaf.ident).pop()),
            UseTree::Rename(leaf) => self.add(with(&leaf.ident), Some(leaf.rename.to_string())),
            UseTree::Glob(_) => self.add([prefix, &["*".to_owned()]].concat(), None),
            UseTree::Group(group) => group.items.iter().for_each(|it| self.add_tree(prefix, it)),
        }
    }

    /// Finds the paths in tokens that `syn` leaves unparsed. `prefix` is the path before the
    /// braces of `a::{b, c}`.
    fn add_tokens(&mut self, prefix: &[String], tokens: TokenStream) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let mut path = Segments::new();
        let mut rest = &tokens[..];
        while let [token, after @ ..] = rest {
            rest = after;
            match token {
                TokenTree::Ident(name) => {
                    if path.is_empty() {
                        path = prefix.to_vec();
                    }
                    path.push(name.to_string());
                    match after {
                        [TokenTree::Punct(a), TokenTree::Punct(b), more @ ..]
                            if [a.as_char(), b.as_char()] == [':'; 2]
                                && a.spacing() == Spacing::Joint =>
                        {
                            rest = more;
                            continue;
                        }
                        [TokenTree::Punct(bang), TokenTree::Group(_), ..]
                            if bang.as_char() == '!' && path.len() == 1 =>
                        {
                            self.called_macros.push(name.to_string());
                        }
                        _ => {}
                    }
                }
                TokenTree::Group(group) => {
                    self.add_tokens(&std::mem::take(&mut path), group.stream());
                }
                _ => {}
            }
            self.add_inline(std::mem::take(&mut path));
        }
    }
}

impl Visit<'_> for Source {
    fn visit_item_mod(&mut self, item: &ItemMod) {
        if has_attribute(&item.attrs, "cfg", "test") {
            return;
        }
        self.inline_modules.push(item.ident.to_string());
        if let Some(file) = path_attribute(&item.attrs) {
            // Several files may compile that one, so it counts as a part of each.
            self.visit_file(&parse(&self.folder.join(file)));
        } else if item.content.is_none() {
            self.children.push(self.inline_modules.clone());
        }
        visit::visit_item_mod(self, item);
        self.inline_modules.pop();
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        let first = self.imports.len();
        self.add_tree(&[], &item.tree);

        // A folder that kept its name may re-export its old names with one hidden glob.
        let is_hidden_export = has_attribute(&item.attrs, "doc", "hidden")
            && matches!(item.vis, Visibility::Public(_))
            && self.file.ends_with("/mod.rs");
        if is_hidden_export
            && let [Import { path, .. }] = &self.imports[first..]
            && matches!(&path[..], [a, b, _, c] if [a, b, c] == ["crate", OLD_PATHS, "*"])
        {
            self.imports.pop();
        }
    }

    fn visit_item_macro(&mut self, item: &ItemMacro) {
        self.defined_macros.extend(item.ident.as_ref().map(ToString::to_string));
        visit::visit_item_macro(self, item);
    }

    fn visit_macro(&mut self, call: &Macro) {
        self.called_macros.extend(call.path.get_ident().map(ToString::to_string));
        self.visit_path(&call.path);
        self.add_tokens(&[], call.tokens.clone());
    }

    fn visit_meta_list(&mut self, list: &syn::MetaList) {
        self.add_tokens(&[], list.tokens.clone());
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.add_inline(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    /// `pub(in a::b)` imports nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}
}

//! The warnings of a world. Most come from many chunks, and only the first of each kind is kept.

use std::cell::RefCell;

use dungeon_core::Cell;

use crate::util::log;

const MOST: usize = 16;

pub struct Warnings {
    is_logged: bool,
    /// Each with its text without numbers.
    list: RefCell<Vec<(String, String)>>,
}

impl Warnings {
    pub fn new(is_logged: bool) -> Self {
        Self { is_logged, list: RefCell::default() }
    }

    pub fn add(&self, warning: &str, chunk: Option<Cell>) {
        let kind: String =
            warning.chars().filter(|it| !it.is_ascii_digit() && *it != '-').collect();
        let mut list = self.list.borrow_mut();
        if list.len() == MOST || list.iter().any(|it| it.0 == kind) {
            return;
        }
        let text = chunk.map_or(warning.to_owned(), |chunk| format!("In chunk {chunk}: {warning}"));
        list.push((kind, text.clone()));
        drop(list);
        if self.is_logged {
            log::warning(text);
        }
    }

    pub fn all(&self) -> Vec<String> {
        self.list.borrow().iter().map(|it| it.1.clone()).collect()
    }
}

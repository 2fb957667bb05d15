//! The storeys of a level. Each is a flat [`Level`] without spawns, whose ground is a child of the
//! level's own ground.

use godot::prelude::*;

use super::build::BuildResult;
use super::output::Output;
use super::shown::Level;
use crate::backend::Backend;
use crate::util::tree;

impl<B: Backend> Level<B> {
    /// A storey that is painted already keeps its nodes. Other storeys get new ones, which wait for
    /// [`Self::add_storeys`].
    pub(super) fn new_storeys(output: &Output<B>, result: &mut BuildResult<B>) -> Vec<Self> {
        let goes_up = result.map.original().stack().is_some_and(|stack| stack.goes_up);
        let rise = output.theme.storey_height * if goes_up { 1.0 } else { -1.0 };
        let storey = |(index, own): (usize, BuildResult<B>)| {
            let used = own.painting.as_ref().map(|it| it.layers().map(|cells| !cells.is_empty()));
            let painted = used.is_none().then(|| output.targets.of_storey(index)).flatten();
            let is_new = painted.is_none();
            let targets = painted.unwrap_or_else(|| {
                let targets = output.targets.new_for_storey(index, used.unwrap_or_default());
                B::place_storey(
                    &mut targets.ground(),
                    &output.targets.ground(),
                    rise * index as f32,
                );
                targets
            });
            let level = Self::new(output.for_storey(targets), own, &[]);
            level.is_loose.set(is_new);
            level
        };
        std::mem::take(&mut result.storeys).into_iter().enumerate().map(storey).collect()
    }

    /// The flat level that shows `storey`. A level without storeys is its own storey 0.
    pub fn storey(&self, storey: usize) -> &Self {
        self.storeys.get(storey).unwrap_or(self)
    }

    /// The grounds of its storeys that still exist.
    pub fn storey_grounds(&self) -> Vec<Gd<Node>> {
        self.storeys.iter().filter_map(Self::ground).map(Gd::upcast).collect()
    }

    /// Adds the grounds of the storeys to the level's, unless they have a parent. Call it once the old
    /// level has given up their names. Returns whether there were any to add.
    pub fn add_storeys(&self) -> bool {
        let mut has_added = false;
        for storey in self.storeys.iter().filter(|storey| storey.is_loose.replace(false)) {
            let own =
                storey.ground().map(Gd::upcast::<Node>).filter(|it| it.get_parent().is_none());
            match (own, self.ground()) {
                (Some(own), Some(ground)) => {
                    let name = own.get_name().to_string();
                    tree::add_internal(&ground.upcast(), own, &name);
                }
                (own, _) => own.into_iter().for_each(tree::free),
            }
            has_added = true;
        }
        has_added
    }
}

impl<B: Backend> Drop for Level<B> {
    /// The ground of a storey that was never added has no parent to free it.
    fn drop(&mut self) {
        let ground = self.ground().filter(|_| self.is_loose.get()).map(Gd::upcast::<Node>);
        ground.filter(|ground| ground.get_parent().is_none()).into_iter().for_each(tree::free);
    }
}

//! Keeps the libraries of the built-in art for surfaces, which take long to load or to copy.

use std::cell::RefCell;
use std::rc::Rc;

use dungeon_core::Result;
use dungeon_core::map::Surface;
use godot::prelude::*;

use super::surface_art;
use crate::backend::SurfaceArtBackend;

type Known = Vec<(Vec<Surface>, Gd<Resource>)>;

/// For one ground library. A clone shares what it keeps.
#[derive(Clone, Default)]
pub struct SurfaceLibraries(Rc<RefCell<Known>>);

impl SurfaceLibraries {
    /// As [`surface_art::library`].
    pub fn get<B: SurfaceArtBackend>(
        &self,
        ground: &Gd<B::Library>,
        types: &[Surface],
    ) -> Result<Gd<B::Library>> {
        if let Some((_, library)) = self.0.borrow().iter().find(|it| it.0 == types) {
            return Ok(library.clone().cast());
        }
        let library = surface_art::library::<B>(ground, types)?;
        self.0.borrow_mut().push((types.to_vec(), library.clone().upcast()));
        Ok(library)
    }
}

//! The themes and scenes of a world's chunks.

use std::cell::RefCell;
use std::rc::Rc;

use dungeon_core::generate::run;
use dungeon_core::tiling::PieceArt;
use dungeon_core::{Result, refuse};
use godot::prelude::*;

use super::parents::Parents;
use super::properties::{Choice, Properties};
use crate::backend::WorldBackend;
use crate::level::{
    ChunkLook, Clearance, Output, OutputSettings, Targets, copy_model, users_library,
};
use crate::util::{tree, y_sort};

pub struct Look<B: WorldBackend> {
    pub of_chunks: ChunkLook<B>,
    /// From positions in cells to the top of the floor.
    pub floor: Transform3D,
}

/// Reads the look of each choice of floors once.
pub struct Looks<B: WorldBackend> {
    pub properties: Properties<B>,
    /// A layer that is never painted. It keeps the user's settings as they were when the world began.
    model: Gd<B::Layer>,
    pub spawn_parent: Gd<Node>,
    known: RefCell<Vec<(Choice, Rc<Look<B>>)>>,
}

impl<B: WorldBackend> Looks<B> {
    pub fn new(properties: Properties<B>, parents: &Parents) -> Self {
        let model = B::Layer::new_alloc();
        let mut node = model.clone().upcast::<Node>();
        if let Some(users) = &properties.model {
            copy_model::<B>(&model, users);
            node.set(B::LIBRARY, &users_library::<B>(&users.clone().upcast()).to_variant());
        }
        tree::add_internal_now(&parents.root, node, "Model");
        let spawn_parent = properties.spawn_parent.clone().filter(|_| !properties.is_preview);
        let spawn_parent = spawn_parent.unwrap_or(parents.spawns.clone());
        Self { properties, model, spawn_parent, known: RefCell::default() }
    }

    /// The look of chunk (0, 0), whose cells the other looks must fit.
    pub fn first(&self, seed: i64) -> Result<Rc<Look<B>>> {
        let settings = &self.properties.settings;
        self.get(run::choose(&settings.core_floors(), seed, settings.depth)?)
    }

    /// This may instantiate the scenes of pieces.
    pub fn get(&self, choice: Choice) -> Result<Rc<Look<B>>> {
        if let Some((_, look)) = self.known.borrow().iter().find(|it| it.0 == choice) {
            return Ok(look.clone());
        }
        let look = Rc::new(self.read(choice)?);
        let grid = |it: &Look<B>| {
            let Transform3D { basis, origin } = it.floor;
            (basis, origin.x, origin.z, it.of_chunks.theme().art.has_walls_on_edges())
        };
        let mut known = self.known.borrow_mut();
        if known.first().is_some_and(|(_, first)| grid(first) != grid(&look)) {
            refuse!(
                "The themes of this world have different cells, so its chunks would not meet. Give \
                 all of them the same {}.",
                B::GRID_SETTINGS
            );
        }
        known.push((choice, look.clone()));
        Ok(look)
    }

    /// The room that an agent needs under every look that was read, so that all meshes fit together.
    pub fn clearance(&self) -> Option<Clearance> {
        self.known.borrow().iter().filter_map(|it| it.1.of_chunks.clearance).reduce(Clearance::with)
    }

    /// The highest wall face of the looks that were read.
    pub fn face_height(&self) -> i32 {
        let known = self.known.borrow();
        known.iter().map(|it| it.1.of_chunks.theme().art.face_height()).max().unwrap_or(0)
    }

    pub fn is_y_sorted(&self) -> bool {
        self.face_height() > 0 || y_sort::is_sorted(&self.model.clone().upcast())
    }

    pub fn are_alive(&self) -> bool {
        self.model.is_instance_valid()
    }

    fn read(&self, choice: Choice) -> Result<Look<B>> {
        let (chosen, mut model) = (self.properties.chosen(choice), self.model.clone());
        let settings = OutputSettings::<B> {
            targets: Targets::new(model.clone().upcast(), vec![Some(model.clone())]),
            theme: B::pick_theme(&chosen.theme_2d, &chosen.theme_3d)
                .or(self.properties.theme.clone()),
            spawn_parent: self.spawn_parent.clone(),
            agent_radius: self.properties.agent_radius,
        };
        let (population, surface_ids) = (chosen.population.as_ref(), chosen.surface_ids(None));
        let output =
            Output::read(settings, &chosen.pieces()?, population, &chosen.roles, &surface_ids)?;
        let of_chunks = ChunkLook::new(output);
        B::set_cell_size(&mut model, of_chunks.theme().cell_size);
        Ok(Look { floor: B::floor_space(&model, of_chunks.theme())?, of_chunks })
    }
}

impl<B: WorldBackend> Drop for Looks<B> {
    fn drop(&mut self) {
        if self.are_alive() {
            self.model.clone().upcast::<Node>().queue_free();
        }
    }
}

//! What a generator does in the editor: the preview, baking with undo, and the seed gallery.

pub mod bake;
mod gallery;
pub mod inspector;
mod plugin;
pub mod preview;
mod role_checks;
mod settings_hasher;
pub mod state;
mod undo;
pub mod world_preview;

pub use self::gallery::GalleryRequest;

//! `DungeonMinimap`: a control that shows the cells that the core's fog has revealed.

mod control;
mod picture;
mod source;
mod state;
mod textures;
mod view;

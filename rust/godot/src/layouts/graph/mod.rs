//! `DungeonGraphLayout`, and what the editor's panel asks of it.

mod editing;
mod resource;

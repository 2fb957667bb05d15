//! Makes TileSets and MeshLibraries from the files that art comes in.

mod class;
mod merge;
mod mesh_library;
mod model;
mod terrain;

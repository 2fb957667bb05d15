//! The signal that `generate_async()` returns.

use godot::prelude::*;

use crate::map::DungeonMap;

/// Carries the signal that `generate_async()` returns, so that it is emitted even if the generator
/// is freed. There is no need to make one.
///
/// ```gdscript
/// var map: DungeonMap = await generator.generate_async()
/// ```
#[derive(GodotClass)]
#[class(tool, no_init, base = RefCounted)]
pub struct DungeonRequest {
    base: Base<RefCounted>,
}

#[godot_api]
impl DungeonRequest {
    /// Emitted once: with the map, or with null if the request failed, was cancelled or was replaced.
    #[signal]
    fn finished(map: Option<Gd<DungeonMap>>);

    /// The request is its own argument, so that the deferred call keeps it alive.
    #[func]
    fn _finish(request: Gd<Self>, map: Option<Gd<DungeonMap>>) {
        request.upcast::<Object>().emit_signal("finished", &[map.to_variant()]);
    }
}

/// A promise to resume whoever awaits a request. However it is dropped, it is kept.
pub struct Ticket {
    request: Gd<DungeonRequest>,
    map: Option<Gd<DungeonMap>>,
}

impl Ticket {
    pub fn new() -> Self {
        Self { request: Gd::from_init_fn(|base| DungeonRequest { base }), map: None }
    }

    pub fn signal(&self) -> Signal {
        Signal::from_object_signal(&self.request, "finished")
    }

    pub fn redeem(mut self, map: Gd<DungeonMap>) {
        self.map = Some(map);
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let arguments = [self.request.to_variant(), self.map.to_variant()];
        self.request.callable("_finish").call_deferred(&arguments);
    }
}

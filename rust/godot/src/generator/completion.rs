//! The signal that `generate_async()` returns.

use godot::prelude::*;

use crate::resources::map::DungeonMap;

/// Holds the signal that [method DungeonGenerator.generate_async] returns. You never need to create
/// or keep this object. It makes sure that your `await` ends even if the generator is freed.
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
    /// Emitted once, when the request ends. `map` is `null` if the request failed, was cancelled or
    /// was replaced by a newer request.
    #[signal]
    fn finished(map: Option<Gd<DungeonMap>>);

    /// The request is its own argument, so that the deferred call keeps it alive.
    #[func]
    fn _finish(request: Gd<Self>, map: Option<Gd<DungeonMap>>) {
        request.upcast::<Object>().emit_signal("finished", &[map.to_variant()]);
    }
}

/// Resumes whoever awaits a request. If it is dropped before it is completed, the result is null.
pub struct Completion {
    request: Gd<DungeonRequest>,
    map: Option<Gd<DungeonMap>>,
}

impl Completion {
    pub fn new() -> Self {
        Self { request: Gd::from_init_fn(|base| DungeonRequest { base }), map: None }
    }

    pub fn signal(&self) -> Signal {
        Signal::from_object_signal(&self.request, "finished")
    }

    pub fn complete(mut self, map: Option<Gd<DungeonMap>>) {
        self.map = map;
    }
}

impl Drop for Completion {
    fn drop(&mut self) {
        let arguments = [self.request.to_variant(), self.map.to_variant()];
        self.request.callable("_finish").call_deferred(&arguments);
    }
}

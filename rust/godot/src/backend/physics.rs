//! Brings the physics server up to date before its next step would.

use godot::builtin::math::ApproxEq;
use godot::classes::{
    Engine, GridMap, PhysicsBody2D, PhysicsBody3D, PhysicsServer2D, PhysicsServer3D, TileMapLayer,
    physics_server_2d, physics_server_3d,
};
use godot::prelude::*;

use super::paint::PaintBackend;
use super::paint_2d::Tiles;
use super::paint_3d::Meshes;

pub trait PhysicsBackend: PaintBackend {
    /// The class of all bodies.
    const BODY: &str;

    /// Puts a kinematic body where its node is. The server would do that only at the end of its
    /// next step, after areas have looked for the body.
    fn move_body_now(body: Gd<Node>);

    /// Has queries see all new shapes. The server would do that in its next step, which a paused
    /// game does not take.
    fn update_shapes(ground: &Gd<Self::Layer>);
}

/// The two servers have the same methods, but share no class.
macro_rules! physics_backend {
    ($backend:ty, $layer:ty, $body:ident, $server:ident, $enums:ident, $world:ident, $zero:expr) => {
        impl PhysicsBackend for $backend {
            const BODY: &str = stringify!($body);

            fn move_body_now(body: Gd<Node>) {
                use $enums::{BodyMode, BodyState};
                let (body, mut server) = (body.cast::<$body>(), $server::singleton());
                let (id, transform) = (body.get_rid(), body.get_global_transform());
                if server.body_get_mode(id) != BodyMode::KINEMATIC {
                    return;
                }
                let known = server.body_get_state(id, BodyState::TRANSFORM).try_to();
                if !known.unwrap_or(transform).origin.approx_eq(&transform.origin) {
                    // A static body moves at once.
                    for mode in [BodyMode::STATIC, BodyMode::KINEMATIC] {
                        server.body_set_mode(id, mode);
                        server.body_set_state(id, BodyState::TRANSFORM, &transform.to_variant());
                    }
                }
            }

            fn update_shapes(ground: &Gd<$layer>) {
                // An export template may be built without physics.
                let has_server = Engine::singleton().has_singleton(stringify!($server));
                let Some(world) = ground.$world().filter(|_| has_server) else { return };
                // The server updates all shapes before it gives an impulse to any body.
                let mut server = $server::singleton();
                let body = server.body_create();
                server.body_set_space(body, world.get_space());
                server.body_apply_torque_impulse(body, $zero);
                server.free_rid(body);
            }
        }
    };
}

physics_backend!(
    Tiles,
    TileMapLayer,
    PhysicsBody2D,
    PhysicsServer2D,
    physics_server_2d,
    get_world_2d,
    0.0
);
physics_backend!(
    Meshes,
    GridMap,
    PhysicsBody3D,
    PhysicsServer3D,
    physics_server_3d,
    get_world_3d,
    Vector3::ZERO
);

//! The settings that every modifier has.

/// Declares a modifier resource with its own settings, and then those that all modifiers share. The
/// class must have a method `step`.
macro_rules! modifier_class {
    ($(#[$($class_attribute:tt)*])* $class:ident { $($fields:tt)* }) => {
        use $crate::resources::modifier::{ModifierData, ModifierResource, Step};

        $(#[$($class_attribute)*])*
        #[derive(GodotClass)]
        #[class(tool, init, base = Resource)]
        pub struct $class {
            /// If `false`, this modifier is skipped. The other modifiers keep their random numbers.
            #[export]
            #[init(val = true)]
            enabled: bool,
            /// How likely this modifier runs on a level, from 0 (never) to 1 (always). In a
            /// [DungeonRole], the chance is for each room.
            #[export(range = (0.0, 1.0, 0.01))]
            #[init(val = 1.0)]
            chance: f64,
            $($fields)*
            base: Base<Resource>,
        }

        #[godot_dyn]
        impl ModifierResource for $class {
            fn data(&self) -> ModifierData {
                ModifierData { enabled: self.enabled, chance: self.chance, step: self.step() }
            }
        }
    };
}
pub(super) use modifier_class;

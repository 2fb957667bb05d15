//! Property types that forgive what a script may do to them.

use std::marker::PhantomData;

use dungeon_core::{Result, refuse};
use godot::builtin::{AnyArray, AnyDictionary};
use godot::meta::shape::GodotShape;
use godot::meta::{Element, owned_into_arg};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use godot::register::property::{Export, Var};

/// Implements the property traits for a type that scripts see as `$shape`.
macro_rules! property_type {
    ([$($generics:tt)*] $type:ty, via $via:ty, seen as $shape:ty) => {
        impl<$($generics)*> GodotConvert for $type {
            type Via = $via;
            fn godot_shape() -> GodotShape {
                <$shape>::godot_shape()
            }
        }

        impl<$($generics)*> Var for $type {
            type PubType = $via;
            fn var_get(field: &Self) -> $via {
                field.read()
            }
            fn var_set(field: &mut Self, value: $via) {
                field.write(value);
            }
            fn var_pub_get(field: &Self) -> $via {
                field.read()
            }
            fn var_pub_set(field: &mut Self, value: $via) {
                field.write(value);
            }
        }

        impl<$($generics)*> Export for $type {}
    };
}
pub(crate) use property_type;

/// A typed array that also takes an untyped one, as the engine's own classes do.
pub struct List<T: Element>(pub Array<T>);

property_type!([T: Element] List<T>, via AnyArray, seen as Array<T>);

/// A list of resources. The inspector adds each element as null first.
pub type Resources<T> = List<Option<Gd<T>>>;

impl<T: Element> Default for List<T> {
    fn default() -> Self {
        Self(Array::new())
    }
}

impl<T: Element> List<T> {
    pub fn read(&self) -> AnyArray {
        self.0.clone().upcast_any_array()
    }

    pub fn write(&mut self, value: AnyArray) {
        let convert = |untyped: AnyArray| {
            untyped.iter_shared().map(|element| element.try_to_relaxed()).collect()
        };
        match value.try_cast_array().or_else(convert) {
            Ok(array) => self.0 = array,
            Err(error) => godot_error!(
                "The array was not assigned, as it holds a value of the wrong type: {error}"
            ),
        }
    }
}

impl<T: GodotClass> Resources<T> {
    /// The elements that are set, each with its index.
    pub fn present(&self) -> impl Iterator<Item = (usize, Gd<T>)> {
        self.0.iter_shared().enumerate().filter_map(|(index, element)| Some((index, element?)))
    }
}

/// A typed dictionary that also takes an untyped one.
pub struct Table<K: Element, V: Element>(pub Dictionary<K, V>);

property_type!([K: Element, V: Element] Table<K, V>, via AnyDictionary, seen as Dictionary<K, V>);

impl<K: Element, V: Element> Default for Table<K, V> {
    fn default() -> Self {
        Self(Dictionary::new())
    }
}

impl<K: Element, V: Element> Table<K, V> {
    fn read(&self) -> AnyDictionary {
        self.0.clone().upcast_any_dictionary()
    }

    fn write(&mut self, value: AnyDictionary) {
        let convert = |untyped: AnyDictionary| {
            let mut typed = Dictionary::<K, V>::new();
            for (key, value) in untyped.iter_shared() {
                let (key, value): (K, V) = (key.try_to_relaxed()?, value.try_to_relaxed()?);
                typed.set(owned_into_arg(key), owned_into_arg(value));
            }
            Ok::<_, ConvertError>(typed)
        };
        match value.try_cast_dictionary().or_else(convert) {
            Ok(dictionary) => self.0 = dictionary,
            Err(error) => godot_error!(
                "The dictionary was not assigned, as it holds a value of the wrong type: {error}"
            ),
        }
    }
}

/// A node that may be freed while the property still names it.
pub struct NodeRef<T> {
    id: Option<InstanceId>,
    class: PhantomData<T>,
}

property_type!([T: Inherits<Node>] NodeRef<T>, via Option<Gd<T>>, seen as Option<Gd<T>>);

impl<T> Default for NodeRef<T> {
    fn default() -> Self {
        Self { id: None, class: PhantomData }
    }
}

impl<T: Inherits<Node>> NodeRef<T> {
    /// The node, unless there is none or it is gone.
    pub fn read(&self) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.id?).ok()
    }

    fn write(&mut self, node: Option<Gd<T>>) {
        self.id = node.map(|node| node.instance_id());
    }

    /// The node, or an error that names the property if it is gone.
    pub fn get(&self, name: &str) -> Result<Option<Gd<T>>> {
        let node = self.read();
        if self.id.is_some() && node.is_none() {
            refuse!("{name} was freed. Assign another node, or null for the default.");
        }
        Ok(node)
    }
}

/// Hides a property from the inspector while it does not apply. It is still saved.
pub fn hide_if(is_unused: bool, property: &mut PropertyInfo, names: &[&str]) {
    if is_unused && names.iter().any(|name| property.property_name == *name) {
        property.usage = PropertyUsageFlags::STORAGE;
    }
}

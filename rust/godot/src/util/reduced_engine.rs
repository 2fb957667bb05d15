//! Lets the library load in an export template that lacks classes, such as one built with
//! `disable_3d`.
//!
//! gdext looks up every method of the engine when it loads, and panics if one is missing. Its
//! `lazy-function-tables` feature would avoid that, but excludes `experimental-threads`. So gdext
//! gets its engine functions through [`get_proc_address`], which replaces two of them.

use std::ffi::{CStr, c_char};
use std::mem::transmute;
use std::ptr;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::Engine;
use godot::prelude::*;
use godot::sys;

type Name = sys::GDExtensionConstStringNamePtr;
type Function = sys::GDExtensionInterfaceFunctionPtr;
type GetMethod = sys::GDExtensionInterfaceClassdbGetMethodBind;
type RegisterClass = sys::GDExtensionInterfaceClassdbRegisterExtensionClass4;

const GET_METHOD: &CStr = c"classdb_get_method_bind";
const REGISTER_CLASS: &CStr = c"classdb_register_extension_class4";

/// The engine's own functions.
struct Interface {
    get_proc_address: unsafe extern "C" fn(*const c_char) -> Function,
    get_class_tag: sys::GDExtensionInterfaceClassdbGetClassTag,
    get_method: GetMethod,
    register_class: RegisterClass,
}

static INTERFACE: OnceLock<Interface> = OnceLock::new();
/// Set at the first missing class. An engine with every class is never treated differently.
static IS_REDUCED: AtomicBool = AtomicBool::new(false);

/// The function to give gdext in place of the engine's `original`.
///
/// # Safety
/// `original` must be the function that the engine passed to the entry point.
pub unsafe fn wrap(
    original: sys::GDExtensionInterfaceGetProcAddress,
) -> sys::GDExtensionInterfaceGetProcAddress {
    let find = original?;
    // SAFETY: gdextension_interface.h gives these types to the functions with these names.
    #[allow(clippy::missing_transmute_annotations)]
    let interface = unsafe {
        Interface {
            get_proc_address: find,
            get_class_tag: transmute(find(c"classdb_get_class_tag".as_ptr())?),
            get_method: transmute(find(GET_METHOD.as_ptr())?),
            register_class: transmute(find(REGISTER_CLASS.as_ptr())?),
        }
    };
    INTERFACE.get_or_init(|| interface);
    Some(get_proc_address)
}

fn interface() -> &'static Interface {
    INTERFACE.get().expect("wrap() sets the interface before it gives out any function")
}

unsafe extern "C" fn get_proc_address(name: *const c_char) -> Function {
    // SAFETY: gdext passes a C string, and casts the result back to the type of that name.
    unsafe {
        match CStr::from_ptr(name) {
            name if name == GET_METHOD => transmute::<GetMethod, Function>(get_method),
            name if name == REGISTER_CLASS => transmute::<RegisterClass, Function>(register_class),
            _ => (interface().get_proc_address)(name),
        }
    }
}

unsafe fn has_class(class: Name) -> bool {
    // SAFETY: the caller passes a StringName.
    !unsafe { (interface().get_class_tag)(class) }.is_null()
}

/// In a reduced engine, gives a dangling pointer for a missing method. Such a method is never
/// called: it belongs to an object that cannot exist, or only such an object's code uses it.
unsafe extern "C" fn get_method(
    class: Name,
    method: Name,
    hash: sys::GDExtensionInt,
) -> sys::GDExtensionMethodBindPtr {
    let original = interface().get_method;
    // SAFETY: the arguments are gdext's, for this very function.
    let (has_class, look_up) = unsafe { (has_class(class), || original(class, method, hash)) };
    if has_class && !IS_REDUCED.load(Ordering::Relaxed) {
        return look_up();
    }
    IS_REDUCED.store(true, Ordering::Relaxed);
    // The engine would log an error for each missing method. gdext has loaded the methods of
    // `Engine` by now, as it starts with the classes that no build can leave out.
    let mut engine = Engine::singleton();
    let was_printing = engine.is_printing_error_messages();
    engine.set_print_error_messages(false);
    let found = look_up();
    engine.set_print_error_messages(was_printing);
    if found.is_null() { ptr::dangling() } else { found }
}

/// Registers a class whose base is missing as an abstract Node. Scripts may then name the class,
/// but nothing can create it.
unsafe extern "C" fn register_class(
    library: sys::GDExtensionClassLibraryPtr,
    class: Name,
    base: Name,
    info: *const sys::GDExtensionClassCreationInfo4,
) {
    let original = interface().register_class;
    // SAFETY: the arguments are gdext's, for this very function. The engine copies what it keeps.
    unsafe {
        if has_class(base) {
            return original(library, class, base, info);
        }
        let info = sys::GDExtensionClassCreationInfo4 { is_abstract: 1, ..ptr::read(info) };
        original(library, class, StringName::from("Node").string_sys(), &info);
    }
}

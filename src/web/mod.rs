//! The wasm exports, and the stage drawn on a canvas. These are the only JavaScript types.

mod about;
mod experiment;
mod machine;
mod painter;
mod pen;
mod player;
mod stage;
mod trainer;

use js_sys::Reflect;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::Error;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");

/// A JavaScript `Error` whose `message` is English and whose `zh` is Chinese.
impl From<Error> for JsValue {
    fn from(Error { en, zh }: Error) -> Self {
        let error = js_sys::Error::new(&en);
        Reflect::set(&error, &"zh".into(), &zh.into()).unwrap_throw();
        error.into()
    }
}

/// Plain objects and arrays, with numbers as numbers.
fn to_js(value: &impl Serialize) -> JsValue {
    value
        .serialize(&serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true))
        .unwrap_throw()
}

/// JavaScript would quietly wrap a negative or huge count into a different one.
fn count(name: &str, value: f64) -> crate::Result<u32> {
    let most = u32::MAX;
    crate::error::ensure!(
        value == f64::from(value as u32),
        "{name} must be a whole number from 0 to {most}, not {value}",
        "{name} 必须是 0 到 {most} 的整数，而不是 {value}"
    );
    Ok(value as u32)
}

/// The text of a string. `&str` as a parameter would read memory wildly if given anything else.
fn string(name: &str, value: &JsValue) -> crate::Result<String> {
    value
        .as_string()
        .ok_or_else(|| crate::error::fault!("{name} must be a string", "{name} 必须是字符串"))
}

/// The bytes of a file given as a string, a `Uint8Array` or an `ArrayBuffer`.
fn file_bytes(file: &JsValue) -> crate::Result<Vec<u8>> {
    if !file.is_instance_of::<js_sys::Uint8Array>() && !file.is_instance_of::<js_sys::ArrayBuffer>()
    {
        return string("file", file).map(String::into_bytes);
    }
    let bytes = file
        .dyn_ref::<js_sys::Uint8Array>()
        .cloned()
        .unwrap_or_else(|| js_sys::Uint8Array::new(file));
    crate::files::check_size(bytes.length().into())?;
    Ok(bytes.to_vec())
}

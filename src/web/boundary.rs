//! Values on their way between JavaScript and Rust. Whatever comes in is checked, since TypeScript's
//! types bind nobody at run time.

use std::io::{self, Write};

use encoding_rs::Encoding;
use js_sys::{Array, JsString, Reflect, Uint8Array};
use serde::Serialize;
use serde_json::Value;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::TextDecoder;

use crate::error::ensure;
use crate::settings::{Field, Values, values_from_json, whole};
use crate::{Error, ErrorKind, Result, files::Document};

#[wasm_bindgen(typescript_custom_section)]
const ALIASES: &str = "export type Vec2 = [number, number];
export type Values = Record<string, number | string | boolean | number[] | string[] | Change[]>;";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "string | Uint8Array | ArrayBuffer")]
    pub type FileContent;
    #[wasm_bindgen(typescript_type = "ArrayLike<number>")]
    pub type Numbers;
    #[wasm_bindgen(typescript_type = "string | number")]
    pub type Typed;
    #[wasm_bindgen(typescript_type = "Values")]
    pub type JsValues;
    #[wasm_bindgen(typescript_type = "Uint8Array<ArrayBuffer>")]
    pub type Bytes;
}

/// A JavaScript `Error` whose `message` is English, with `zh` in Chinese and a `kind` to match.
impl From<Error> for JsValue {
    fn from(cause: Error) -> Self {
        let error = js_sys::Error::new(&cause.to_string());
        for (key, value) in [("zh", cause.in_chinese().as_str()), ("kind", cause.kind().into())] {
            Reflect::set(&error, &key.into(), &value.into()).unwrap_throw();
        }
        error.into()
    }
}

/// Plain objects and arrays, with numbers as numbers.
fn plain(value: &impl Serialize) -> JsValue {
    value
        .serialize(&serde_wasm_bindgen::Serializer::new().serialize_maps_as_objects(true))
        .unwrap_throw()
}

pub fn to_js<T: Tsify + Serialize>(value: &T) -> Ts<T> {
    Ts::new_unchecked(plain(value))
}

pub fn values_to_js(values: &Values) -> JsValues {
    plain(values).unchecked_into()
}

pub fn bytes_to_js(bytes: &[u8]) -> Bytes {
    Uint8Array::from(bytes).unchecked_into()
}

/// Hands over what is written as it comes, so that our own memory need not grow to hold it all.
pub fn pieces_to_js(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Vec<Bytes> {
    struct Pieces(Vec<Bytes>);
    impl Write for Pieces {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.push(bytes_to_js(bytes));
            Ok(bytes.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut writer = io::BufWriter::with_capacity(1 << 20, Pieces(Vec::new()));
    write(&mut writer).and_then(|()| writer.flush()).unwrap_throw();
    writer.into_parts().0.0
}

/// JavaScript would quietly wrap a negative or huge count into a different one.
pub fn count(argument: &'static str, value: f64) -> Result<u32> {
    Ok(u32::convert(&whole(0, u32::MAX).named(argument).check(&value.into())?))
}

/// `&str` as a parameter would read memory wildly if given anything else.
pub fn string(argument: &'static str, value: &JsString) -> Result<String> {
    Ok(value.as_string().ok_or(ErrorKind::NotAString { argument })?)
}

/// Settings given as one flat JSON object.
pub fn values(json: &JsString) -> Result<Values> {
    values_from_json(&string("settings", json)?)
}

/// A setting's value, given as a number or as text.
pub fn typed(value: &Typed) -> Value {
    value.as_f64().map_or_else(|| value.as_string().into(), Into::into)
}

/// Up to `most` finite numbers, from an array or a typed array. `&[f32]` as a parameter would take
/// any object, and `null` for 0.
pub fn list(value: &JsValue, most: usize, narrow: impl Fn(f64) -> f32) -> Option<Vec<f32>> {
    let is_list = Array::is_array(value) || js_sys::ArrayBuffer::is_view(value);
    let items: &Array = is_list.then(|| value.unchecked_ref())?;
    let len = Some(items.length()).filter(|&len| len as usize <= most)?;
    let number = |index| items.get(index).as_f64().map(&narrow).filter(|number| number.is_finite());
    (0..len).map(number).collect()
}

/// Exactly `count` of them.
pub fn numbers(argument: &'static str, value: &Numbers, count: usize) -> Result<Vec<f32>> {
    let numbers = list(value, count, |number| number as f32).filter(|found| found.len() == count);
    Ok(numbers.ok_or(ErrorKind::NotNumbers { argument, count })?)
}

/// `bool` as a parameter would take a missing one for false.
pub fn flag(argument: &'static str, value: &JsValue) -> Result<bool> {
    Ok(value.as_bool().ok_or(ErrorKind::NotAFlag { argument })?)
}

/// A policy file or a checkpoint. The browser decodes one that has a byte-order mark, since our own
/// decoder's tables of legacy encodings would add 140 kB to the download.
pub fn document(file: &FileContent) -> Result<Document> {
    let bytes = file_bytes(file)?;
    let decode = |(encoding, _): (&'static Encoding, _)| {
        TextDecoder::new_with_label(encoding.name()).ok()?.decode_with_u8_array(&bytes).ok()
    };
    let text = Encoding::for_bom(&bytes).and_then(decode);
    Document::parse(&text.map_or_else(|| String::from_utf8_lossy(&bytes), Into::into))
}

fn file_bytes(file: &FileContent) -> Result<Vec<u8>> {
    let bytes = match file.dyn_ref::<Uint8Array>() {
        Some(bytes) => bytes.clone(),
        None if file.is_instance_of::<js_sys::ArrayBuffer>() => Uint8Array::new(file),
        None => {
            check_memory(file.dyn_ref::<JsString>().map_or(0, JsString::length) as usize)?;
            return string("file", file.unchecked_ref()).map(String::into_bytes);
        }
    };
    crate::files::check_size(bytes.length().into())?;
    // The file, its numbers, and their place in a trainer.
    check_memory(3 * bytes.length() as usize)?;
    Ok(bytes.to_vec())
}

/// Refuses to make an object that would leave too little memory to work in, since running out
/// in the middle of a call would stop the module for good.
pub fn check_memory(bytes: usize) -> Result<()> {
    const WORKING_ROOM: usize = 256 << 20;
    let wanted = bytes.saturating_add(WORKING_ROOM);
    let unclaimed = usize::MAX - (core::arch::wasm32::memory_size::<0>() << 16).saturating_sub(1);
    // Memory never shrinks, so it is tried for only when little is left to grow into.
    let is_free = || std::hint::black_box(Vec::<u8>::new()).try_reserve(wanted).is_ok();
    ensure!(wanted < unclaimed / 2 || is_free(), OutOfMemory);
    Ok(())
}

//! Bulk arrays in a file: little-endian `f32`, in base64.

use std::borrow::Cow;
use std::{fmt, io};

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const _: () = assert!(cfg!(target_endian = "little"), "files hold little-endian floats");

/// Borrowed for writing, since a replay can fill much of the memory.
#[derive(Clone)]
pub struct Base64<'a>(pub Cow<'a, [f32]>);

impl Serialize for Base64<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(&self.0))
    }
}

/// Writes JSON with bytes in base64. As strings, they would all be searched for characters to escape.
pub fn write_json(writer: &mut dyn io::Write, file: &impl Serialize) -> io::Result<()> {
    Ok(file.serialize(&mut serde_json::Serializer::with_formatter(writer, BytesInBase64))?)
}

struct BytesInBase64;

impl serde_json::ser::Formatter for BytesInBase64 {
    fn write_byte_array<W: ?Sized + io::Write>(
        &mut self,
        writer: &mut W,
        bytes: &[u8],
    ) -> io::Result<()> {
        let mut text = [0; 1 << 15];
        writer.write_all(b"\"")?;
        for piece in bytes.chunks(text.len() / 4 * 3) {
            let len = BASE64_STANDARD.encode_slice(piece, &mut text).map_err(io::Error::other)?;
            writer.write_all(&text[..len])?;
        }
        writer.write_all(b"\"")
    }
}

impl<'de> Deserialize<'de> for Base64<'_> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Decoder).map(|floats| Self(floats.into()))
    }
}

struct Decoder;

impl de::Visitor<'_> for Decoder {
    type Value = Vec<f32>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("base64")
    }

    fn visit_str<E: de::Error>(self, encoded: &str) -> Result<Vec<f32>, E> {
        let mut floats = vec![0.0; base64::decoded_len_estimate(encoded.len()).div_ceil(4)];
        let written = BASE64_STANDARD.decode_slice(encoded, bytemuck::cast_slice_mut(&mut floats));
        let written = written.ok().filter(|bytes| bytes % 4 == 0);
        floats.truncate(written.ok_or_else(|| E::invalid_length(encoded.len(), &self))? / 4);
        Ok(floats)
    }
}

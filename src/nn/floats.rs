//! Bulk arrays of `f32`: aligned for SIMD in memory, base64 in files.

use std::fmt;
use std::ops::{Deref, DerefMut};

use aligned_vec::{AVec, ConstAlign};
use base64::{Engine, display::Base64Display, prelude::BASE64_STANDARD};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const CACHE_LINE: usize = 64;

/// A buffer that starts on a cache line, so that no vector load straddles two.
#[derive(Clone, Debug, PartialEq)]
pub struct Floats(AVec<f32, ConstAlign<CACHE_LINE>>);

impl Floats {
    /// A buffer of `len` zeros.
    pub fn zeros(len: usize) -> Self {
        let mut floats = Self(AVec::with_capacity(CACHE_LINE, len));
        floats.0.resize(len, 0.0);
        floats
    }

    /// Makes room for `len` values in all, so that appending up to there allocates nothing.
    pub fn reserve(&mut self, len: usize) {
        self.0.reserve_exact(len.saturating_sub(self.len()));
    }

    /// Appends values.
    pub fn extend(&mut self, values: &[f32]) {
        self.0.extend_from_slice(values);
    }

    /// Whether no value is infinite or NaN.
    pub fn is_finite(&self) -> bool {
        self.iter().all(|value| value.is_finite())
    }
}

impl Deref for Floats {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.0
    }
}

impl DerefMut for Floats {
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.0
    }
}

const _: () = assert!(cfg!(target_endian = "little"), "files hold little-endian floats");

impl Serialize for Floats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&Base64Display::new(bytemuck::cast_slice(self), &BASE64_STANDARD))
    }
}

impl<'de> Deserialize<'de> for Floats {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Base64Floats)
    }
}

struct Base64Floats;

impl de::Visitor<'_> for Base64Floats {
    type Value = Floats;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("32-bit floats in base64")
    }

    fn visit_str<E: de::Error>(self, encoded: &str) -> Result<Floats, E> {
        let mut floats = Floats::zeros(base64::decoded_len_estimate(encoded.len()).div_ceil(4));
        let bytes = bytemuck::cast_slice_mut(&mut floats);
        let written = BASE64_STANDARD.decode_slice(encoded, bytes).map_err(E::custom)?;
        if written % 4 != 0 {
            return Err(E::invalid_length(written, &self));
        }
        floats.0.truncate(written / 4);
        Ok(floats)
    }
}

//! A block of the output, summed in registers.

use fearless_simd::prelude::*;

use super::{Finish, Product};

pub trait Vector<S: Simd>: SimdFloat<S, Element = f32> {}
impl<S: Simd, V: SimdFloat<S, Element = f32>> Vector<S> for V {}

/// In place of a count of lanes: all that the vector has.
pub const ALL: usize = 0;

#[inline(always)]
pub fn lanes<S: Simd, V: Vector<S>, const LANES: usize>() -> usize {
    if LANES == ALL { V::LEN } else { LANES }
}

/// Running sums, held in registers. Narrow layers use only the first `LANES` of each vector.
pub struct Tile<V, const ROWS: usize, const VECTORS: usize, const LANES: usize>(
    pub [[V; VECTORS]; ROWS],
);

// Indexed loops over constants unroll, which is what keeps the sums in registers.
#[allow(clippy::needless_range_loop)]
impl<V, const ROWS: usize, const VECTORS: usize, const LANES: usize> Tile<V, ROWS, VECTORS, LANES> {
    #[inline(always)]
    pub fn zero<S: Simd>(simd: S) -> Self
    where
        V: Vector<S>,
    {
        Self([[V::splat(simd, 0.0); VECTORS]; ROWS])
    }

    /// # Safety
    /// A vector's worth of lanes must be readable at `source`.
    #[inline(always)]
    unsafe fn load<S: Simd>(simd: S, source: *const f32) -> V
    where
        V: Vector<S>,
    {
        let values = unsafe { std::slice::from_raw_parts(source, lanes::<S, V, LANES>()) };
        match LANES {
            ALL => V::from_slice(simd, values),
            _ => V::from_fn(simd, |lane| values[lane % LANES.max(1)]),
        }
    }

    /// # Safety
    /// The tile's width must be readable at `right`.
    #[inline(always)]
    pub unsafe fn add<S: Simd>(&mut self, simd: S, factors: [f32; ROWS], right: *const f32)
    where
        V: Vector<S>,
    {
        for vector in 0..VECTORS {
            let values = unsafe { Self::load(simd, right.add(vector * V::LEN)) };
            for row in 0..ROWS {
                self.0[row][vector] += V::splat(simd, factors[row]) * values;
            }
        }
    }

    /// Adds every term from `first` on, and finishes.
    ///
    /// # Safety
    /// As for [`Self::finish`].
    #[inline(always)]
    pub unsafe fn complete<S: Simd>(
        mut self,
        simd: S,
        product: &Product,
        top: usize,
        left: usize,
        first: usize,
    ) where
        V: Vector<S>,
    {
        for index in first..product.depth {
            let factors = std::array::from_fn(|row| product.left(top + row, index));
            unsafe {
                self.add(simd, factors, product.right.add(index * product.right_stride + left))
            };
        }
        unsafe { self.finish(simd, product, top, left) };
    }

    /// # Safety
    /// The tile must lie inside the product's output when placed at `top` and `left`.
    #[inline(always)]
    pub unsafe fn finish<S: Simd>(self, simd: S, product: &Product, top: usize, left: usize)
    where
        V: Vector<S>,
    {
        let (zero, lanes) = (V::splat(simd, 0.0), lanes::<S, V, LANES>());
        macro_rules! store_each {
            (|$sum:ident, $column:ident, $cell:ident| $value:expr) => {
                for row in 0..ROWS {
                    for vector in 0..VECTORS {
                        let ($sum, $column) = (self.0[row][vector], left + vector * V::LEN);
                        let $cell = (top + row) * product.columns + $column;
                        let value: V = $value;
                        unsafe {
                            product
                                .out
                                .add($cell)
                                .copy_from_nonoverlapping(value.as_slice().as_ptr(), lanes)
                        };
                    }
                }
            };
        }
        match product.finish {
            Finish::Store => store_each!(|sum, column, cell| sum),
            Finish::Activate(bias, floor, ceiling) => store_each!(|sum, column, cell| {
                clamp(
                    simd,
                    sum + unsafe { Self::load(simd, bias.as_ptr().add(column)) },
                    floor,
                    ceiling,
                )
            }),
            Finish::Gate(outputs, ceiling) => store_each!(|sum, column, cell| {
                let output = unsafe { Self::load(simd, outputs.as_ptr().add(cell)) };
                (zero.simd_lt(output) & output.simd_lt(V::splat(simd, ceiling))).select(sum, zero)
            }),
        }
    }
}

/// Unlike `max`, a comparison treats NaN alike everywhere: it becomes the floor.
#[inline(always)]
fn clamp<S: Simd, V: Vector<S>>(simd: S, values: V, floor: f32, ceiling: f32) -> V {
    // Wasm gets its one-instruction `pmin` and `pmax` only from comparing lane by lane.
    if cfg!(target_family = "wasm") {
        return V::from_fn(simd, |lane| {
            let value = if floor < values[lane] { values[lane] } else { floor };
            if ceiling < value { ceiling } else { value }
        });
    }
    let (floor, ceiling) = (V::splat(simd, floor), V::splat(simd, ceiling));
    let values = floor.simd_lt(values).select(values, floor);
    ceiling.simd_lt(values).select(ceiling, values)
}

//! The left matrix without its zeros.

use fearless_simd::{f32x4, prelude::*, u32x4};

use super::Product;

/// A factor, and the offset in bytes of the right matrix's row that it multiplies.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Term {
    pub offset: u32,
    pub factor: f32,
}

/// The terms, row after row.
#[derive(Clone)]
pub struct Nonzeros {
    terms: Vec<Term>,
    row_starts: Vec<usize>,
}

impl Nonzeros {
    /// Room for matrices of up to `rows` × `columns`, either way round.
    pub fn new(rows: usize, columns: usize) -> Self {
        let terms = vec![Term::default(); (rows + 1) * (columns + 1)];
        Self { terms, row_starts: vec![0; rows.max(columns) + 1] }
    }

    /// Writes every term and advances only past the nonzero ones: a branch would mispredict.
    #[inline(always)]
    pub fn find<S: Simd>(&mut self, simd: S, product: &Product) {
        let Product { left_strides: [down, across], rows, depth, right_stride, .. } = *product;
        assert!(self.terms.len() >= rows * (depth + 1));
        let (terms, mut count) = (self.terms.as_mut_ptr(), 0);
        let stride = (right_stride * size_of::<f32>()) as u32;
        for (row, end) in self.row_starts[1..=rows].iter_mut().enumerate() {
            let mut offsets = u32x4::from_fn(simd, |lane| lane as u32 * stride);
            for index in (0..depth / 4).map(|block| 4 * block) {
                let factors: u32x4<S> = match across {
                    1 => product.four_factors(simd, row * down + index).bitcast(),
                    _ => f32x4::from_fn(simd, |lane| product.left(row, index + lane)).bitcast(),
                };
                let kept = factors.simd_ne(0);
                let (low, high) = offsets.compress(kept).interleave(factors.compress(kept));
                // SAFETY: here and below, `count` has grown by at most `depth + 1` a row.
                unsafe {
                    terms.add(count).cast::<[[u32; 4]; 2]>().write([low.into(), high.into()])
                };
                count += kept.to_bitmask().count_ones() as usize;
                offsets += 4 * stride;
            }
            for index in depth / 4 * 4..depth {
                let factor = product.left(row, index);
                unsafe { terms.add(count).write(Term { offset: index as u32 * stride, factor }) };
                count += usize::from(factor.to_bits() != 0);
            }
            // A zero makes up the last pair.
            unsafe { terms.add(count).write(Term::default()) };
            count += count % 2;
            *end = count;
        }
    }

    /// A row's terms, in pairs, which halves the cost of the loop over them.
    #[inline(always)]
    pub fn row(&self, row: usize) -> &[[Term; 2]] {
        self.terms[self.row_starts[row]..self.row_starts[row + 1]].as_chunks().0
    }
}

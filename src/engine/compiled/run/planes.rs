//! The planes of a position: in place where there are few, and otherwise on the heap.

use std::ops::{Deref, DerefMut};

use crate::board::Bits;

/// In place of the number of planes, for those on the heap.
pub const ANY_NUMBER: usize = 0;

pub struct Planes<B, const N: usize> {
    few: [B; N],
    many: Option<Box<[B]>>,
}

impl<B: Bits, const N: usize> Planes<B, N> {
    #[inline(always)]
    pub fn empty(count: usize) -> Self {
        Self { few: [B::EMPTY; N], many: (N == ANY_NUMBER).then(|| vec![B::EMPTY; count].into()) }
    }
}

impl<B: Copy, const N: usize> Clone for Planes<B, N> {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { few: self.few, many: if N == ANY_NUMBER { self.many.clone() } else { None } }
    }
}

impl<B, const N: usize> Deref for Planes<B, N> {
    type Target = [B];

    #[inline(always)]
    fn deref(&self) -> &[B] {
        if N == ANY_NUMBER { self.many.as_deref().unwrap_or_default() } else { &self.few }
    }
}

impl<B, const N: usize> DerefMut for Planes<B, N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [B] {
        if N == ANY_NUMBER { self.many.as_deref_mut().unwrap_or_default() } else { &mut self.few }
    }
}

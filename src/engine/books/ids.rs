//! Ids and pseudo-random values. The same seed and history give the same ones.

use super::Books;
use crate::primitives::id::{Id, Kind};
use crate::primitives::number::seeded_bits;

impl Books {
    pub fn next_random(&mut self) -> u128 {
        let sequence = self.next_sequence();
        seeded_bits(self.business.seed, sequence)
    }

    /// A version 7 UUID that counts up within a millisecond, so that indexes grow at their end.
    pub fn new_id<T: Kind>(&mut self) -> Id<T> {
        if let Some(chosen) = self.chosen_id.take_if(|id| id.starts_with(T::NAME)) {
            return Id::new(chosen);
        }
        let [r0, r1, r2, r3, r4, r5, ..] = self.next_random().to_be_bytes();
        let [.., c0, c1, c2] = self.business.sequence.to_be_bytes();
        // The version and the variant overwrite the high bits of the first and third bytes.
        let tail = [
            c0 >> 4,
            c0 << 4 | c1 >> 4,
            c1 & 0xf,
            c2,
            r0,
            r1,
            r2,
            r3,
            r4,
            r5,
        ];
        let millis = self.now().millis().unsigned_abs();
        Id::from_uuid(uuid::Builder::from_unix_timestamp_millis(millis, &tail).into_uuid())
    }
}

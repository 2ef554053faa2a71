//! Ids and pseudo-random values.
//!
//! The same seed and history give the same values, and while a fixture loads, the same ids. Later
//! ids also depend on the copy of the data, so that no two forks or loads share one.

use sha2::{Digest, Sha256};

use super::Books;
use crate::primitives::id::{Id, Kind, uuid_of};
use crate::primitives::number::seeded_bits;

impl Books {
    pub fn next_random(&mut self) -> u128 {
        let sequence = self.next_sequence();
        seeded_bits(self.business.seed, sequence)
    }

    pub fn new_id<T: Kind>(&mut self) -> Id<T> {
        if let Some(chosen) = self.chosen_id.take_if(|id| id.starts_with(T::NAME)) {
            return Id::new(chosen);
        }
        self.draw_id(0)
    }

    /// An id that differs for other `content`, even if two fixtures have one seed and one clock.
    pub fn new_id_for<T: Kind>(&mut self, content: &str) -> Id<T> {
        let digest = Sha256::digest(content);
        self.draw_id(digest.first_chunk().copied().map_or(0, i64::from_be_bytes))
    }

    /// A version 7 UUID that counts up within a millisecond, so that indexes grow at their end.
    fn draw_id<T: Kind>(&mut self, salt: i64) -> Id<T> {
        let copy = if self.is_draft() { 0 } else { self.data_id() };
        let bits = seeded_bits(self.business.seed ^ copy ^ salt, self.next_sequence());
        let [r0, r1, r2, r3, r4, r5, ..] = bits.to_be_bytes();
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

/// The sequence at which a fixture with this seed would draw `id`, if its clock showed the time in that id.
pub fn sequence_that_draws(seed: i64, id: &str) -> Option<i64> {
    /// An id holds only the low 24 bits of its sequence. This covers 268 million records.
    const LAPS: i64 = 16;
    let uuid = uuid_of(id).filter(|uuid| uuid.get_version_num() == 7)?;
    let [.., a, b, c, d, r0, r1, r2, r3, r4, r5] = uuid.into_bytes();
    let low_bits = i64::from_be_bytes([0, 0, 0, 0, 0, a << 4 | b >> 4, b << 4 | c & 0xf, d]);
    let mut sequences = (0..LAPS).map(|lap| lap << 24 | low_bits);
    sequences
        .find(|&it| (seeded_bits(seed, it).to_be_bytes()).starts_with(&[r0, r1, r2, r3, r4, r5]))
}

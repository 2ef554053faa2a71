//! Cards: the test numbers and what each does, and the objects that hold one.

pub mod payment_methods;
pub mod sources;
pub mod test_cards;

//! Making pending work happen: advancing a clock, and releasing a parked request.

pub mod advance;

pub mod release;

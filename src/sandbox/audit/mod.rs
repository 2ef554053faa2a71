use crate::operation::Operation;

pub fn operations() -> Vec<Operation> {
    Vec::new()
}

use actix_web::web::ServiceConfig;

pub fn configure(_: &mut ServiceConfig) {}

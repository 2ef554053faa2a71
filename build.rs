//! Unpacks the two files of Swagger UI that `/docs` serves, so that the binary holds no others.

use std::error::Error;
use std::fs::File;
use std::io::{self, Cursor};
use std::path::PathBuf;

use utoipa_swagger_ui_vendored::SWAGGER_UI_VENDORED;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = PathBuf::from(std::env::var("OUT_DIR")?);
    let mut archive = zip::ZipArchive::new(Cursor::new(SWAGGER_UI_VENDORED))?;
    for name in ["swagger-ui.css", "swagger-ui-bundle.js"] {
        let mut file = archive.by_name(&format!("swagger-ui-5.32.6/dist/{name}"))?;
        io::copy(&mut file, &mut File::create(folder.join(name))?)?;
    }
    Ok(())
}

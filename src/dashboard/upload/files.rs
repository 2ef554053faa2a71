//! From a multipart form to the fixture or the snapshot that its files make.

use std::convert::Infallible;
use std::fmt::Display;
use std::path::Path;

use actix_web::HttpRequest;
use actix_web::dev::Payload;
use actix_web::http::header;
use clap::ValueEnum;
use futures_util::stream;
use sha2::{Digest, Sha256};

use crate::dashboard::pages::data::Choices;
use crate::engine::lifecycle::snapshot::{self, is_snapshot};
use crate::engine::system;
use crate::fixtures;
use crate::http::request;
use crate::operation::Body;
use crate::primitives::error::{Code, Error, Result};
use crate::primitives::text::excerpt;
use crate::sheets::{self, File, Options, Report};

const MOST_FILES: usize = 50;

/// The largest file that can be loaded, and room for the rest of the form.
const MOST_BYTES: usize = snapshot::MAX_BYTES + (1 << 20);

/// In bytes, of a field that is no file.
const LONGEST_FIELD: usize = 10_000;

#[derive(Default)]
pub struct Upload {
    files: Vec<File>,
    pub choices: Choices,
    /// The digest of a preview, if the person pressed its button, and that preview's key.
    pub previewed: Option<String>,
    pub key: Option<String>,
}

pub struct Source {
    pub operation: &'static str,
    pub document: String,
    pub content: Content,
    /// Of the files and the choices.
    pub digest: String,
}

pub enum Content {
    Sheets(Report),
    /// A file's name, and whether it is a `fixture` or a `snapshot`.
    Document(String, &'static str),
}

fn refuse(message: impl Into<String>) -> Error {
    Code::ValidationError.because(message)
}

fn unreadable(cause: impl Display) -> Error {
    refuse(format!(
        "The form could not be read: {}.",
        excerpt(&cause.to_string(), 200)
    ))
}

impl Upload {
    pub async fn read(http: &HttpRequest, payload: Payload) -> Result<Self> {
        let Body::Bytes(body) = request::body(http, payload, MOST_BYTES).await? else {
            let limit = snapshot::MAX_BYTES >> 20;
            return Err(Code::PayloadTooLarge
                .because(format!("The files are over the limit of {limit} MiB.")));
        };
        let media_type = request::header(http, header::CONTENT_TYPE).unwrap_or_default();
        let boundary = multer::parse_boundary(media_type).map_err(unreadable)?;
        let mut parts = multer::Multipart::new(stream::iter([Ok::<_, Infallible>(body)]), boundary);
        let mut upload = Self::default();
        while let Some(part) = parts.next_field().await.map_err(unreadable)? {
            let field = part.name().unwrap_or_default().to_owned();
            let name = part.file_name().map(|it| excerpt(it, 200));
            let bytes = Vec::from(part.bytes().await.map_err(unreadable)?);
            match name {
                // A browser sends this when no file is chosen.
                Some(name) if name.is_empty() => {}
                Some(_) if upload.files.len() == MOST_FILES => {
                    return Err(refuse(format!("Choose at most {MOST_FILES} files.")));
                }
                Some(name) => upload.files.push(File { name, bytes }),
                None if bytes.len() > LONGEST_FIELD => {
                    return Err(unreadable("a field is too long"));
                }
                None => upload.set(&field, String::from_utf8_lossy(&bytes).trim().to_owned()),
            }
        }
        Ok(upload)
    }

    fn set(&mut self, field: &str, text: String) {
        match field {
            "dates" => self.choices.dates = text,
            "decimal" => self.choices.decimal = text,
            "encoding" => self.choices.encoding = text,
            "asOf" => self.choices.as_of = text,
            "columns" => self.choices.columns = text,
            "previewed" => self.previewed = Some(text),
            "key" => self.key = Some(text),
            _ => {}
        }
    }

    pub fn size(&self) -> usize {
        self.files.iter().map(|it| it.bytes.len()).sum()
    }

    pub fn into_source(self) -> Result<Source> {
        let digest = self.digest();
        let (operation, document, content) = match self.files.as_slice() {
            [] => return Err(refuse("Choose at least one file.")),
            [file] if is_document(file) => document_in(file)?,
            files if files.iter().any(is_document) => {
                return Err(refuse(
                    "A fixture or a snapshot is loaded alone. Choose it, or else spreadsheets.",
                ));
            }
            files => {
                let import = sheets::import(files, &options(&self.choices)?, system::wall_time())?;
                (
                    "sandbox_load_fixture",
                    import.fixture,
                    Content::Sheets(import.report),
                )
            }
        };
        Ok(Source {
            operation,
            document,
            content,
            digest,
        })
    }

    fn digest(&self) -> String {
        let Choices {
            dates,
            decimal,
            encoding,
            as_of,
            columns,
        } = &self.choices;
        let choices = [dates, decimal, encoding, as_of, columns].map(String::as_bytes);
        let files = self
            .files
            .iter()
            .flat_map(|it| [it.name.as_bytes(), &it.bytes]);
        let mut digest = Sha256::new();
        for part in choices.into_iter().chain(files) {
            digest.update(Sha256::digest(part));
        }
        hex::encode(digest.finalize())
    }
}

fn is_document(file: &File) -> bool {
    fixtures::is_document(Path::new(&file.name))
}

fn document_in(File { name, bytes }: &File) -> Result<(&'static str, String, Content)> {
    let text =
        fixtures::text_of(bytes).map_err(|it| refuse(format!("{name} cannot be read: {it}.")))?;
    let (operation, kind) = if is_snapshot(&text) {
        ("sandbox_load_snapshot", "snapshot")
    } else {
        ("sandbox_load_fixture", "fixture")
    };
    Ok((operation, text, Content::Document(name.clone(), kind)))
}

fn options(choices: &Choices) -> Result<Options> {
    let columns = choices
        .columns
        .lines()
        .map(str::trim)
        .filter(|it| !it.is_empty());
    // The refusals show a choice in a shell's quotes.
    let columns = columns
        .map(|it| it.trim_matches('\'').parse())
        .collect::<Result<_, String>>();
    Ok(Options {
        columns: columns.map_err(|it| refuse(format!("Each line of Columns {it}.")))?,
        dates: given("Dates", &choices.dates, |it| ValueEnum::from_str(it, true))?,
        decimal: given("Decimals", &choices.decimal, |it| {
            ValueEnum::from_str(it, true)
        })?,
        encoding: given("Encoding", &choices.encoding, Options::parse_encoding)?,
        as_of: given("As of", &choices.as_of, Options::parse_date)?,
    })
}

fn given<T, E: Display>(
    label: &str,
    text: &str,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Option<T>> {
    let parsed = (!text.is_empty()).then(|| parse(text)).transpose();
    parsed.map_err(|problem| refuse(format!("{label} {problem}.")))
}

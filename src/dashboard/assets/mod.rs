//! The style sheet, the icon and the scripts, all inside the binary.

pub const STYLE: &str = "/_dashboard/dashboard.css";
pub const ICON: &str = "/_dashboard/icon.svg";

/// The one that a page runs. It imports the others.
pub const SCRIPT: &str = "/_dashboard/dashboard.js";

pub const SCRIPTS: [(&str, &str); 7] = [
    (SCRIPT, include_str!("dashboard.js")),
    ("/_dashboard/actions.js", include_str!("actions.js")),
    ("/_dashboard/clicks.js", include_str!("clicks.js")),
    ("/_dashboard/fields.js", include_str!("fields.js")),
    ("/_dashboard/page.js", include_str!("page.js")),
    ("/_dashboard/refresh.js", include_str!("refresh.js")),
    ("/_dashboard/upload.js", include_str!("upload.js")),
];

/// Each one's path, media type and text.
pub fn all() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    let others = [
        (STYLE, "text/css", include_str!("dashboard.css")),
        (ICON, "image/svg+xml", include_str!("icon.svg")),
    ];
    let scripts = SCRIPTS.map(|(path, text)| (path, "text/javascript", text));
    others.into_iter().chain(scripts)
}

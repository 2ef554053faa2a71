//! Path templates, such as `/v1/payments/{paymentId}/cancel`.

use strsim::sorensen_dice;

/// The name in a segment like `{paymentId}`.
pub fn parameter(segment: &str) -> Option<&str> {
    segment.strip_prefix('{')?.strip_suffix('}')
}

pub fn parameters(template: &str) -> impl Iterator<Item = &str> {
    template.split('/').filter_map(parameter)
}

pub fn fits(template: &str, path: &str) -> bool {
    // Each request tries the whole catalog, and most templates differ within a few bytes.
    let mut start = template
        .bytes()
        .take_while(|&it| it != b'{')
        .zip(path.bytes());
    if start.any(|(wanted, found)| wanted != found) {
        return false;
    }
    let mut segments = path.split('/');
    let all_fit = template.split('/').all(|wanted| {
        segments
            .next()
            .is_some_and(|found| match parameter(wanted) {
                Some(_) => !found.is_empty(),
                None => wanted == found,
            })
    });
    all_fit && segments.next().is_none()
}

/// Each parameter's name and its value, still percent-encoded, in a path that fits.
pub fn captures<'a>(template: &'a str, path: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let pairs = template.split('/').zip(path.split('/'));
    pairs.filter_map(|(wanted, found)| Some((parameter(wanted)?, found)))
}

/// How alike a template and a path are, whatever ids the path holds. The last segment says what
/// the caller wanted done, so it counts as much as the whole.
pub fn likeness(template: &str, path: &str) -> f64 {
    let (template, path) = (outline(template), outline(path));
    let last = |segments: &[&str]| segments.last().copied().unwrap_or_default().to_owned();
    sorensen_dice(&template.join("/"), &path.join("/"))
        + sorensen_dice(&last(&template), &last(&path))
}

/// A path's segments, with every parameter and id spelled alike.
fn outline(path: &str) -> Vec<&str> {
    let is_id = |it: &str| parameter(it).is_some() || it.find('_').is_some_and(|at| at > 0);
    let segments = path.split('/');
    segments
        .map(|it| if is_id(it) { "{id}" } else { it })
        .collect()
}

//! A browser with no script: it follows links and posts forms.

use std::collections::{BTreeMap, VecDeque};

use crate::harness::{Business, Reply, Request, Server};

pub struct Viewer<'s> {
    server: &'s Server,
    cookie: Option<String>,
}

/// A form that posts an action, with its hidden fields.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Form {
    pub address: String,
    pub label: String,
    pub fields: Vec<(String, String)>,
}

impl Business {
    pub fn dashboard(&self) -> String {
        format!("/_dashboard/{}", self.read("/_sandbox/business").id())
    }

    /// Loads a fixture in YAML, with the clock stopped on a Monday morning.
    pub(super) fn load(&self, fixture: &str) {
        let fixture = format!("clock: {{now: 2030-03-04 09:00, frozen: true}}\n{fixture}");
        self.put("/_sandbox/fixture")
            .body(fixture)
            .send()
            .expect(200);
    }
}

impl<'s> Viewer<'s> {
    pub fn of(server: &'s Server) -> Self {
        Self {
            server,
            cookie: None,
        }
    }

    pub fn signed_in(server: &'s Server, token: &str) -> Self {
        let reply = Self::of(server).type_token(token).expect(303);
        let cookie = reply
            .header("set-cookie")
            .unwrap()
            .split(';')
            .next()
            .map(str::to_owned);
        Self { server, cookie }
    }

    pub fn request(&self, method: &str, address: &str) -> Request {
        let request = self.server.request(method, address);
        self.cookie
            .iter()
            .fold(request, |request, cookie| request.header("Cookie", cookie))
    }

    pub fn get(&self, address: &str) -> Reply {
        let reply = self.request("GET", address).send();
        reply
            .header("location")
            .map_or_else(|| reply.clone(), |next| self.get(next))
    }

    #[track_caller]
    pub fn open(&self, address: &str) -> String {
        self.get(address).expect(200).text
    }

    pub fn type_token(&self, token: &str) -> Reply {
        self.request("POST", "/_dashboard/sign-in")
            .body(encode([("token", token)]))
            .send()
    }

    pub fn submit(&self, form: &Form) -> Reply {
        self.post(form).send()
    }

    pub fn post(&self, form: &Form) -> Request {
        let fields = form
            .fields
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()));
        self.request("POST", &form.address).body(encode(fields))
    }

    #[track_caller]
    pub fn press(&self, address: &str, label: &str) {
        self.submit(&form(&self.open(address), label)).expect(303);
    }

    /// Posts it as the script does, and returns what the page would then say.
    pub fn hear(&self, form: &Form) -> String {
        let reply = self.post(form).header("Playmoney-Script", "true").send();
        between(&reply.text, "role=\"alert\"", "</p>")
            .concat()
            .trim_start_matches('>')
            .to_owned()
    }

    /// The page that the link with this text leads to.
    #[track_caller]
    pub fn follow(&self, page: &str, text: &str) -> String {
        let (before, _) = page
            .split_once(&format!(">{text}</a>"))
            .unwrap_or_else(|| panic!("{}", words(page)));
        self.open(&between(before, "href=\"", "\"").pop().unwrap())
    }

    /// Every page that links lead to from `home` without leaving it, by address.
    pub fn crawl(&self, home: &str) -> BTreeMap<String, String> {
        let (mut pages, mut queue) = (BTreeMap::new(), VecDeque::from([home.to_owned()]));
        while let Some(address) = queue.pop_front() {
            if address.starts_with(home) && !pages.contains_key(&address) {
                let reply = self.get(&address);
                assert_eq!(reply.status, 200, "{address}: {}", words(&reply.text));
                queue.extend(between(&reply.text, "href=\"", "\""));
                pages.insert(address, reply.text);
            }
        }
        pages
    }
}

impl Form {
    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.fields.push((name.to_owned(), value.to_owned()));
        self
    }
}

pub fn forms(page: &str) -> Vec<Form> {
    let read = |rest: &str| {
        let form = rest.split("</form>").next().unwrap();
        let field = |input| {
            (
                between(input, "name=\"", "\"").remove(0),
                between(input, "value=\"", "\"").remove(0),
            )
        };
        Form {
            address: between(form, "action=\"", "\"").remove(0),
            label: form
                .rsplit("</button>")
                .nth(1)
                .unwrap()
                .rsplit('>')
                .next()
                .unwrap()
                .to_owned(),
            fields: form
                .split("<input type=\"hidden\"")
                .skip(1)
                .map(field)
                .collect(),
        }
    };
    page.split("<form class=\"action\"")
        .skip(1)
        .map(read)
        .collect()
}

/// The first form whose button says `label`.
#[track_caller]
pub fn form(page: &str, label: &str) -> Form {
    let found = forms(page).into_iter().find(|form| form.label == label);
    found.unwrap_or_else(|| panic!("no button says {label} in: {}", words(page)))
}

/// What a person reads in the page's main part, with single spaces.
pub fn words(page: &str) -> String {
    let main = page.split("<main").nth(1).unwrap_or(page);
    let text: Vec<_> = between(main, ">", "<");
    text.iter()
        .flat_map(|part| part.split_whitespace())
        .collect::<Vec<_>>()
        .join(" ")
}

/// The form as a browser would send it with these fields typed in.
#[track_caller]
pub fn filled(page: &str, button: &str, fields: &[(&str, &str)]) -> Form {
    let fill = |form: Form, (name, value): &(&str, &str)| form.with(name, value);
    fields.iter().fold(form(page, button), fill)
}

#[track_caller]
pub fn assert_says(page: &str, phrases: &[&str]) {
    let words = words(page);
    for phrase in phrases {
        assert!(words.contains(phrase), "no `{phrase}` in: {words}");
    }
}

/// Each stretch of `html` from a `start` to the next `end`, unescaped.
pub fn between(html: &str, start: &str, end: &str) -> Vec<String> {
    let unescape = |text: &str| {
        text.replace("&quot;", "\"")
            .replace("&lt;", "<")
            .replace("&gt;", ">")
            .replace("&amp;", "&")
    };
    html.split(start)
        .skip(1)
        .filter_map(|rest| rest.split(end).next())
        .map(unescape)
        .collect()
}

fn encode<'f>(fields: impl IntoIterator<Item = (&'f str, &'f str)>) -> String {
    form_urlencoded::Serializer::new(String::new())
        .extend_pairs(fields)
        .finish()
}

//! The steps that these tests share.

use std::process::{Command, Output};

use serde_json::Value;

use crate::harness::{Business, Reply, Request, playmoney};

pub const NOTHING: [&str; 0] = [];

/// Sends it under a fault that loses its answer.
#[track_caller]
pub fn lose(request: Request, fault: &str) {
    let answer = request.fault(fault).try_send();
    assert!(answer.is_err(), "{answer:?}");
}

/// One member of each item.
pub fn column<'a>(items: &'a Value, member: &str) -> Vec<&'a str> {
    let items = items.as_array().unwrap().iter();
    items.map(|it| it[member].as_str().unwrap()).collect()
}

impl Business {
    pub(super) fn audit(&self) -> Reply {
        self.read("/_sandbox/audit")
    }

    /// Asserts the codes of the audit's findings, and returns the first finding.
    #[track_caller]
    pub(super) fn expect_findings<const N: usize>(&self, codes: [&str; N]) -> Value {
        let audit = self.audit();
        assert_eq!(column(&audit["findings"], "code"), codes, "{audit:?}");
        let has_error = column(&audit["findings"], "severity").contains(&"error");
        assert_eq!(audit["passed"], !has_error);
        audit["findings"][0].clone()
    }

    /// The client's own look, which the audit sees.
    pub(super) fn look_at(&self, path: &str) {
        self.get(path).send().expect(200);
    }
}

/// `playmoney drill OPTIONS -- sh ARGUMENTS`, in the folder of the test clients. It is a quick
/// drill unless `options` say `--deep`.
pub fn drill_command(options: &[&str], shell_arguments: &[&str]) -> Command {
    let mut command = playmoney();
    command
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/clients"))
        .env("PLAYMONEY_TIMEOUT", "120")
        .arg("drill")
        .args(options)
        .args((!options.contains(&"--deep")).then_some("--quick"))
        .args(["--", "sh"])
        .args(shell_arguments);
    command
}

pub fn drill(options: &[&str], shell_arguments: &[&str]) -> Ended {
    Ended::of(&mut drill_command(options, shell_arguments))
}

/// A shell line that can use the functions of `api.sh`.
pub fn drill_line(options: &[&str], line: &str) -> Ended {
    drill(options, &["-c", &format!(". ./api.sh; {line}")])
}

#[derive(Debug)]
pub struct Ended {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ended {
    pub fn of(command: &mut Command) -> Self {
        let Output {
            status,
            stdout,
            stderr,
        } = command.output().unwrap();
        Self {
            status: status.code(),
            stdout: String::from_utf8(stdout).unwrap(),
            stderr: String::from_utf8(stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn expect(self, status: i32) -> Self {
        assert_eq!(
            self.status,
            Some(status),
            "{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// Asserts a phrase in either stream, however the lines are broken and the columns padded.
    #[track_caller]
    pub fn says(self, phrase: &str) -> Self {
        let all = format!("{} {}", self.stdout, self.stderr);
        let words: Vec<_> = all.split_whitespace().collect();
        assert!(words.join(" ").contains(phrase), "no `{phrase}` in:\n{all}");
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

//! The `PLAYMONEY_*` variables behind every command's flags.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsStr;

use clap::{Arg, Command};

/// This one is refused if empty: counting it as unset would open a server that was meant to be locked.
const NEVER_EMPTY: &str = "PLAYMONEY_ADMIN_TOKEN";

/// Makes an empty variable count as unset, because Compose passes an unset variable on as empty.
pub fn ignore_empty(command: Command) -> Command {
    let is_empty =
        |name: &OsStr| name != NEVER_EMPTY && env::var_os(name).is_some_and(|it| it.is_empty());
    let unbind = |flag: Arg| {
        if flag.get_env().is_some_and(is_empty) {
            flag.env(None)
        } else {
            flag
        }
    };
    command.mut_args(unbind).mut_subcommands(ignore_empty)
}

/// Names the variable behind each flag that `error` speaks of, by the flag's name or its value.
pub fn origins(root: &Command, error: &str) -> Option<String> {
    let typed: Vec<_> = env::args_os()
        .map(|it| it.to_string_lossy().into_owned())
        .collect();
    let command = typed.get(1).and_then(|name| root.find_subcommand(name));
    let own = command.unwrap_or(root).get_arguments();
    // The flags of a bare `playmoney` read their variables under every command, and so can fail.
    let has_failed = |flag: &&Arg| {
        command.is_some()
            && flag
                .get_long()
                .is_some_and(|name| error.contains(&format!("'--{name} <")))
    };
    let flags = own.chain(root.get_arguments().filter(has_failed));

    let words: Vec<_> = error
        .split_whitespace()
        .map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()))
        .collect();
    let origin = |flag: &Arg| {
        let (name, variable) = (flag.get_long()?, flag.get_env()?.to_str()?);
        let value = env::var(variable).ok()?;
        let is_typed = typed
            .iter()
            .any(|it| it.split('=').next() == Some(&format!("--{name}")));
        let is_meant = words.contains(&name)
            || words.contains(&value.trim_end_matches('/')) && !value.is_empty();
        (is_meant && !is_typed).then(|| format!("--{name} is set by {variable}"))
    };
    let origins: BTreeSet<_> = flags.filter_map(origin).collect();
    origins
        .into_iter()
        .reduce(|list, next| format!("{list}, and {next}"))
}

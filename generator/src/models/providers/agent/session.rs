//! One call of an agent. It runs in an empty scratch folder, gets the prompt on standard input, and
//! answers on standard output or by leaving files.

use std::fs;
#[cfg(not(unix))]
use std::fs::hard_link as link;
#[cfg(unix)]
use std::os::unix::fs::symlink as link;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use board::Tokens;
use tempfile::TempDir;

use super::account::AgentOutput;
use super::dialect::Dialect;
use super::process::{self, Finished};
use super::sandbox::{self, Sandbox};
use crate::models::providers::entry::ModelEntry;
use crate::models::providers::reply::{Failure, Reply, Stop, Usage, guess_tokens};
use crate::store::files;

pub(crate) const BUDGET_USD: f64 = 5.0;
const TIMEOUT_SECONDS: f64 = 1800.0;

/// The files that count as part of the answer, and the largest of them.
const ANSWER_EXTENSIONS: [&str; 3] = ["tla", "cfg", "yaml"];
const MAX_ANSWER_BYTES: u64 = 1 << 20;

pub(crate) struct Agent {
    dialect: Dialect,
    program: PathBuf,
    entry: ModelEntry,
    key: Option<String>,
    /// The user's login, if the entry has no key.
    login: Option<PathBuf>,
    sandbox: Option<Sandbox>,
}

impl Agent {
    pub(crate) fn new(
        id: &str,
        dialect: Dialect,
        entry: &ModelEntry,
        key: Option<String>,
    ) -> Result<Self> {
        let usual = match dialect {
            Dialect::Codex => "codex",
            _ => "claude",
        };
        let name = entry.command.first().map_or(usual, String::as_str);
        let program = which::which(name).ok();
        let program = program.and_then(|path| std::path::absolute(path).ok());
        let missing = || format!("the agent `{id}` needs the program `{name}`, which is not found");
        let mut agent = Self {
            program: program.with_context(missing)?,
            dialect,
            entry: entry.clone(),
            login: dialect.login().filter(|_| key.is_none()),
            key,
            sandbox: None,
        };
        let (_, folder, file) = dialect.configuration();
        let place = Path::new(sandbox::HOME).join(folder).join(file);
        let sandbox = match agent.is_known_program() {
            true => Sandbox::new(&agent.program, agent.login.clone().zip(Some(place))),
            false => Err(anyhow!("its `command` may do anything")),
        };
        match sandbox {
            Ok(sandbox) => agent.sandbox = Some(sandbox),
            Err(_) if agent.is_confined() => {}
            Err(cause) => eprintln!(
                "warning: the agent `{id}` is not confined ({cause:#}), so what it writes is ranked apart"
            ),
        }
        Ok(agent)
    }

    /// Whether it is Claude Code or Codex, with no arguments but ours.
    fn is_known_program(&self) -> bool {
        self.dialect != Dialect::Plain && self.entry.command.len() <= 1
    }

    /// Claude Code is given no shell, and its flags keep its other tools in its folder.
    pub(crate) fn is_confined(&self) -> bool {
        self.sandbox.is_some() || (self.dialect == Dialect::ClaudeCode && self.is_known_program())
    }

    pub(crate) fn ask(&self, prompt: &str, budget_usd: Option<f64>) -> Result<Reply, Failure> {
        let budget_usd = budget_usd.unwrap_or(BUDGET_USD);
        let limit = Duration::from_secs_f64(self.entry.timeout.unwrap_or(TIMEOUT_SECONDS));
        let (finished, left) = self.run(prompt, budget_usd, limit).map_err(Failure::new)?;
        let account = match self.dialect {
            Dialect::Codex => AgentOutput::of_codex(&finished.stdout),
            _ => AgentOutput::of_claude_code(&finished.stdout),
        };
        let (tokens, cost_usd) = (account.usage.tokens, account.usage.cost_usd);
        let was_stopped_at_work =
            finished.status.is_none() && (account.has_worked || !left.is_empty());
        // An agent says what it used only at a good end.
        let unreported_usd = match (tokens, cost_usd) {
            _ if was_stopped_at_work => Some(budget_usd),
            (None, None) if account.has_worked => self.entry.cost(Tokens {
                input: guess_tokens(prompt),
                output: guess_tokens(&finished.stdout),
            }),
            _ => None,
        };
        let usage = Usage {
            cost_usd: cost_usd.or_else(|| self.entry.cost(tokens?)),
            requests: 1,
            unreported_usd: unreported_usd.unwrap_or(0.0),
            ..account.usage
        };
        // The message comes last, so a module in it wins over a draft that was left behind.
        let text = format!("{left}{}", account.text).replace('\0', "");
        let stop = (account.stop).or(was_stopped_at_work.then_some(Stop::Truncated));
        let trouble = trouble(&account, &finished, &text, limit).filter(|_| stop.is_none());
        let transcript = Some(finished.stdout + &finished.stderr);
        if let Some(message) = trouble {
            return Err(Failure {
                usage,
                transcript,
                ..Failure::new(message)
            });
        }
        let has_text = !text.trim().is_empty();
        Ok(Reply {
            text: if has_text { text } else { String::new() },
            stop: stop.unwrap_or(Stop::Complete),
            usage,
            answered_by: account.answered_by,
            transcript,
        })
    }

    /// How the program ended, and the files that it left.
    fn run(&self, prompt: &str, budget_usd: f64, limit: Duration) -> Result<(Finished, String)> {
        let (folder, home) = (TempDir::with_prefix("sysmobench-")?, TempDir::new()?);
        let input = folder.path().join("prompt.md");
        files::write_new(&input, prompt)?;
        let mut command = self.command(folder.path(), home.path())?;
        command.args(self.entry.command.iter().skip(1));
        (self.dialect).instruct(&mut command, &self.entry, self.key.as_deref(), budget_usd);
        command
            .current_dir(&folder)
            .env("PWD", folder.path())
            .env_remove("OLDPWD");
        let finished = process::run(command, &input, limit)?;
        Ok((finished, answer_files(folder.path())))
    }

    /// No flag keeps Codex from reading the user's instructions and skills, so outside a sandbox
    /// too it gets an empty `home`, with only the login.
    fn command(&self, folder: &Path, home: &Path) -> Result<Command> {
        let (variable, own_folder, login_file) = self.dialect.configuration();
        if let Some(sandbox) = &self.sandbox {
            let mut command = sandbox.command(folder);
            command.env_remove(variable);
            return Ok(command);
        }
        let mut command = Command::new(&self.program);
        if self.dialect == Dialect::Codex {
            let own_folder = home.join(own_folder);
            fs::create_dir(&own_folder)?;
            if let Some(login) = &self.login {
                link(login, own_folder.join(login_file))?;
            }
            command.env("HOME", home).env(variable, own_folder);
        }
        Ok(command)
    }
}

/// Why an agent that met no limit of its model gave no answer, if it gave none.
fn trouble(
    account: &AgentOutput,
    finished: &Finished,
    text: &str,
    limit: Duration,
) -> Option<String> {
    Some(match (finished.status, &account.error) {
        (None, _) => format!("the agent was stopped after {limit:?}"),
        (_, Some(error)) => format!("the agent failed: {error}"),
        (Some(status), _) if !status.success() => {
            let last = finished.stderr.lines().rfind(|it| !it.trim().is_empty());
            format!(
                "the agent ended with {status}: {}",
                last.unwrap_or_default()
            )
        }
        _ if text.trim().is_empty() => "the agent gave no answer".to_owned(),
        _ => return None,
    })
}

/// The specs, configurations and bindings in the folder, as fenced blocks.
fn answer_files(folder: &Path) -> String {
    let children = folder.read_dir().into_iter().flatten().flatten();
    let regular = children.filter(|child| child.file_type().is_ok_and(|it| it.is_file()));
    let mut paths: Vec<_> = regular.map(|child| child.path()).collect();
    paths.sort();
    let block = |path: &PathBuf| {
        let label = path.extension()?.to_str();
        let label = label.filter(|label| ANSWER_EXTENSIONS.contains(label))?;
        let text = files::read_limited(path, MAX_ANSWER_BYTES).ok()?;
        let name = path.file_name()?.display();
        Some(format!(
            "{name}:\n{}\n",
            task::fenced(label, text.trim_end())
        ))
    };
    paths.iter().filter_map(block).collect()
}

//! A coding agent's command line, standing in for a model. It runs in an empty scratch folder, gets
//! the prompt on standard input, and answers on standard output or by leaving files.

mod process;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use board::Tokens;
use serde_json::Value;
use tempfile::TempDir;

use self::process::Finished;
use super::api::anthropic_tokens;
use super::entry::Entry;
use super::reply::{Failure, Reply, Stop, Usage};
use crate::store::files;

pub(super) const BUDGET_USD: f64 = 5.0;
const TIMEOUT_SECONDS: f64 = 1800.0;

/// The files that count as part of the answer, and the largest of them.
const ANSWER_EXTENSIONS: [&str; 3] = ["tla", "cfg", "yaml"];
const MAX_ANSWER_BYTES: u64 = 1 << 20;

/// Which flags a program takes, and what it prints.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    ClaudeCode,
    Codex,
    Plain,
}

impl Dialect {
    pub(super) fn of(provider: &str) -> Option<Self> {
        match provider {
            "claude-code" => Some(Self::ClaudeCode),
            "codex" => Some(Self::Codex),
            "command" => Some(Self::Plain),
            _ => None,
        }
    }
}

pub(super) struct Agent {
    dialect: Dialect,
    program: PathBuf,
    entry: Entry,
}

/// What an agent's output says.
#[derive(Default)]
struct Account {
    text: String,
    usage: Usage,
    met_limit: bool,
    error: Option<String>,
}

impl Agent {
    pub(super) fn new(id: &str, entry: &Entry) -> Result<Self> {
        let dialect = Dialect::of(&entry.provider).unwrap_or(Dialect::Plain);
        let usual = match dialect {
            Dialect::Codex => "codex",
            _ => "claude",
        };
        let name = entry.command.first().map_or(usual, String::as_str);
        let program = which::which(name).ok();
        let program = program.and_then(|path| std::path::absolute(path).ok());
        let missing = || format!("the agent `{id}` needs the program `{name}`, which is not found");
        Ok(Self {
            program: program.with_context(missing)?,
            dialect,
            entry: entry.clone(),
        })
    }

    pub(super) fn ask(&self, prompt: &str, budget_usd: Option<f64>) -> Result<Reply, Failure> {
        let folder = TempDir::with_prefix("sysmobench-").map_err(Failure::new)?;
        let input = folder.path().join("prompt.md");
        files::write_new(&input, prompt).map_err(Failure::new)?;
        let mut command = self.command(budget_usd.unwrap_or(BUDGET_USD));
        command.current_dir(&folder).env("PWD", folder.path());
        let limit = Duration::from_secs_f64(self.entry.timeout.unwrap_or(TIMEOUT_SECONDS));
        let finished = process::run(command, &input, limit).map_err(Failure::new)?;
        let account = match self.dialect {
            Dialect::Codex => codex_account(&finished.stdout),
            _ => claude_account(&finished.stdout),
        };
        conclude(account, &finished, &answer_files(folder.path()), limit)
    }

    fn command(&self, budget_usd: f64) -> Command {
        let budget = format!("{:.2}", budget_usd.max(0.01));
        let mut command = Command::new(&self.program);
        command.args(self.entry.command.iter().skip(1));
        command.env("SYSMOBENCH_BUDGET_USD", &budget);
        command.env_remove("OLDPWD");
        let model = self.entry.model_name.iter();
        command.envs(model.clone().map(|name| ("SYSMOBENCH_MODEL", name)));
        let model = model.flat_map(|name| ["--model", name]);
        match self.dialect {
            Dialect::ClaudeCode => command
                .args(["--print", "--output-format", "json"])
                .args(["--permission-mode", "acceptEdits"])
                .args(["--disallowedTools", "Bash,WebFetch,WebSearch"])
                .args(["--max-budget-usd", &budget])
                .args(model),
            Dialect::Codex => command
                .args(["exec", "--json", "--skip-git-repo-check"])
                .args(["--sandbox", "workspace-write"])
                .args(model)
                .arg("-"),
            Dialect::Plain => &mut command,
        };
        command
    }
}

fn conclude(
    account: Account,
    finished: &Finished,
    left: &str,
    limit: Duration,
) -> Result<Reply, Failure> {
    // The message comes last, so a module in it wins over a draft that was left behind.
    let text = format!("{left}{}", account.text).replace('\0', "");
    let usage = account.usage;
    let message = match (finished.status, account.error) {
        (None, _) if left.is_empty() => format!("the agent was stopped after {limit:?}"),
        (status, _) if status.is_none() || account.met_limit => {
            let (text, stop) = (text.trim_start().to_owned(), Stop::Truncated);
            return Ok(Reply { text, stop, usage });
        }
        (_, Some(error)) => format!("the agent failed: {error}"),
        (Some(status), _) if !status.success() => {
            let last = finished.stderr.lines().rfind(|it| !it.trim().is_empty());
            format!(
                "the agent ended with {status}: {}",
                last.unwrap_or_default()
            )
        }
        _ if text.trim().is_empty() => "the agent gave no answer".to_owned(),
        _ => {
            let stop = Stop::Complete;
            return Ok(Reply { text, stop, usage });
        }
    };
    Err(Failure {
        usage,
        ..Failure::new(message)
    })
}

/// Claude Code's JSON result, which any other command may also print. Other output is the answer.
fn claude_account(stdout: &str) -> Account {
    let printed = serde_json::from_str::<Value>(stdout).unwrap_or_default();
    let last = printed.as_array().and_then(|events| events.last());
    let result = last.unwrap_or(&printed);
    if result["type"] != "result" && !result["result"].is_string() {
        let text = stdout.to_owned();
        return Account {
            text,
            ..Account::default()
        };
    }
    let text = result["result"].as_str().unwrap_or_default().to_owned();
    let subtype = result["subtype"].as_str().unwrap_or_default();
    Account {
        usage: Usage {
            tokens: anthropic_tokens(&result["usage"]),
            cost_usd: result["total_cost_usd"].as_f64(),
            ..Usage::default()
        },
        met_limit: subtype.starts_with("error_max_"),
        error: (result["is_error"] == true).then(|| match text.is_empty() {
            true => subtype.to_owned(),
            false => text.clone(),
        }),
        text,
    }
}

/// The events of `codex exec --json`, one a line.
fn codex_account(stdout: &str) -> Account {
    let mut account = Account::default();
    for event in stdout.lines().flat_map(serde_json::from_str::<Value>) {
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        match event["type"].as_str() {
            Some("item.completed") if event["item"]["type"] == "agent_message" => {
                account.text = text(&event["item"]["text"]);
            }
            Some("turn.completed") => {
                let count = |key: &str| event["usage"][key].as_u64();
                let counts = count("input_tokens").zip(count("output_tokens"));
                account.usage.tokens = counts.map(|(input, output)| Tokens { input, output });
            }
            Some("turn.failed") => account.error = Some(text(&event["error"]["message"])),
            _ => {}
        }
    }
    account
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
        Some(format!("{name}:\n```{label}\n{}\n```\n\n", text.trim_end()))
    };
    paths.iter().filter_map(block).collect()
}

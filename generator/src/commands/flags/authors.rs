//! The flags that name who writes a binding or translates properties. Unless one of them names
//! somebody, nobody is asked, and scoring costs nothing.

use std::time::Duration;

use crate::models::binding::AuthorNames;
use crate::models::providers;

#[derive(clap::Args)]
#[command(next_help_heading = "For a spec that lacks the contract's vocabulary")]
pub(crate) struct AuthorArgs {
    /// The agent or model that writes its binding: claude-code, codex or a name in models.yaml
    #[arg(long, value_name = "NAME")]
    tv_agent: Option<String>,
    /// The model that this agent runs; on its own, a name in models.yaml or a model of claude-code
    #[arg(long, value_name = "NAME")]
    tv_model: Option<String>,
    /// The most that one binding or translation may cost [default: 5, for an agent]
    #[arg(long, value_name = "USD", value_parser = providers::amount)]
    tv_budget: Option<f64>,
    /// The longest that one call for it may take [default: 1800, for an agent]
    #[arg(long, value_name = "SECONDS", value_parser = providers::seconds)]
    tv_timeout: Option<Duration>,
    /// The model that translates a task's templates, if it has any: a name in models.yaml, or a model of claude-code
    #[arg(long, value_name = "NAME")]
    inv_model: Option<String>,
    /// Whether that is a model of models.yaml, or a model that --tv-agent runs [default: direct]
    #[arg(long, value_enum, value_name = "TYPE")]
    inv_translator_type: Option<Translator>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Translator {
    Direct,
    Agent,
}

impl AuthorArgs {
    pub(crate) fn names(&self) -> AuthorNames<'_> {
        AuthorNames {
            agent: self.tv_agent.as_deref(),
            model: self.tv_model.as_deref(),
            translator: self.inv_model.as_deref(),
            translator_is_agent: self.inv_translator_type.map(|it| it == Translator::Agent),
            budget_usd: self.tv_budget,
            timeout: self.tv_timeout,
        }
    }
}

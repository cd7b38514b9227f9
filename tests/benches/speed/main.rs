//! `cargo xtask bench`: measures whole processes side by side, after checking that they agree.
//! It prints Markdown tables of times and ratios, which docs/figures.md holds.

mod builds;
mod catalogue;
mod large;
mod measure;
mod peers;
mod search;
mod suspects;
mod syntax;
mod windows;

use std::env;
use std::path::PathBuf;
use std::process::Command;

use clap::{Parser, ValueEnum};

use crate::catalogue::Half;
use crate::peers::Tlc;

/// Measures sysmobench against its peers. A comparison whose peer or input is not given is left out.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Args {
    /// What to measure [default: everything]
    parts: Vec<Part>,
    /// A current tla2tools.jar
    #[arg(long, value_name = "JAR")]
    tlc: Option<PathBuf>,
    /// The binary of tla-mc 0.2.2
    #[arg(long, value_name = "FILE")]
    tla_mc: Option<PathBuf>,
    /// A checkout of tlaplus/Examples, for `search`
    #[arg(long, value_name = "DIR")]
    examples: Option<PathBuf>,
    /// The models that `search` runs
    #[arg(long, value_delimiter = ',', default_value = "untuned,tuned")]
    half: Vec<Half>,
    /// Leave out the run with two workers, for `search`
    #[arg(long)]
    one_worker: bool,
    /// A table of specs with SANY's verdicts, such as llm-syntax.tsv, for `syntax`
    #[arg(long, value_name = "FILE")]
    specs: Option<PathBuf>,
    /// The systems on which `build --engine tlc` is run to its end, and must give the same scores
    #[arg(
        long,
        value_name = "ID",
        value_delimiter = ',',
        default_value = "locksvc"
    )]
    systems: Vec<String>,
    /// The place, among the parts, of the one that this process is to measure
    #[arg(long, hide = true)]
    only: Option<usize>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// Exhaustive search: time, two workers and memory
    Search,
    /// Bytes a state, apart from the queue
    Memory,
    /// All four phases of each reference spec
    Score,
    /// P1, one process a spec
    Syntax,
    /// P3, against one TLC run a window
    Windows,
    /// `build`: cold, unchanged, one spec changed, and with TLC
    Build,
    /// Ten times the entries, and ten times the windows
    Growth,
    /// A task with long traces, which are recorded first; needs Go
    Large,
    /// How often P3's findings name the line of a mechanical mutant's edit
    Suspects,
}

fn main() {
    // Cargo starts a benchmark in its package's folder, and paths are given from the checkout's.
    env::set_current_dir(e2e::root()).unwrap();
    let args = Args::parse();
    let parts = match &args.parts[..] {
        [] => Part::value_variants(),
        chosen => chosen,
    };
    if let Some(place) = args.only {
        return measure(parts[place], &args);
    }
    // No child's peak of memory reads lower than its parent's, so each part gets a fresh parent.
    for place in 0..parts.len() {
        let mut again = Command::new(env::current_exe().unwrap());
        again.args(env::args_os().skip(1));
        let status = again.arg(format!("--only={place}")).status().unwrap();
        assert!(status.success());
    }
}

fn measure(part: Part, args: &Args) {
    let tlc = args.tlc.as_deref().map(Tlc::new);
    match (part, &tlc, &args.specs) {
        (Part::Search, ..) => {
            let search = search::Search {
                tlc: tlc.as_ref(),
                tla_mc: args.tla_mc.as_deref(),
                examples: args.examples.as_deref(),
                tries_two_workers: !args.one_worker,
            };
            args.half.iter().for_each(|&half| search.run(half));
        }
        (Part::Memory, ..) => search::bytes_a_state(),
        (Part::Syntax, Some(tlc), Some(specs)) => syntax::run(tlc, specs),
        (Part::Syntax, ..) => eprintln!("`syntax` is left out: it needs --tlc and --specs"),
        (Part::Windows, Some(tlc), _) => windows::against_tlc(tlc),
        (Part::Windows, ..) => eprintln!("`windows` is left out: it needs --tlc"),
        (Part::Score, ..) => builds::references(),
        (Part::Build, ..) => builds::whole(tlc.as_ref(), &args.systems),
        (Part::Large, ..) => large::run(),
        (Part::Suspects, ..) => suspects::run(),
        (Part::Growth, ..) => {
            builds::growth();
            windows::growth();
        }
    }
}

//! Records forks, and draws fresh ones. The command `sysmobench fork` does all that needs the task;
//! this runs the harness in between.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::harness::{self, Harness, RECORDED, Schedule};
use crate::product::Product;
use crate::shell::{Run, read_tree, root};

/// How many draws may clash before `fork` gives up.
const DRAWS: u64 = 12;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The system to fork
    system: String,
    /// Decides the patches and the schedules. Keep it secret
    #[arg(long, value_name = "N")]
    seed: u64,
    /// The data folder to add the fork to
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// The fork's name, which is published [default: fresh1, or the next that is free]
    #[arg(long)]
    name: Option<String>,
}

/// `cargo xtask fork`.
pub(crate) fn draw(args: Args) -> Result<()> {
    let data = std::path::absolute(&args.data)?;
    let harnesses = harness::load_all(&root(), &data)?;
    let harness = harness::of(&harnesses, &args.system)?;
    let folder_of = |name: &str| data.join("forks").join(format!("{}.{name}", args.system));
    let mut numbered = (1..).map(|number| format!("fresh{number}"));
    let name = args
        .name
        .clone()
        .or_else(|| numbered.find(|name| !folder_of(name).exists()))
        .unwrap_or_default();
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    ensure!(
        !name.is_empty() && name.chars().all(is_plain),
        "{name:?} cannot name a fork: use letters, digits, `_` and `-`"
    );
    let (id, folder) = (format!("{}.{name}", args.system), folder_of(&name));
    ensure!(!folder.exists(), "{} exists already", folder.display());
    fs::create_dir_all(&data).with_context(|| format!("cannot make {}", data.display()))?;

    let product = Product::new(&data)?;
    let fork = Fork {
        id: &id,
        system: &args.system,
        folder: &folder,
        harness,
        product: &product,
    };
    for draw in 0..DRAWS {
        let tried = fork.try_draw(mixed(args.seed, draw));
        if matches!(tried, Ok(true)) {
            println!(
                "{id} is in {}, after {} of {DRAWS} draws",
                folder.display(),
                draw + 1
            );
            return Ok(());
        }
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        tried?;
        eprintln!("These patches make no fork together. Drawing again.");
    }
    bail!(
        "none of {DRAWS} draws made a fork of {}; the causes are above",
        args.system
    )
}

/// A fork, with what it takes to record it.
pub(crate) struct Fork<'a> {
    pub(crate) id: &'a str,
    pub(crate) system: &'a str,
    pub(crate) folder: &'a Path,
    pub(crate) harness: &'a Harness,
    pub(crate) product: &'a Product,
}

impl Fork<'_> {
    /// Follows the stored traces' schedules again, or with `check` fails if that would change them.
    /// A fork without a recording of its present patches gets new schedules.
    pub(crate) fn record(&self, check: bool) -> Result<()> {
        let scratch = tempfile::tempdir()?;
        let (source, digest) = self.patched_source(scratch.path())?;
        let stamp = self.folder.join("recording.yaml");
        if !fs::read_to_string(&stamp).is_ok_and(|text| text.contains(&digest)) {
            ensure!(
                !check,
                "{}: the traces are missing, or older than the fork's patches",
                stamp.display()
            );
            let is_made = self.choose(&source, scratch.path(), 0)?;
            ensure!(is_made, "{} has no traces of its patches", self.id);
            return Ok(());
        }
        let mut stored = Vec::new();
        for part in RECORDED {
            for (name, text) in read_tree(&self.folder.join(part))? {
                let unnamed = || {
                    anyhow!(
                        "{}: a harness writes no such file",
                        self.folder.join(part).join(&name).display()
                    )
                };
                let schedule = Schedule::covering(&name, &String::from_utf8_lossy(&text));
                stored.push((part, schedule.ok_or_else(unnamed)?));
            }
        }
        ensure!(
            !stored.is_empty(),
            "{} has no traces; delete recording.yaml to get new ones",
            self.folder.display()
        );
        let fresh = scratch.path().join("fresh");
        let schedules = Vec::from_iter(stored.iter().map(|(_, schedule)| *schedule));
        self.harness
            .run(self.system, Some(&source), &fresh, &schedules)?;
        for (part, schedule) in stored {
            fs::create_dir_all(fresh.join(part))?;
            let file = schedule.file();
            let text = fs::read_to_string(fresh.join(&file))
                .with_context(|| format!("the harness wrote no {file}"))?;
            let beginning = text.split_inclusive('\n').take(1 + schedule.steps);
            fs::write(fresh.join(part).join(&file), beginning.collect::<String>())?;
            fs::remove_file(fresh.join(file))?;
        }
        harness::update(self.id, &fresh, self.folder, check)
    }

    /// The registry's package with the fork's patches, in a new folder under `scratch`, and its digest.
    pub(crate) fn patched_source(&self, scratch: &Path) -> Result<(PathBuf, String)> {
        let source = scratch.join("source");
        self.harness.copy_source(&source)?;
        let mut patch = self.product.command(&["fork", "patch", self.id]);
        let digest = patch
            .arg("--source-dir")
            .arg(&source)
            .stderr(Stdio::inherit())
            .answer();
        Ok((
            source,
            digest.with_context(|| format!("cannot patch the source of {}", self.id))?,
        ))
    }

    /// Whether the patches that this seed draws make a fork that is proved.
    fn try_draw(&self, seed: u64) -> Result<bool> {
        let mut draw =
            self.product
                .command(&["fork", "draw", self.system, "--seed", &seed.to_string()]);
        let description = draw.stderr(Stdio::inherit()).answer();
        let description =
            description.with_context(|| format!("cannot draw patches of {}", self.system))?;
        fs::create_dir_all(self.folder)?;
        fs::write(self.folder.join("fork.yaml"), description + "\n")?;
        let scratch = tempfile::tempdir()?;
        let (source, _) = self.patched_source(scratch.path())?;
        Ok(self.choose(&source, scratch.path(), mixed(seed, 0))?
            && self
                .product
                .command(&["system", "verify", self.id])
                .passes()?)
    }

    /// Records many schedules, and stores those that exercise the patches, if there are enough.
    fn choose(&self, source: &Path, scratch: &Path, seed: u64) -> Result<bool> {
        let candidates = scratch.join("candidates");
        let schedules = self.harness.candidates(self.system, seed % 1_000_000_000)?;
        // Patches that build and run one by one may not do so together.
        if let Err(error) = self
            .harness
            .run(self.system, Some(source), &candidates, &schedules)
        {
            eprintln!("{error:#}");
            return Ok(false);
        }
        let mut choose = self.product.command(&["fork", "choose", self.id]);
        choose.arg("--from").arg(candidates).passes()
    }
}

/// The `index`th output of SplitMix64 from this seed, so that near seeds share no draws.
fn mixed(seed: u64, index: u64) -> u64 {
    let mut bits = seed.wrapping_add((index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

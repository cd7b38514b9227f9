//! `sysmobench serve`: builds, then serves the output.

use std::net::{IpAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};

use super::build;
use crate::publish;
use crate::terminal::exit::{self, Exit, fault};

const DEFAULT_PORT: u16 = 8080;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    build: build::Args,
    /// The address to listen on
    #[arg(long, value_name = "IP", default_value = "127.0.0.1")]
    host: IpAddr,
    /// The port to listen on; 0 takes any free one [default: 8080, or a free one if that is taken]
    #[arg(long)]
    port: Option<u16>,
    /// Also show the evidence of private tasks, on this machine only; --out is left as it is
    #[arg(long, conflicts_with_all = ["host", "out"])]
    private: bool,
    /// For `cargo xtask serve`: once the site is served, `PROGRAM bundle` builds its app and prints the folder
    #[arg(long, value_name = "PROGRAM", hide = true)]
    bundler: Option<PathBuf>,
}

pub(crate) fn run(mut args: Args) -> Result<Exit> {
    // A port that is taken should be known before the build, not after it.
    let listen = |port| TcpListener::bind((args.host, port));
    let listener = match args.port {
        Some(port) => {
            listen(port).with_context(|| format!("cannot listen on {}, port {port}", args.host))
        }
        None => listen(DEFAULT_PORT)
            .or_else(|_| listen(0))
            .with_context(|| format!("cannot listen on {}", args.host)),
    }?;
    args.build.base_path.get_or_insert_with(|| "/".into());
    let bundler = args.bundler.filter(|_| args.build.bundle.is_none());
    args.build.awaits_app = bundler.is_some();
    let (out, address) = (
        build::build(&args.build, args.private)?,
        listener.local_addr()?,
    );
    exit::print(&format!("Serving {} at http://{address}/\n", out.display()))?;
    let server = thread::spawn(move || publish::serve(listener, &out));
    if let Some(bundler) = bundler {
        eprintln!("Every page can be read now. The sliders and the playground are being built.");
        let added = build_app(&bundler).and_then(|app| {
            args.build.bundle = Some(app);
            build::build(&args.build, args.private)
        });
        match added {
            Ok(_) => exit::print(&format!(
                "The whole site is ready: reload http://{address}/\n"
            ))?,
            Err(error) => eprintln!(
                "warning: http://{address}/ stays without sliders and playground: {error:#}"
            ),
        }
    }
    let ended = server.join();
    ended.map_err(|_| fault(anyhow!("the server crashed")))??;
    Ok(Exit::Done)
}

fn build_app(bundler: &Path) -> Result<PathBuf> {
    let mut command = Command::new(bundler);
    let output = command.arg("bundle").stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "the app did not build");
    Ok(String::from_utf8(output.stdout)?.trim_end().into())
}

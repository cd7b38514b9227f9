//! `sysmobench serve`: builds, then serves the output.

use std::net::{IpAddr, TcpListener};

use anyhow::{Context, Result};

use super::build;
use crate::publish;
use crate::terminal::exit::{self, Exit};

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
    let (out, address) = (
        build::build(&args.build, args.private)?,
        listener.local_addr()?,
    );
    exit::print(&format!("Serving {} at http://{address}/\n", out.display()))?;
    publish::serve(listener, &out)?;
    Ok(Exit::Done)
}

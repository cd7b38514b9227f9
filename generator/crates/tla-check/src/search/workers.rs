//! Shares a batch of chunks among the workers, each of which has its own copy of the model.
//! Reports come back in the order of the chunks, so the number of workers changes no result.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, PoisonError, RwLock};
use std::thread::{Builder, Scope};

use tla_syntax::{Config, Spec};

use super::Options;
use super::expand::Expander;
use super::plan::Plan;
use super::report::Report;
use super::seen::Seen;
use super::store::Chunk;
use crate::error::Result;
use crate::eval::Scopes;
use crate::limits::STACK_SIZE;
use crate::model::Model;
use crate::value::Symbols;

/// More make the wait at the end of a batch matter less, but hold more reports in memory.
const CHUNKS_PER_WORKER: usize = 128;

struct Batch {
    chunks: Vec<Chunk>,
    workers: usize,
    taken: AtomicUsize,
}

impl Batch {
    /// The next run of chunks. Neighbours have successors and parts in common, so a run is long at
    /// first; it gets shorter so that the workers finish together.
    fn take(&self) -> Option<Range<usize>> {
        let end = |start: usize| start + (self.chunks.len() - start).div_ceil(self.workers + 1);
        let advance = |start| (start < self.chunks.len()).then(|| end(start));
        let start = self
            .taken
            .try_update(Ordering::Relaxed, Ordering::Relaxed, advance)
            .ok()?;
        Some(start..end(start))
    }
}

type Reports = Vec<(usize, Report)>;

/// The workers other than the calling thread.
#[derive(Default)]
pub(super) struct Workers(Vec<(Sender<Arc<Batch>>, Receiver<Reports>)>);

/// What a worker needs to set itself up.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub(super) spec: &'a Spec,
    pub(super) config: &'a Config,
    pub(super) options: &'a Options,
    pub(super) seen: &'a RwLock<Seen>,
}

impl Workers {
    /// A thread that the system refuses is done without.
    pub(super) fn spawn<'scope>(
        scope: &'scope Scope<'scope, '_>,
        job: Job<'scope>,
        count: usize,
    ) -> Workers {
        let spawn = |_| {
            let ((orders, inbox), (outbox, reports)) = (channel(), channel());
            let thread = Builder::new().stack_size(STACK_SIZE);
            thread
                .spawn_scoped(scope, move || serve(job, &inbox, &outbox))
                .ok()?;
            Some((orders, reports))
        };
        Workers((0..count).map_while(spawn).collect())
    }

    pub(super) fn batch_size(&self) -> usize {
        match self.0.len() {
            0 => 1,
            others => (others + 1) * CHUNKS_PER_WORKER,
        }
    }

    pub(super) fn expand(
        &self,
        chunks: Vec<Chunk>,
        own: &mut Expander,
        seen: &RwLock<Seen>,
    ) -> Vec<Report> {
        let helpers = &self.0[..self.0.len().min(chunks.len().saturating_sub(1))];
        let batch = Arc::new(Batch {
            chunks,
            workers: helpers.len() + 1,
            taken: AtomicUsize::new(0),
        });
        for (orders, _) in helpers {
            orders
                .send(batch.clone())
                .expect("a worker has ended early");
        }
        let mut reports = work(&batch, own, seen);
        for (_, results) in helpers {
            reports.extend(results.recv().expect("a worker has ended early"));
        }
        reports.sort_unstable_by_key(|&(position, _)| position);
        reports.into_iter().map(|(_, report)| report).collect()
    }
}

/// The calling thread has built the same model and plan, so neither fails here.
fn serve(job: Job, inbox: &Receiver<Arc<Batch>>, outbox: &Sender<Reports>) -> Result<()> {
    let model = Model::new(job.spec, job.config, &Symbols::new())?;
    let scopes = Scopes::default();
    let plan = Plan::new(job.spec, job.config, &model, &scopes, job.options.max_steps)?;
    let mut expander = Expander::new(&plan, job.options.max_states);
    for batch in inbox {
        if outbox.send(work(&batch, &mut expander, job.seen)).is_err() {
            break;
        }
    }
    Ok(())
}

fn work(batch: &Batch, expander: &mut Expander, seen: &RwLock<Seen>) -> Reports {
    let seen = seen.read().unwrap_or_else(PoisonError::into_inner);
    expander.forget_reported();
    let positions = std::iter::from_fn(|| batch.take()).flatten();
    positions
        .map(|at| (at, expander.expand(&batch.chunks[at], &seen)))
        .collect()
}

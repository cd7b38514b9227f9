format: 1
systems: [spin, mutex, rwmutex]
env:
  RUSTC_BOOTSTRAP: "1" # ostd uses negative impls, an unstable feature
record: [cargo, run, --quiet, --locked, --]
source: [sh, source.sh]
candidates:
  spin: {runs: 16, steps: 80}
  mutex: {runs: 24, steps: 180}
  rwmutex: {runs: 40, steps: 450}
lint:
  - [cargo, fmt, --check]
  - [cargo, clippy, --quiet, --locked, --, -D, warnings]

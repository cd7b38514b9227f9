format: 1
systems: [spin, mutex, rwmutex]
env:
  RUSTC_BOOTSTRAP: "1" # ostd uses negative impls, an unstable feature
record: [cargo, run, --quiet, --locked, --]
lint:
  - [cargo, fmt, --check]
  - [cargo, clippy, --quiet, --locked, --, -D, warnings]

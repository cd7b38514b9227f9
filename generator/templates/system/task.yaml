# The contract below describes a semaphore. Replace it, and each TODO, with your system.
format: 1
name: SYSTEM_ID
description: TODO, one sentence on what the system is.
system_type: concurrent
language: TODO
public: false   # true lets `build` publish the reference, the traces, the specs and the evidence
repository:
  url: TODO
  commit: TODO
source_files:
  - path: TODO
    description: TODO
    sha256: TODO
specModule: SYSTEM_ID
# textbook_gap: How the code differs from the textbook algorithm. Without one the task is a warm-up.
trace_origin: TODO, which code ran, in which version, and what stood in for its surroundings.
contract:
  constants:
    Permits: {value: "2", meaning: The permits that the semaphore starts with.}
  variables:
    free: {type: Nat, initial: Permits, meaning: The semaphore's counter.}
  actions:
    Acquire:
      call: "`acquire` without waiting, when it succeeds"
      all_windows: true
      forbidden:
        - when: free = 0
          reason: Without a free permit the call fails.
          source: TODO, file and line
    Release:
      call: "`release`, when it succeeds"
      all_windows: true
      forbidden:
        - when: free = Permits
          reason: A release beyond the initial count is refused.
          source: TODO, file and line

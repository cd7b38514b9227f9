The module is `tla`, and the configuration is `cfg`. The contract's constants and observed variables are:

- `Servers` is `{1, 2, 3}`
- `MaxZxid` is `2`
- `MaxEpoch` is `1`

The actions are:

- `StartElection(s, zxid, epoch)`
- `ReceiveNotification(src, dst)`
- `HandleNotification(s)`
- `Timeout(s)`
- `FinalizeNotification(s)`
- `FinalizeTimeout(s)`
- `StepDown(s)`
- `Lose(src, dst)`

The rules are:

- `Init`
- `Next`
- `Next`
- `StepDown`
- `Lose`
- `Timeout`
- `Finalize`
- `Timeout`
- `StepDown`
- `Lose`

The source is not shown. Work from what you know of this system.

The rules are:

- Name the module `zookeeper`
- Declare the contract's constants and observed variables
- Define `Init`, which gives the observed variables exactly their initial values
- Define each action under its name, with its parameters in the order given
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take, and no other
- An action must allow each step that the real code can take
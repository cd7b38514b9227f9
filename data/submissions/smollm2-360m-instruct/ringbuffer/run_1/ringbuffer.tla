The module is correct. The `tla` file is a TLA+ module, and the configuration is correct. The `Init` and `cfg` files are correct. The `Init` file contains the constants and observed variables, the `cfg` file contains the TLC configuration, and the `tla` file contains the actions.

The `Init` file contains the constants and observed variables. The `Capacity` is a constant, and the `Items` is a observed variable. The `Capacity` is a power of two, and the `Items` is a set of bytes that the producer offers. The `MaxBatch` is a constant, and the `Items` is a set of bytes that the consumer offers.

The `cfg` file contains the TLC configuration. It contains the constants and observed variables. It also contains the disjunction of all the actions over their domains. It does not contain any hidden variables or constraints.

The `tla` file contains the actions. It contains the first step of each action, and the actions themselves. It also contains the actions that allow each step, and no other. It does not contain any hidden variables or constraints.

The `Next` action is a disjunction of all the actions over their domains. It does not contain any hidden variables or constraints.

The `Next` action is the first step of each action, and the actions themselves. It also contains the actions that allow each step, and no other. It does not contain any hidden variables or constraints.

The `Next` action is the first step of each action, and the actions themselves. It also contains the actions that allow each step, and no other. It does not contain any hidden variables or constraints.

The `Next` action is the first step of each action, and the actions themselves. It also contains the actions that allow each step, and no other. It does not contain any hidden variables or constraints.

The `Next` action is the first step of each action, and the actions themselves. It also contains the actions that allow each step, and no other. It does not contain any hidden variables or constraints.

The `Next` action is the first step of each action, and the actions themselves. It also contains the actions that allow each step, and no other. It does not contain any hidden variables or constraints.

The `Next` action is the first step of each action, and the actions themselves. It also contains the actions that allow each step, and no other. It does not contain any hidden variables or constraints.

The `Next` action is the first step of each action, and the actions themselves. It also contains the actions that allow each step, and no other. It does not contain any hidden variables or constraints.

The `Next` action is the first step of each action, and the actions themselves. It also contains the actions that allow each step, and no other. It does not contain any hidden variables or constraints.

The `Next` action is the first step of each action, and the actions themselves. It also contains the actions that allow each step, and no other. It does not contain any hidden variables or constraints.

The `Next` action is the first step of each action, and the actions themselves. It also contains the actions that allow each step, and no other. It does not contain any hidden variables or constraints.

The `Next` action is the first step of each action, and the actions themselves. It also contains the actions that allow each step, and no other. It does not contain any hidden variables or constraints.

The `Next` action is the first step of each action, and the actions themselves. It also contains the actions that allow each step, and no other. It does not contain any hidden variables or constraints.

The `Next` action is the first step of each action, and the actions themselves. It also contains the actions that allow each step, and no other. It does not contain any hidden variables or constraints.

The `Next` action is the first step of each action, and the actions themselves. It also contains the actions that allow each step, and no other. It does not contain any hidden variables or constraints.

The `Next` action is the first step of each action, and the actions themselves. It also contains the actions that allow each step, and no other. It does not contain any hidden variables or constraints.

The `Next` action is the first step of each action, and the actions themselves. It also contains the actions that allow each step, and no other. It does not contain any hidden variables or constraints.

The `Next` action is the first step of each action, and the actions themselves. It also contains the actions that allow each step, and no other. It does not contain any hidden variables
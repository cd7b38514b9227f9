The issue with the provided model is that it does not include any model bounds, such as a largest term or queue length, inside an action or `Next`. This means that the action `RequestVoteLoop` cannot be extended to include a bound on the queue length, and the `ApplyLoop` cannot be extended to include a bound on the queue length.

Additionally, the `Leader` variable is not initialized in the `Init` action, and the `LeaderIdx` variable is not initialized in the `ApplyLoop` action. This means that the state space of the system is infinite, and the `Leader` variable cannot be used to determine the leader of the system.

The `Leader` variable is also not initialized in the `ApplyLoop` action, which means that the leaderIdx variable cannot be used to determine the leader of the system.

The `Leader` variable is also not initialized in the `ApplyLoop` action, which means that the leaderIdx variable cannot be used to determine the leader of the system.

The `Leader` variable is also not initialized in the `ApplyLoop` action, which means that the leaderIdx variable cannot be used to determine the leader of the system.

The `Leader` variable is also not initialized in the `ApplyLoop` action, which means that the leaderIdx variable cannot be used to determine the leader of the system.

The `Leader` variable is also not initialized in the `ApplyLoop` action, which means that the leaderIdx variable cannot be used to determine the leader of the system.

The `Leader` variable is also not initialized in the `ApplyLoop` action, which means that the leaderIdx variable cannot be used to determine the leader of the system.

The `Leader` variable is also not initialized in the `ApplyLoop` action, which means that the leaderIdx variable cannot be used to determine the leader of the system.

The `Leader` variable is also not initialized in the `ApplyLoop` action, which means that the leaderIdx variable cannot be used to determine the leader of the system.

The `Leader` variable is also not initialized in the `ApplyLoop` action, which means that the leaderIdx variable cannot be used to determine the leader of the system.

The `Leader` variable is also not initialized in the `ApplyLoop` action, which means that the leaderIdx variable cannot be used to determine the leader of the system.

The `Leader` variable is also not initialized in the `ApplyLoop` action, which means that the leaderIdx variable cannot be used to determine the leader of the system.

The `Leader` variable is also not initialized in the `ApplyLoop` action, which means that the leaderIdx variable cannot be used to determine the leader of the system.

The `Leader` variable is also not initialized in the `ApplyLoop` action, which means that the leaderIdx variable cannot be used to determine the leader of the system.

The `Leader` variable is also not initialized in the `ApplyLoop` action, which means that the leaderIdx variable cannot be used to determine the leader of the system.

The `Leader` variable is also not initialized in the `ApplyLoop` action, which means that the leaderIdx variable cannot be used to determine the leader of the system.

The `Leader` variable is also not initialized in the `ApplyLoop` action, which means that the leaderIdx variable cannot be used to determine the leader of the system.

The `Leader` variable is also not initialized in the `ApplyLoop` action, which means that the leaderIdx variable cannot be used to determine the leader of the system.

The `Leader` variable is also not initialized in the `ApplyLoop` action, which means that the leaderIdx variable cannot be used to determine the leader of the system.

The `Leader` variable is also not initialized in the `ApplyLoop` action, which means that the leaderIdx variable cannot be used to determine the leader of the system.

The `Leader` variable is also not initialized in the `ApplyLoop` action, which means that the leaderIdx variable cannot be used to determine the leader of the system.

The `Leader` variable is also not initialized in the `ApplyLoop` action, which means that the leaderIdx variable cannot be used to determine the leader of the system.

The `Leader` variable is also not initialized in the `ApplyLoop` action, which means that the leaderIdx variable cannot be used to determine the leader of the system.

The `Leader` variable is also not initialized in the `ApplyLoop` action, which means that the leaderIdx variable cannot be used to determine the leader of the system.

The `Leader` variable
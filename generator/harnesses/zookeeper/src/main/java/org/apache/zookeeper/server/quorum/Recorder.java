package org.apache.zookeeper.server.quorum;

import com.google.gson.Gson;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.zookeeper.Version;

/** Records ZooKeeper's leader election. It shares ZooKeeper's package to reach its fields. */
public final class Recorder {
  private static final int SERVERS = 3;

  /** Picked from the first 600 because, together, they take the rare branches. */
  private static final List<Integer> TRACE_SEEDS = List.of(82, 106, 110, 136, 243, 285, 427, 581);

  private static final int TRACE_STEPS = 110;
  private static final Gson JSON = new Gson();

  private record Header(
      int format, String system, String source, int seed, Object constants, Object state) {}

  private record Line(String action, Object args, Object state) {}

  private Recorder() {}

  /** Records the runs that are named, or else the task's traces and examples. */
  public static void main(String[] args) throws Exception {
    if (args.length < 2 || !args[0].equals("zookeeper")) {
      System.err.println("usage: record.sh zookeeper OUTPUT_FOLDER [SEED:STEPS]...");
      System.exit(2);
    }
    System.setProperty("zookeeper.admin.enableServer", "false");
    // The two polls are told apart by their time-outs, which by default start out equal.
    System.setProperty(FastLeaderElection.MIN_NOTIFICATION_INTERVAL, "1000");
    Path output = Path.of(args[1]);
    if (args.length == 2) {
      recordTask(output);
    }
    for (String run : List.of(args).subList(2, args.length)) {
      String[] numbers = run.split(":");
      recordRun(output, Integer.parseInt(numbers[0]), Integer.parseInt(numbers[1]));
    }
  }

  private static void recordTask(Path output) throws Exception {
    for (int seed : TRACE_SEEDS) {
      recordRun(output.resolve("traces"), seed, TRACE_STEPS);
    }
    // The first example is the shortest run that has every action.
    recordRun(output.resolve("examples"), 534, 25);
    recordRun(output.resolve("examples"), 363, 8);
  }

  private static void recordRun(Path folder, int seed, int steps) throws Exception {
    List<WatchedElection> servers = new ArrayList<>();
    for (int id = 1; id <= SERVERS; id++) {
      servers.add((WatchedElection) new Peer(id, SERVERS).getElectionAlg());
    }
    Schedule schedule = new Schedule(servers, seed);
    Files.createDirectories(folder);
    try (Writer out = Files.newBufferedWriter(folder.resolve("seed-" + seed + ".ndjson"))) {
      String source = "org.apache.zookeeper:zookeeper:" + Version.getVersion();
      Header header =
          new Header(1, "zookeeper", source, seed, constants(), Observation.of(servers));
      out.write(JSON.toJson(header) + "\n");
      for (int count = 0; count < steps; count++) {
        Schedule.Step step = schedule.next();
        step.call().run();
        Line line = new Line(step.action(), new TreeMap<>(step.args()), Observation.of(servers));
        out.write(JSON.toJson(line) + "\n");
      }
    }
  }

  private static Map<String, Object> constants() {
    Map<String, Object> constants = new TreeMap<>();
    constants.put("Servers", Observation.set(IntStream.rangeClosed(1, SERVERS).boxed().toList()));
    constants.put("MaxZxid", Schedule.MAX_ZXID);
    constants.put("MaxEpoch", Schedule.MAX_EPOCH);
    return constants;
  }
}

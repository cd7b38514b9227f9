//! Measures the site in a browser: the leaderboard's download and layout shift, a slider move at
//! 200 models, and the playground against the command. Each figure is printed beside its budget.
//! Arguments choose the parts: `download`, `slider`, or the systems to score in the playground.

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::io::Write as _;
use std::time::Instant;
use std::{env, fs};

use e2e::Sandbox;
use e2e::browser::{Page, Server, bundle};
use flate2::Compression;
use flate2::write::GzEncoder;

const MODELS: u32 = 200;

/// The sum of all layout shifts so far, or null in a browser that does not report them.
const LAYOUT_SHIFT: &str = "
    if (!PerformanceObserver.supportedEntryTypes.includes('layout-shift')) return null;
    const observer = new PerformanceObserver(() => {});
    return new Promise(done => setTimeout(done, 500)).then(() => {
        observer.observe({ type: 'layout-shift', buffered: true });
        return observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0);
    });";

/// Drags a slider from end to end, one step a frame. A move is timed from the input event until
/// the rows are reordered and laid out. Returns the sorted times, and how many moves reordered.
const DRAG: &str = "return (async () => {
    const slider = document.getElementById('weight-3'), body = document.querySelector('.ranked tbody');
    const order = () => [...body.rows].map(row => row.id).join();
    const times = [];
    let reordered = 0;
    for (let value = 0; value <= 100; value++) {
        await new Promise(requestAnimationFrame);
        const before = order(), start = performance.now();
        slider.value = value;
        slider.dispatchEvent(new Event('input', { bubbles: true }));
        for (let turn = 0; turn < 20; turn++) await null;
        body.getBoundingClientRect();
        times.push(performance.now() - start);
        reordered += order() != before;
    }
    return [times.sort((a, b) => a - b), reordered];
})()";

/// Presses Score, and returns the milliseconds until the scores are on the page, and the overall one.
const SCORE: &str = "return new Promise(done => {
    const stage = document.getElementById('stage'), start = performance.now();
    new MutationObserver(() => {
        const result = stage.querySelector('.strip b, .error');
        if (result) done([performance.now() - start, result.textContent]);
    }).observe(stage, { childList: true, subtree: true });
    document.getElementById('score').click();
})";

const ROUNDS: usize = 3;

fn main() {
    let asked: Vec<String> = env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let all = e2e::systems();
    for part in &asked {
        let is_known = matches!(&**part, "download" | "slider") || all.contains(part);
        assert!(is_known, "{part} is not `download`, `slider` or a system");
    }
    let wants = |part: &&str| asked.is_empty() || asked.iter().any(|arg| arg == part);
    let systems: Vec<&str> = all.iter().map(String::as_str).filter(wants).collect();
    if wants(&"download") || !systems.is_empty() {
        let sandbox = Sandbox::new();
        let page = open_leaderboard(&sandbox);
        download_and_shift(&page, &sandbox);
        if !systems.is_empty() {
            playground(&page, &sandbox, &systems);
        }
    }
    if wants(&"slider") {
        slider_move(&Sandbox::new(), &all);
    }
}

fn open_leaderboard(sandbox: &Sandbox) -> Page {
    e2e::Output::of(sandbox.command("build --bundle").arg(bundle())).exits(0);
    let page = Page::new(&sandbox.path("out"), true);
    page.open("index.html");
    page
}

/// With the built-in data.
fn download_and_shift(page: &Page, sandbox: &Sandbox) {
    let shift = page.script(LAYOUT_SHIFT, ());
    let mut total = 0.0;
    for request in BTreeSet::from_iter(page.server.requests()) {
        let (_, path) = request
            .split_once(Server::BASE_PATH)
            .expect("a request left the site");
        let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
        gzip.write_all(&fs::read(sandbox.path("out").join(path)).unwrap())
            .unwrap();
        let size = gzip.finish().unwrap().len() as f64 / 1e3;
        println!("  {path:24} {size:7.1} KB");
        total += size;
    }
    println!(
        "download, gzipped          {total:7.1} KB, {:.2} of 250 KB",
        total / 250.0
    );
    println!("layout shift               {shift}, against 0");
}

/// Scores each system's reference, by turns as a whole process, in a new page, and again there.
fn playground(page: &Page, sandbox: &Sandbox, systems: &[&str]) {
    println!("reference     command   first score   next score");
    let mut totals = [0.0; 3];
    for system in systems {
        let key = format!("reference/{system}/run_1");
        let files = sandbox.json(&format!("out/data/specs/{key}.json"));
        let [spec, config] = ["spec", "config"].map(|part| files[part].as_str().unwrap());
        let module = spec
            .split_whitespace()
            .skip_while(|word| *word != "MODULE")
            .nth(1)
            .unwrap();
        let [spec_file, config_file] = ["tla", "cfg"].map(|end| format!("{module}.{end}"));
        sandbox.write(&spec_file, spec);
        sandbox.write(&config_file, config);
        let rounds: [[f64; 3]; ROUNDS] = std::array::from_fn(|_| {
            let start = Instant::now();
            let output = sandbox.run(&format!(
                "score {spec_file} --config {config_file} --task {system} --json"
            ));
            let native = start.elapsed().as_secs_f64() * 1e3;
            let expected = format!("{:.1}", output.json()["overall"].as_f64().unwrap() * 100.0);
            page.open(&format!("playground.html?spec={key}"))
                .settles_on(|page| page.value("#spec"), spec);
            let [first, next] = [(); 2].map(|()| {
                let (time, overall): (f64, String) =
                    serde_json::from_value(page.script(SCORE, ())).unwrap();
                assert_eq!(overall, expected, "{system}");
                time
            });
            [native, first, next]
        });
        let times = [0, 1, 2].map(|kind| median(rounds.map(|round| round[kind])));
        print_times(system, times);
        totals = [0, 1, 2].map(|kind| totals[kind] + times[kind]);
    }
    print_times("all", totals);
    println!("The playground may take 3 times as long as the command.");
}

fn median(mut times: [f64; ROUNDS]) -> f64 {
    times.sort_by(f64::total_cmp);
    times[ROUNDS / 2]
}

fn print_times(name: &str, [native, first, next]: [f64; 3]) {
    let (first, next) = (first / native, next / native);
    println!("{name:10} {native:7.0} ms {first:11.2} x {next:10.2} x");
}

fn slider_move(sandbox: &Sandbox, systems: &[String]) {
    sandbox.write(
        "data/settings.yaml",
        "format: 1\nhide_builtin_entries: true\nsystems: [spin]\n",
    );
    sandbox.write("tables/detail_repaired.csv", synthetic_table(systems));
    sandbox.run("import tables").exits(0);
    let page = open_leaderboard(sandbox);
    assert_eq!(page.ranking().len(), MODELS as usize);
    let (times, reordered): (Vec<f64>, u32) =
        serde_json::from_value(page.script(DRAG, ())).unwrap();
    assert!(
        reordered > 50,
        "only {reordered} moves had reordered the rows when the clock stopped"
    );
    for (name, time) in [
        ("median", times[50]),
        ("95th percentile", times[95]),
        ("slowest", times[100]),
    ] {
        println!(
            "slider move, {name:15} {time:5.1} ms, {:.2} of a 16 ms frame",
            time / 16.0
        );
    }
}

/// Made-up models of evenly spread skill, with noise from a fixed sequence.
fn synthetic_table(systems: &[String]) -> String {
    let mut table =
        "model,system,overall,p1,p2,p3,p4,p3_source,p4_source,repair_status,edits,wv_workspace\n"
            .to_owned();
    let mut draws = (1..).map(|count| (f64::from(count).sin() * 1e4).fract().abs());
    for model in 0..MODELS {
        for system in systems {
            let skill = f64::from(model) / f64::from(MODELS);
            let [p1, p2, p3, p4] = [(); 4].map(|()| (skill + draws.next().unwrap()) / 2.0);
            let overall = 0.15 * p1 + 0.15 * p2 + 0.35 * p3 + 0.35 * p4;
            writeln!(
                table,
                "synthetic-{model},{system},{overall},{p1},{p2},{p3},{p4},original,original,none,0,"
            )
            .unwrap();
        }
    }
    table
}

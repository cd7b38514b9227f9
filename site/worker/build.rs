//! Gives the worker the stack that the evaluator needs. WebAssembly's default is 1 MiB.

const STACK_SIZE: usize = 32 << 20;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-env=WORKER_STACK_SIZE={STACK_SIZE}");
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rustc-link-arg=-zstack-size={STACK_SIZE}");
    }
}

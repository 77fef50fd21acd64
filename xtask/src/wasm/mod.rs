//! The npm package, and the page that is built on it.

mod page;
mod serve;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::workspace::{self, Workspace};
use crate::{file, program};

const TARGET: &str = "wasm32-unknown-unknown";
const PROFILE: &str = "web";

const FLAGS: &[&str] = &[
    "-Ctarget-feature=+simd128",
    // Nested chains recurse deeply, and a module's stack cannot grow.
    "-Clink-arg=-zstack-size=8388608",
    // Unrolling and inlining copy much code for little speed.
    "-Cllvm-args=-unroll-runtime=false",
    "-Cllvm-args=-unroll-allow-partial=false",
    "-Cllvm-args=-unroll-allow-peeling=false",
    "-Cllvm-args=-unroll-threshold=80",
    "-Cllvm-args=-inline-threshold=50",
    "-Cllvm-args=-inlinehint-threshold=125",
];

/// Builds both, and serves the page if there is a port.
pub fn run(workspace: &Workspace, has_all_sizes: bool, port: Option<u16>) -> Result<bool> {
    let (sources, out) =
        (workspace.root().join("crates/kakutei-wasm"), workspace.target().join("wasm"));
    let package = out.join("package");
    let (module, tool) = compile(workspace, has_all_sizes)?;
    let _ = fs::remove_dir_all(&package);
    program::text(Command::new(tool).arg(module).arg(&package))?;
    let _ = fs::remove_file(package.join("bindings_bg.wasm.d.ts"));

    let own = fs::read_dir(sources.join("package"))?.map(|entry| Ok(entry?.path()));
    let licences = ["LICENSE-APACHE", "LICENSE-MIT"].map(|name| Ok(sources.join(name)));
    for path in own.chain(licences).collect::<Result<Vec<_>>>()? {
        let (name, text) = (file::name(&path), file::read(&path)?);
        if !package.join(&name).exists() {
            file::write(
                &package.join(name),
                text.replace("0.0.0-workspace", env!("CARGO_PKG_VERSION")),
            )?;
        }
    }

    let (path, html) = (out.join("index.html"), page::assemble(&sources.join("page"), &package)?);
    file::write(&path, &html)?;
    println!("The package is in {}\nThe page is {}", package.display(), path.display());
    port.map_or(Ok(()), |port| serve::run(&html, port)).map(|()| true)
}

/// The module, and the tool that writes its JavaScript side.
fn compile(workspace: &Workspace, has_all_sizes: bool) -> Result<(PathBuf, PathBuf)> {
    let (root, target) = (workspace.root(), workspace.target());
    install_target(root)?;
    let mut flags = Vec::from_iter(FLAGS.iter().map(|&flag| flag.to_owned()));
    flags.extend((!has_all_sizes).then(|| "--cfg=kakutei_small".to_owned()));
    // The package is to hold no path of the machine that built it.
    let cargo_home = std::env::var_os("CARGO_HOME").map(PathBuf::from);
    flags.extend(cargo_home.map(|home| format!("--remap-path-prefix={}=cargo", home.display())));

    let mut module = workspace::cargo_build(root, target);
    module.args(["--package", "kakutei-wasm", "--features", "bindings"]);
    module.args(["--target", TARGET, "--profile", PROFILE]);
    let mut module = module.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f")).spawn()?;

    // Most of the module's build keeps only one core busy.
    let mut tool = workspace::cargo_build(root, target);
    tool.args(["--quiet", "--package", "xtask", "--example", "bindgen", "--features", "bindgen"]);
    let tool = tool.status();
    ensure!(module.wait()?.success(), "the module does not build");
    ensure!(tool?.success(), "wasm-bindgen's tool does not build");
    let tool = format!("debug/examples/bindgen{}", std::env::consts::EXE_SUFFIX);
    Ok((target.join(TARGET).join(PROFILE).join("kakutei_wasm.wasm"), target.join(tool)))
}

fn install_target(root: &Path) -> Result<()> {
    let mut rustc = Command::new("rustc");
    rustc.current_dir(root).args(["--print", "target-libdir", "--target", TARGET]);
    if !Path::new(&program::text(&mut rustc)?).is_dir() {
        eprintln!("Installing the {TARGET} target");
        program::text(Command::new("rustup").current_dir(root).args(["target", "add", TARGET]))
            .with_context(|| format!("install Rust's standard library for {TARGET}"))?;
    }
    Ok(())
}

//! wasm-bindgen's tool, for `cargo xtask wasm`. Built from its library, it has the version that the
//! lock file gives the bindings, and nothing has to be installed.

use anyhow::{Result, bail};

/// Takes the module and the directory for the results.
fn main() -> Result<()> {
    match &Vec::from_iter(std::env::args_os().skip(1))[..] {
        [module, directory] => wasm_bindgen_cli_support::Bindgen::new()
            .input_path(module)
            .out_name("bindings")
            .web(true)?
            .typescript(true)
            .omit_default_module_path(true)
            .reset_state_function(true)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate(directory),
        _ => bail!("usage: bindgen MODULE DIRECTORY"),
    }
}

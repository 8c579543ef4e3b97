//! What the `wasm-bindgen` command does, at the version in the lock file, with nothing to install.

fn main() -> anyhow::Result<()> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        anyhow::bail!("expected a module, and a folder to write to");
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("kudo").web(true)?.omit_default_module_path(true);
    bindgen.typescript(true).generate(folder)
}

// The built-in problems are embedded, and a new file among them must be too.
fn main() {
    for folder in ["problems", "src/cli/skeleton", "src/language/compat"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}

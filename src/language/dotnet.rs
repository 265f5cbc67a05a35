//! C# with .NET, which takes the place of Mono where its SDK is installed.
//!
//! The compiler is called directly, as `dotnet build` takes many seconds and wants a network.

use std::path::{Path, PathBuf};

/// What a console program may use.
const ASSEMBLIES: &str = "Collections Collections.Concurrent Collections.Immutable \
    Collections.NonGeneric Collections.Specialized ComponentModel ComponentModel.Primitives Console \
    Diagnostics.Process Drawing.Primitives Linq Linq.Expressions Linq.Parallel Memory Net.Http \
    Numerics.Vectors ObjectModel Runtime Runtime.InteropServices Runtime.Numerics \
    Text.Encoding.Extensions Text.Json Text.RegularExpressions Threading Threading.Tasks.Parallel \
    Threading.Thread Threading.ThreadPool";

/// The keys to lay over the table `csharp`, if `dotnet` is on the `PATH` and has an SDK.
pub fn table() -> Option<toml::Table> {
    let dotnet = which::which("dotnet").ok()?.canonicalize().ok()?;
    let root = dotnet.parent()?;
    let sdk = newest(&root.join("sdk"))?;
    let references = newest(&newest(&root.join("packs/Microsoft.NETCore.App.Ref"))?.join("ref"))?;
    let quoted = |path: &Path| Some(shlex::try_quote(path.to_str()?).ok()?.into_owned());
    let assemblies: Vec<_> =
        ASSEMBLIES.split_whitespace().map(|name| format!("System.{name}.dll")).collect();

    let mut table: toml::Table = toml::from_str(include_str!("dotnet.toml")).ok()?;
    for key in ["build", "run"] {
        let command = (table[key].as_str()?)
            .replace("{sdk}", &quoted(&sdk)?)
            .replace("{references}", &quoted(&references)?)
            .replace("{assemblies}", &assemblies.join(","));
        table[key] = command.into();
    }
    table.insert("reads".into(), vec![root.to_str()?].into());
    Some(table)
}

/// The folder in `parent` whose name holds the highest version.
fn newest(parent: &Path) -> Option<PathBuf> {
    let version = |path: &PathBuf| -> Vec<u32> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect()
    };
    parent.read_dir().ok()?.flatten().map(|entry| entry.path()).max_by_key(version)
}

//! The page as one file, which works from a disk as well as from any host.
//!
//! `{{ text PATH }}` in its template becomes a file's text, `{{ module PATH }}` the URL of a module
//! with all that it imports, and `{{ wasm }}` the package's module, gzipped and in Base64.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::file;

pub fn assemble(sources: &Path, package: &Path) -> Result<String> {
    replace_between(&file::read(&sources.join("index.html"))?, ["{{ ", " }}"], |directive| {
        match directive.split_once(' ').unwrap_or((directive, "")) {
            ("text", path) => file::read(&sources.join(path)),
            ("module", path) => module_url(&sources.join(path), package),
            ("wasm", "") => {
                let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
                gzip.write_all(&fs::read(package.join("bindings_bg.wasm"))?)?;
                Ok(BASE64_STANDARD.encode(gzip.finish()?))
            }
            _ => bail!("the page has an unknown directive `{directive}`"),
        }
    })
}

/// A page on a disk may import no file, but it may import data.
fn module_url(path: &Path, package: &Path) -> Result<String> {
    let source = file::read(path)?;
    let linked = source.lines().map(|line| match line.starts_with("import ") {
        true => replace_between(line, [" from \"", "\""], |name| {
            let imported = match name.strip_prefix("kakutei/") {
                Some(entry) => package.join(entry).with_extension("js"),
                None => path.with_file_name(name),
            };
            Ok(format!(" from \"{}\"", module_url(&imported, package)?))
        }),
        false => Ok(line.to_owned()),
    });
    let text = linked.collect::<Result<Vec<_>>>()?.join("\n");
    Ok(format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(text)))
}

/// Replaces each stretch between two marks, the marks included.
fn replace_between(
    mut text: &str,
    [open, close]: [&str; 2],
    replace: impl Fn(&str) -> Result<String>,
) -> Result<String> {
    let mut done = String::new();
    while let Some((before, rest)) = text.split_once(open) {
        let (inner, after) =
            rest.split_once(close).with_context(|| format!("`{open}` is not closed"))?;
        (done, text) = (done + before + &replace(inner)?, after);
    }
    Ok(done + text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_carries_what_it_imports() {
        let folder = tempfile::tempdir().unwrap();
        let write = |name, text| fs::write(folder.path().join(name), text).unwrap();
        write("index.html", "<p>{{ text b.js }}</p>{{ module a.js }}");
        write("a.js", "import { b } from \"./b.js\";\n// from \"here\"");
        write("b.js", "{{ b }}");
        let url =
            |text: &str| format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(text));
        let linked = format!("import {{ b }} from \"{}\";\n// from \"here\"", url("{{ b }}"));
        let page = assemble(folder.path(), folder.path()).unwrap();
        assert_eq!(page, format!("<p>{{{{ b }}}}</p>{}", url(&linked)));
    }
}

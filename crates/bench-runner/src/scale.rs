//! `--scale`, and the options whose words depend on it.

use anyhow::{Result, anyhow};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use kakutei::{Scale, TechniqueSet};

use crate::identity::Identity;

/// Reads a scale's name, and lists the scales in the help.
pub fn parser() -> impl TypedValueParser<Value = Scale> {
    let names = Scale::all().map(|scale| PossibleValue::new(scale.name()).help(scale.about()));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Scale>())
}

/// `--scale`, for a command that takes one.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct ScaleArg {
    /// The scale to rate on; `kakutei techniques --scale NAME` lists its techniques
    #[arg(long, value_name = "NAME", default_value_t, ignore_case = true, value_parser = parser())]
    pub scale: Scale,
}

/// Reads an option's list of techniques. Clap cannot, since the names are those of the scale.
pub fn techniques(scale: Scale, option: &str, list: Option<&str>) -> Result<Option<TechniqueSet>> {
    let parse = |list| scale.parse_techniques(list).map_err(|error| anyhow!("{option}: {error}"));
    list.map(parse).transpose()
}

impl Identity {
    /// Records the scales, unless they are the default, which earlier releases could not name.
    pub fn with_scales(self, scales: &[Scale]) -> Self {
        let names = Vec::from_iter(scales.iter().map(|scale| scale.name())).join(",");
        self.with_optional("--scale", (scales != [Scale::SE]).then_some(names))
    }

    pub fn with_techniques(self, name: &str, scale: Scale, set: Option<TechniqueSet>) -> Self {
        self.with_optional(name, set.map(|set| scale.format_techniques(set)))
    }
}

//! The names by which users ask for a scale's techniques.

use std::str::FromStr;

use crate::technique::squeezed;
use crate::{Entry, Scale, Technique, TechniqueSet};

impl Scale {
    /// The scale's name for a technique.
    pub fn name_of(self, technique: Technique) -> &'static str {
        self.entry(technique).map_or(technique.name(), |entry| &entry.name)
    }

    /// The technique that the scale calls so, in any case, with spaces or hyphens. The name may be
    /// that of a step, with its code.
    pub fn technique_named(self, name: &str) -> Option<Technique> {
        let entries = self.entries();
        let exactly = |name: &str| entries.iter().find(|entry| entry.name == name);
        let with_code = || {
            let (name, code) = name.rsplit_once(' ')?;
            let is_code = code.len() > 1 && code.bytes().all(|byte| byte.is_ascii_digit());
            exactly(name).filter(|entry| is_code && entry.short_name.is_some())
        };
        let loosely = || {
            let wanted = squeezed(name);
            entries.iter().find(|entry| squeezed(&entry.name) == wanted)
        };
        Some(exactly(name).or_else(with_code).or_else(loosely)?.technique)
    }

    /// Reads a comma-separated list of the scale's techniques, their aliases and families, and the
    /// sets `kakutei` and `all`, in any case, with spaces or hyphens.
    pub fn parse_techniques(self, list: &str) -> Result<TechniqueSet, UnknownTechnique> {
        list.split(',').try_fold(TechniqueSet::EMPTY, |set, name| {
            Ok(set | self.look_up(name).ok_or_else(|| self.unknown(name))?)
        })
    }

    /// `all`, or the scale's names in its order: a list that parses back to the set.
    pub fn format_techniques(self, set: TechniqueSet) -> String {
        if self.allowed(set) == self.techniques() {
            return "all".to_owned();
        }
        let members = self.entries().iter().filter(|entry| set.contains(entry.technique));
        members.map(|entry| entry.name.as_str()).collect::<Vec<_>>().join(", ")
    }

    /// Every name that parses, with its meaning. Of equal names the first counts.
    fn vocabulary(self) -> impl Iterator<Item = (&'static str, TechniqueSet)> {
        let entries = self.entries().iter();
        let those = move |fits: &dyn Fn(&Entry) -> bool| -> TechniqueSet {
            self.entries().iter().filter(|entry| fits(entry)).map(|entry| entry.technique).collect()
        };
        let of_families =
            move |families: &[&str]| those(&|entry| families.contains(&entry.technique.family()));
        let names = entries.clone().map(|entry| (entry.name.as_str(), entry.technique.into()));
        let aliases = entries.clone().flat_map(|entry| entry.aliases);
        let usual = entries.clone().map(|entry| (entry.technique.name(), entry.technique.into()));
        let families = entries.map(|entry| entry.technique.family());
        let groups = self.definition().groups.iter();
        names
            .chain(
                aliases.map(move |&alias| (alias, those(&|entry| entry.aliases.contains(&alias)))),
            )
            .chain(usual)
            .chain(families.map(move |family| (family, of_families(&[family]))))
            .chain(groups.map(move |&(name, families)| (name, of_families(families))))
            .chain([
                ("kakutei", TechniqueSet::KAKUTEI & self.techniques()),
                ("all", self.techniques()),
            ])
            .filter(|(_, set)| !set.is_empty())
    }

    fn look_up(self, name: &str) -> Option<TechniqueSet> {
        let singular = |name: &str| {
            let name = squeezed(name);
            name.strip_suffix('s').unwrap_or(&name).to_owned()
        };
        let wanted = singular(name);
        self.vocabulary().find(|(known, _)| singular(known) == wanted).map(|(_, set)| set)
    }

    fn unknown(self, name: &str) -> UnknownTechnique {
        let wanted = squeezed(name);
        let suggestion = (self.vocabulary())
            .map(|(known, _)| (strsim::jaro_winkler(&squeezed(known), &wanted), known))
            .reduce(|best, next| if next.0 > best.0 { next } else { best })
            .filter(|&(likeness, _)| likeness > 0.75)
            .map(|(_, known)| known.to_lowercase().replace(' ', "-"));
        let others = Scale::all().filter(|other| other.look_up(name).is_some());
        let others: Vec<_> = others.map(|other| format!("`--scale {other}`")).collect();
        let advice = match &suggestion {
            _ if !others.is_empty() => {
                format!("the {self} scale lacks it: use {}", others.join(" or "))
            }
            Some(suggestion) => format!("did you mean `{suggestion}`?"),
            None if self.entries().is_empty() => format!("the {self} scale has no techniques"),
            None => {
                let whose = if self == Scale::SE { "SE" } else { "the scale" };
                format!("use {whose}'s names, such as `hidden-pair`, or a family, such as `fish`")
            }
        };
        UnknownTechnique { name: name.trim().to_owned(), suggestion, advice }
    }
}

impl FromStr for TechniqueSet {
    type Err = UnknownTechnique;

    fn from_str(list: &str) -> Result<Self, UnknownTechnique> {
        Scale::SE.parse_techniques(list)
    }
}

/// A name that is no technique, family or set of a scale.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown technique `{name}`; {advice}")]
pub struct UnknownTechnique {
    name: String,
    suggestion: Option<String>,
    advice: String,
}

impl UnknownTechnique {
    /// The known name that was probably meant.
    pub fn suggestion(&self) -> Option<&str> {
        self.suggestion.as_deref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(list: &str) -> String {
        list.parse::<TechniqueSet>().unwrap().to_string()
    }

    #[test]
    fn names_families_and_sets_parse() {
        assert_eq!(names("FISH"), "X-Wing, Swordfish, Jellyfish");
        assert_eq!(names("bug-type-3,nishio"), "BUG type 3, Nishio Forcing Chains");
        assert_eq!(names("kakutei"), "Hidden Single, Naked Single, Hidden Pair, Hidden Triplet");
        assert_eq!(names("hidden triples"), "Hidden Triplet");
    }

    #[test]
    fn every_name_means_just_its_technique() {
        for scale in Scale::all() {
            for Entry { technique, name, .. } in scale.entries() {
                assert_eq!(scale.parse_techniques(name), Ok(TechniqueSet::from(*technique)));
                assert_eq!(scale.technique_named(name), Some(*technique));
            }
        }
    }

    #[test]
    fn a_steps_code_is_no_part_of_its_technique() {
        assert_eq!(Scale::SUKAKU.technique_named("WXYZ-Wing 137"), Some(Technique::WXYZ_WING));
        assert_eq!(Scale::SUKAKU.parse_techniques("skyscraper"), Ok(Technique::SKYSCRAPER.into()));
        assert_eq!(Scale::SE.technique_named("X-Wing 137"), None);
    }

    #[test]
    fn a_misspelling_gets_a_suggestion() {
        let message = |list: &str| list.parse::<TechniqueSet>().unwrap_err().to_string();
        assert_eq!(message("x-wnig"), "unknown technique `x-wnig`; did you mean `x-wing`?");
        assert!(message("qqq").contains("such as `hidden-pair`"));
    }
}

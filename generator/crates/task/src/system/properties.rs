//! The content of `invariants.yaml`: the properties, and the bounds within which they are searched.

use board::PropertyKind;
use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::IgnoredAny;
use tla_check::Fairness;

use super::templates::Template;
use crate::text::one_line;
use crate::yaml::Text;

pub const FILE: &str = "invariants.yaml";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Properties {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    #[serde(default)]
    pub definitions: Text,
    pub bounds: IndexMap<String, Bounds>,
    #[serde(rename = "invariants")]
    pub list: Vec<Property>,
    #[serde(default)]
    pub templates: Vec<Template>,
}

impl Properties {
    /// Those of the properties, without the templates.
    pub fn names(&self) -> impl Iterator<Item = &Text> {
        self.list.iter().map(|property| &property.name)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bounds {
    #[serde(default)]
    pub constants: IndexMap<String, Text>,
    pub constraint: Option<Text>,
    #[serde(default)]
    pub disabled: Vec<Text>,
    #[serde(default = "from_init")]
    pub start: Vec<Start>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "a starting point is `init` or `{trace: FILE, line: N}`")]
pub enum Start {
    Init(Init),
    Recorded { trace: String, line: u32 },
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Init {
    Init,
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "PropertyFields")]
pub struct Property {
    pub name: Text,
    pub meaning: String,
    pub bounds: Text,
    pub claim: Claim,
    pub expect: Expect,
    pub witness: Text,
}

/// What the real code does about a property.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Expect {
    #[default]
    Holds,
    Violated,
}

impl Property {
    /// The claim in TLA+.
    pub fn formula(&self) -> String {
        let text = |part: &Text| one_line(&part.text);
        match &self.claim {
            Claim::Always(claim) => format!("[]({})", text(claim)),
            Claim::Step(claim) => format!("[][{}]_vars", text(claim)),
            Claim::LeadsTo(claim) => {
                let quantifier = |(name, set)| format!("\\A {name} \\in {} : ", text(set));
                let each = String::from_iter(claim.each.iter().map(quantifier));
                let [whenever, eventually] = [&claim.whenever, &claim.eventually].map(text);
                format!("{each}({whenever}) ~> ({eventually})")
            }
        }
    }

    pub fn kind(&self) -> PropertyKind {
        match self.claim {
            Claim::Always(_) | Claim::Step(_) => PropertyKind::Safety,
            Claim::LeadsTo(_) => PropertyKind::Liveness,
        }
    }
}

#[derive(Debug)]
pub enum Claim {
    Always(Text),
    Step(Text),
    LeadsTo(LeadsTo),
}

#[derive(Debug)]
pub struct LeadsTo {
    pub each: IndexMap<String, Text>,
    pub whenever: Text,
    pub eventually: Text,
    pub fairness: FairActions,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct FairActions {
    pub weak: Vec<Text>,
    pub strong: Vec<Text>,
}

impl FairActions {
    /// The fairness that this action has, if any.
    pub fn of(&self, action: &str) -> Option<Fairness> {
        let is_in = |names: &[Text]| names.iter().any(|name| name.text == action);
        match is_in(&self.strong) {
            true => Some(Fairness::Strong),
            false => is_in(&self.weak).then_some(Fairness::Weak),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PropertyFields {
    name: Text,
    r#type: PropertyKind,
    natural_language: String,
    bounds: Text,
    always: Option<Text>,
    step: Option<Text>,
    r#for: Option<IndexMap<String, Text>>,
    whenever: Option<Text>,
    eventually: Option<Text>,
    fairness: Option<FairActions>,
    #[serde(default)]
    expect: Expect,
    witness: Text,
}

impl TryFrom<PropertyFields> for Property {
    type Error = String;

    fn try_from(fields: PropertyFields) -> Result<Self, String> {
        let name = fields.name;
        let temporal =
            fields.r#for.is_some() || fields.whenever.is_some() || fields.fairness.is_some();
        let claim = match (fields.r#type, fields.always, fields.step, fields.eventually) {
            (PropertyKind::Safety, Some(always), None, None) if !temporal => Claim::Always(always),
            (PropertyKind::Safety, None, Some(step), None) if !temporal => Claim::Step(step),
            (PropertyKind::Safety, ..) => {
                return Err(format!(
                    "the safety property `{name}` needs either `always` or `step`, and none of `for`, `whenever`, `eventually` and `fairness`"
                ));
            }
            (PropertyKind::Liveness, None, None, Some(eventually)) => Claim::LeadsTo(LeadsTo {
                each: fields.r#for.unwrap_or_default(),
                whenever: fields.whenever.unwrap_or(Text {
                    text: "TRUE".to_owned(),
                    line: eventually.line,
                }),
                eventually,
                fairness: fields.fairness.unwrap_or_default(),
            }),
            (PropertyKind::Liveness, ..) => {
                return Err(format!(
                    "the liveness property `{name}` needs `eventually`, and neither `always` nor `step`"
                ));
            }
        };
        Ok(Self {
            name,
            meaning: fields.natural_language,
            bounds: fields.bounds,
            claim,
            expect: fields.expect,
            witness: fields.witness,
        })
    }
}

pub(crate) fn from_init() -> Vec<Start> {
    vec![Start::Init(Init::Init)]
}

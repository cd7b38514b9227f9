//! What each constant and definition stands for once the configuration has had its say:
//! its own text, another definition, a value or native code.

use rustc_hash::FxHashMap;
use tla_syntax::{
    Assignment, Config, ConfigValue, ConstId, DefId, DefKind, FileId, Level, Name, Span, Spec,
    Symbol,
};

use super::Op;
use super::library::native;
use crate::error::{Error, Result};
use crate::value::{Comparer, Symbols, Value};

#[derive(Clone)]
pub(super) enum Meaning {
    Def(DefId),
    /// An operation on the last so many arguments; any before them belong to an instance.
    Op(Op, usize),
}

pub(super) struct Meanings {
    constants: Vec<Option<Meaning>>,
    defs: Vec<Meaning>,
    /// What a replaced definition still means as `I!Name`, or after a `LOCAL INSTANCE` in another module.
    through_instance: FxHashMap<DefId, Meaning>,
}

impl Meanings {
    pub(super) fn new(
        spec: &Spec,
        config: &Config,
        symbols: &Symbols,
        values: &[(String, Value)],
    ) -> Result<Meanings> {
        let own = (0..).map(DefId).zip(&spec.defs).map(|(id, def)| {
            native(spec, def).map_or(Meaning::Def(id), |op| Meaning::Op(op, def.params.len()))
        });
        let mut meanings = Meanings {
            constants: vec![None; spec.constants.len()],
            defs: own.collect(),
            through_instance: FxHashMap::default(),
        };
        let is_given =
            |entry: &&Assignment| values.iter().any(|(name, _)| *name == entry.name.text);
        let mut overrides = FxHashMap::default();
        for entry in config.constants.iter().filter(|entry| !is_given(entry)) {
            refuse_chain(config, entry)?;
            meanings.assign(spec, symbols, entry, &mut overrides)?;
        }
        for (name, value) in values {
            let found = spec.lookup(name).filter(|&symbol| arity(spec, symbol) == 0);
            for symbol in found.iter().flat_map(|&symbol| copies(spec, symbol)) {
                meanings.set(symbol, Meaning::Op(Op::Value(value.clone()), 0));
            }
        }
        meanings.follow(&overrides);
        Ok(meanings)
    }

    /// `None` if the constant has been given no value.
    pub(super) fn of_constant(&self, constant: ConstId) -> Option<&Meaning> {
        self.constants[constant.index()].as_ref()
    }

    pub(super) fn of_def(&self, def: DefId) -> &Meaning {
        &self.defs[def.index()]
    }

    /// What a definition means at one use of it.
    pub(super) fn of_call(&self, spec: &Spec, def: DefId, usage: Span) -> &Meaning {
        let is_qualified = |_: &&Meaning| {
            let (text, name) = (spec.sources.text(usage), &spec[def].name);
            let before = text.split(name.as_str()).next();
            let root = FileId::default();
            let is_local = |file| spec.local_imports.contains(&(file, def));
            before.is_some_and(|before| before.trim_end().ends_with('!'))
                || usage.file != root && is_local(usage.file)
        };
        let original = self.through_instance.get(&def).filter(is_qualified);
        original.unwrap_or(self.of_def(def))
    }

    fn get(&self, symbol: Symbol) -> Option<&Meaning> {
        match symbol {
            Symbol::Constant(constant) => self.of_constant(constant),
            Symbol::Def(def) => Some(self.of_def(def)),
            Symbol::Variable(_) => None,
        }
    }

    fn set(&mut self, symbol: Symbol, meaning: Meaning) {
        match symbol {
            Symbol::Constant(constant) => self.constants[constant.index()] = Some(meaning),
            Symbol::Def(def) => self.defs[def.index()] = meaning,
            Symbol::Variable(_) => {}
        }
    }

    fn assign(
        &mut self,
        spec: &Spec,
        symbols: &Symbols,
        entry: &Assignment,
        overrides: &mut FxHashMap<Symbol, Symbol>,
    ) -> Result<()> {
        let name = &entry.name.text;
        let fault = |message: String| Error::fault(message).in_config(entry.span);
        let Some(symbol) = subject(spec, entry) else {
            // TLC takes `m = m` for an unknown name as the declaration of a model value.
            return match entry.meaning {
                tla_syntax::Meaning::Override(_) => Err(undefined(spec, &entry.name)),
                _ => Ok(()),
            };
        };
        let wanted = arity(spec, symbol);
        let read = |value| config_value(value, symbols).map_err(|e| e.in_config(entry.span));
        let (meaning, given) = match &entry.meaning {
            tla_syntax::Meaning::Value(value) => (Op::Value(read(value)?), wanted),
            tla_syntax::Meaning::ValueAt(arguments, value) => {
                let key = Value::tuple(arguments.iter().map(read).collect::<Result<_>>()?);
                let earlier = match self.get(symbol) {
                    Some(Meaning::Op(Op::Table(table), _)) => table.entries(),
                    _ => None,
                };
                let entries = earlier.into_iter().flatten().chain([(key, read(value)?)]);
                (Op::Table(Value::function(entries)), arguments.len())
            }
            tla_syntax::Meaning::Override(other) => {
                let target = spec.lookup(&other.text).filter(|&it| !is_fact(spec, it));
                let target = target.filter(|target| !matches!(target, Symbol::Variable(_)));
                let target = target.ok_or_else(|| undefined(spec, other))?;
                let (other, given) = (&other.text, arity(spec, target));
                if given != wanted {
                    return Err(fault(format!(
                        "`{name}` takes {wanted} arguments, but `{other}` takes {given}"
                    )));
                }
                if let (Symbol::Constant(_), Symbol::Def(def), 0) = (symbol, target, wanted)
                    && spec[def].level > Level::Constant
                {
                    return Err(fault(format!(
                        "`{name}` is a constant, but `{other}` depends on a variable"
                    )));
                }
                for copy in copies(spec, symbol) {
                    if let (Symbol::Def(def), None) = (copy, &entry.module) {
                        self.through_instance.insert(def, self.of_def(def).clone());
                    }
                }
                overrides.extend(copies(spec, symbol).into_iter().map(|copy| (copy, target)));
                return Ok(());
            }
        };
        if given != wanted {
            return Err(fault(format!(
                "`{name}` takes {wanted} arguments, not {given}"
            )));
        }
        for copy in copies(spec, symbol) {
            self.set(copy, Meaning::Op(meaning.clone(), given));
        }
        Ok(())
    }

    /// Gives each overridden name the meaning at the end of its chain of overrides.
    fn follow(&mut self, overrides: &FxHashMap<Symbol, Symbol>) {
        let resolve = |(&symbol, &target)| {
            let chain = std::iter::successors(Some(target), |link| overrides.get(link).copied());
            let last = chain.take(overrides.len()).last()?;
            Some((symbol, self.get(last)?.clone()))
        };
        let resolved: Vec<_> = overrides.iter().filter_map(resolve).collect();
        for (symbol, meaning) in resolved {
            self.set(symbol, meaning);
        }
    }
}

/// TLC refuses `A <- B` if `B` is replaced too.
fn refuse_chain(config: &Config, entry: &Assignment) -> Result<()> {
    let tla_syntax::Meaning::Override(target) = &entry.meaning else {
        return Ok(());
    };
    let module = |it: &Assignment| it.module.as_ref().map(|name| name.text.clone());
    let replaces_target = |it: &Assignment| {
        matches!(it.meaning, tla_syntax::Meaning::Override(_))
            && it.name.text == target.text
            && module(it) == module(entry)
    };
    if !config.constants.iter().any(replaces_target) {
        return Ok(());
    }
    let error = Error::fault(format!("`{}` is on both sides of a `<-`", target.text));
    Err(error
        .with_hint("name the final replacement directly")
        .in_config(entry.span))
}

/// A configuration cannot name a theorem or an assumption.
pub(super) fn is_fact(spec: &Spec, symbol: Symbol) -> bool {
    matches!(symbol, Symbol::Def(def) if spec[def].kind == DefKind::Fact)
}

/// What an entry of the configuration gives a meaning to.
fn subject(spec: &Spec, entry: &Assignment) -> Option<Symbol> {
    let Some(module) = &entry.module else {
        return spec.lookup(&entry.name.text);
    };
    let defs = (0..).map(DefId).zip(&spec.defs);
    let mut named = defs.filter(|(_, def)| !def.nested && def.name == entry.name.text);
    let at_home = named.clone().find(|(_, def)| def.module == module.text);
    at_home
        .or_else(|| named.next())
        .map(|(id, _)| Symbol::Def(id))
}

/// A name, with the copies that instances have made of its definition.
fn copies(spec: &Spec, symbol: Symbol) -> Vec<Symbol> {
    let Symbol::Def(original) = symbol else {
        return vec![symbol];
    };
    let original = &spec[original];
    let defs = (0..).map(DefId).zip(&spec.defs);
    defs.filter(|(_, def)| def.name_span == original.name_span && def.name == original.name)
        .map(|(id, _)| Symbol::Def(id))
        .collect()
}

fn arity(spec: &Spec, symbol: Symbol) -> usize {
    match symbol {
        Symbol::Variable(_) => 0,
        Symbol::Constant(constant) => spec[constant].arity,
        Symbol::Def(def) => spec[def].params.len(),
    }
}

/// The error for a name in the configuration that the module lacks.
pub(crate) fn undefined(spec: &Spec, name: &Name) -> Error {
    let text = &name.text;
    if spec
        .lookup(text)
        .is_some_and(|symbol| is_fact(spec, symbol))
    {
        let error = Error::fault(format!(
            "`{text}` is a theorem or an assumption, not a definition"
        ));
        return error
            .with_hint(format!("name a definition such as `Check == {text}`"))
            .in_config(name.span);
    }
    let message = format!("the module {} does not define `{text}`", spec.name);
    let error = Error::fault(message).in_config(name.span);
    let distance =
        |known: &&String| strsim::osa_distance(&known.to_lowercase(), &text.to_lowercase());
    let nearest = spec.scope.keys().min_by_key(distance);
    match nearest.filter(|known| distance(known) <= text.len() / 3) {
        Some(known) => error.with_hint(format!("did you mean `{known}`?")),
        None => error,
    }
}

/// The error for a constant that the configuration leaves out.
pub(crate) fn no_value(constant: &str) -> Error {
    Error::fault(format!(
        "the configuration gives the constant `{constant}` no value"
    ))
    .with_hint(format!(
        "add a line such as `CONSTANT {constant} = 3` to it"
    ))
}

pub(super) fn integer(number: i64) -> Result<Value> {
    let too_large = |_| Error::fault(format!("{number} does not fit TLC's 32-bit integers"));
    i32::try_from(number).map(Value::from).map_err(too_large)
}

fn config_value(value: &ConfigValue, symbols: &Symbols) -> Result<Value> {
    match value {
        ConfigValue::Bool(truth) => Ok(Value::from(*truth)),
        ConfigValue::Int(number) => integer(*number),
        ConfigValue::String(text) => Ok(symbols.string(text)),
        ConfigValue::ModelValue(name) => Ok(symbols.model_value(name)),
        ConfigValue::Set(elements) => {
            let elements = elements.iter().map(|value| config_value(value, symbols));
            let elements = elements.collect::<Result<_>>()?;
            Comparer::strictly(|comparer| comparer.set(elements))
        }
    }
}

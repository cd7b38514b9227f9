//! Prints a resolved expression as TLA+, with every operand in parentheses.
//! Tests use it to see how a text was grouped, and to print and read again.

use tla_syntax::{Bound, Builtin, DefId, ExprId, ExprKind, LocalId, Pattern, Spec, StrId, Update};

pub(crate) fn body_of(spec: &Spec, name: &str) -> String {
    Printer(spec).expression(spec[spec.definition(name).expect("it is defined")].body)
}

struct Printer<'a>(&'a Spec);

impl Printer<'_> {
    fn expression(&self, id: ExprId) -> String {
        use ExprKind::*;
        let spec = self.0;
        let part = |id: &ExprId| self.expression(*id);
        match &spec[id].kind {
            Bool(value) => value.to_string().to_uppercase(),
            Int(value) => value.to_string(),
            Decimal => "0.5".to_owned(),
            String(text) => format!("{:?}", spec[*text]),
            Variable(variable) => spec[*variable].name.clone(),
            Constant(constant, args) => self.call(&spec[*constant].name, args),
            Local(local, args) => self.call(&spec[*local].name, args),
            Call(def, args) => self.call(&spec[*def].name, args),
            Builtin(builtin, args) => args
                .iter()
                .fold(template(*builtin).to_owned(), |text, arg| {
                    text.replacen('§', &part(arg), 1)
                }),
            Lambda(params, body) => format!("LAMBDA {} : {}", self.names(params), part(body)),
            And(items) => format!("({})", self.join(items, r" /\ ")),
            Or(items) => format!("({})", self.join(items, r" \/ ")),
            If(condition, yes, no) => format!(
                "(IF {} THEN {} ELSE {})",
                part(condition),
                part(yes),
                part(no)
            ),
            Case(arms, other) => {
                let arms = arms
                    .iter()
                    .map(|(guard, value)| format!("{} -> {}", part(guard), part(value)));
                let other = other
                    .iter()
                    .map(|other| format!("OTHER -> {}", part(other)));
                format!("(CASE {})", joined(arms.chain(other), " [] "))
            }
            Let(defs, body) => format!(
                "(LET {} IN {})",
                joined(defs.iter().map(|&def| self.definition(def)), " "),
                part(body)
            ),
            Forall(bounds, body) => format!(r"(\A {} : {})", self.bounds(bounds), part(body)),
            Exists(bounds, body) => format!(r"(\E {} : {})", self.bounds(bounds), part(body)),
            Choose(bound, body) => format!("(CHOOSE {} : {})", self.bound(bound), part(body)),
            TemporalForall(names, body) => format!(r"(\AA {} : {})", self.names(names), part(body)),
            TemporalExists(names, body) => format!(r"(\EE {} : {})", self.names(names), part(body)),
            Set(items) => format!("{{{}}}", self.join(items, ", ")),
            Filter(bound, body) => format!("{{{} : {}}}", self.bound(bound), part(body)),
            Map(bounds, body) => format!("{{{} : {}}}", part(body), self.bounds(bounds)),
            Tuple(items) => format!("<<{} >>", self.join(items, ", ")),
            Product(sets) => format!("({})", self.join(sets, r" \X ")),
            Function(bounds, body) => format!("[{} |-> {}]", self.bounds(bounds), part(body)),
            FunctionSet(domain, range) => format!("[{} -> {}]", part(domain), part(range)),
            Apply(function, argument) => format!("{}[{}]", part(function), part(argument)),
            Record(fields) => self.fields(fields, "|->"),
            RecordSet(fields) => self.fields(fields, ":"),
            Field(record, field) => format!("{}.{}", part(record), spec[*field]),
            Except(base, updates) => format!(
                "[{} EXCEPT {}]",
                part(base),
                joined(updates.iter().map(|update| self.update(update)), ", ")
            ),
            Unsupported(what) => format!("?{what}?"),
        }
    }

    fn call(&self, name: &str, args: &[ExprId]) -> String {
        match (name.starts_with(char::is_alphabetic), args) {
            (_, []) => name.to_owned(),
            (true, _) => format!("{name}({})", self.join(args, ", ")),
            (false, [only]) => format!("(- {})", self.expression(*only)),
            (false, _) => format!("({})", self.join(args, &format!(" {name} "))),
        }
    }

    fn definition(&self, def: DefId) -> String {
        let def = &self.0[def];
        let params = if def.params.is_empty() {
            String::new()
        } else {
            format!("({})", self.names(&def.params))
        };
        format!("{}{params} == {}", def.name, self.expression(def.body))
    }

    fn join(&self, items: &[ExprId], separator: &str) -> String {
        joined(items.iter().map(|&item| self.expression(item)), separator)
    }

    fn names(&self, locals: &[LocalId]) -> String {
        joined(locals.iter().map(|&local| self.0[local].name.clone()), ", ")
    }

    fn bounds(&self, bounds: &[Bound]) -> String {
        joined(bounds.iter().map(|bound| self.bound(bound)), ", ")
    }

    fn bound(&self, bound: &Bound) -> String {
        let names = self.names(bound.pattern.locals());
        let pattern = if matches!(bound.pattern, Pattern::Tuple(_)) {
            format!("<<{names}>>")
        } else {
            names
        };
        joined(
            [pattern]
                .into_iter()
                .chain(bound.domain.map(|domain| self.expression(domain))),
            r" \in ",
        )
    }

    fn fields(&self, fields: &[(StrId, ExprId)], sign: &str) -> String {
        let fields = fields
            .iter()
            .map(|&(name, value)| format!("{} {sign} {}", self.0[name], self.expression(value)));
        format!("[{}]", joined(fields, ", "))
    }

    fn update(&self, update: &Update) -> String {
        format!(
            "![{}] = {}",
            self.join(&update.path, "]["),
            self.expression(update.value)
        )
    }
}

fn joined(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}

/// Each `§` stands for an operand.
fn template(builtin: Builtin) -> &'static str {
    use Builtin::*;
    match builtin {
        Booleans => "BOOLEAN",
        Strings => "STRING",
        Not => "(~ §)",
        Implies => "(§ => §)",
        Equivalent => "(§ <=> §)",
        Equal => "(§ = §)",
        NotEqual => "(§ # §)",
        In => r"(§ \in §)",
        NotIn => r"(§ \notin §)",
        Subseteq => r"(§ \subseteq §)",
        Union => r"(§ \cup §)",
        Intersect => r"(§ \cap §)",
        Difference => r"(§ \ §)",
        PowerSet => "(SUBSET §)",
        BigUnion => "(UNION §)",
        Domain => "(DOMAIN §)",
        Prime => "(§')",
        Unchanged => "(UNCHANGED §)",
        Enabled => "(ENABLED §)",
        Compose => r"(§ \cdot §)",
        BoxAction => "([§]_(§))",
        AngleAction => "(<<§ >>_(§))",
        WeakFair => "WF_(§)(§)",
        StrongFair => "SF_(§)(§)",
        Always => "([] §)",
        Eventually => "(<> §)",
        LeadsTo => "(§ ~> §)",
        WhilePlus => "(§ -+-> §)",
    }
}

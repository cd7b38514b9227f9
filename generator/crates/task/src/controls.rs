//! Specs that are generated from a task to test it: those that must score nothing on P3, and a
//! rewrite of the reference with hidden state that must lose nothing.

use tla_check::Symbols;

use crate::Submission;
use crate::Task;
use crate::formulas::{self, EXTENDS, Formula};
use crate::manifest::Action;
use crate::text::{tuple, wrapped};

/// The most values that the allow-everything spec may choose from for one variable.
const FREE_VALUES: usize = 500;

impl Task {
    /// Specs that model nothing, and show what the scores of such a spec look like: each with its id
    /// and its name. Allow-everything exists only where the observed states can be listed.
    pub fn controls(&self) -> Vec<(&'static str, &'static str, Submission)> {
        let mut controls = vec![("do-nothing", "Do nothing", self.do_nothing())];
        let everything = self.allow_everything();
        controls.extend(everything.map(|spec| ("allow-everything", "Allow everything", spec)));
        controls.push(("toy-next", "Toy Next", self.toy_next()));
        controls
    }

    /// Stands in for allow-everything where the states cannot be listed.
    pub fn allow_any_step(&self) -> Submission {
        let comment = "Any action may take any step of the reference, or none.";
        let actions = self.actions(|_| "Faithful!Next \\/ UNCHANGED vars".to_owned());
        self.control(comment, true, &[self.init(), actions, self.next("")])
    }

    /// The reference, where every action needs a silent step first and flips a hidden bit.
    pub fn hidden_rewrite(&self) -> Submission {
        let comment = "The reference with hidden variables and a silent step.";
        let hidden = "VARIABLES hiddenReady, hiddenBit\n".to_owned();
        let init = "Init == Faithful!Init /\\ hiddenReady = FALSE /\\ hiddenBit \\in {0, 1}\n";
        let actions = self.actions(|call| {
            format!("hiddenReady /\\ Faithful!{call} /\\ hiddenReady' = FALSE /\\ hiddenBit' = 0")
        });
        let silent =
            "Prepare == ~hiddenReady /\\ hiddenReady' = TRUE /\\ UNCHANGED <<vars, hiddenBit>>\n";
        let next = self.next("  \\/ Prepare\n");
        let parts = [hidden, init.to_owned(), actions, silent.to_owned(), next];
        self.control(comment, true, &parts)
    }

    fn do_nothing(&self) -> Submission {
        let actions = self.actions(|_| "UNCHANGED vars".to_owned());
        let comment = "No action changes anything.";
        self.control(comment, false, &[self.init(), actions, self.next("")])
    }

    fn toy_next(&self) -> Submission {
        let comment = "The actions are the reference's, but Next takes none of them.";
        let actions = self.actions(|call| format!("Faithful!{call}"));
        let next = "Next == UNCHANGED vars\n".to_owned();
        self.control(comment, true, &[self.init(), actions, next])
    }

    fn allow_everything(&self) -> Option<Submission> {
        let oracle = self.oracle(&self.constants, &Symbols::new()).ok()?;
        let variables = &self.contract().variables;
        let mut anything = "Anything ==\n".to_owned();
        for (index, (name, variable)) in variables.iter().enumerate() {
            let values = oracle.elements(Formula::Type(index), &[], &[]).ok()?;
            if variable.is_bag || values.len() > FREE_VALUES {
                return None;
            }
            let others = tuple(variables.keys().filter(|other| *other != name));
            let opening = format!("  \\/ /\\ {name}' \\in (");
            anything += &wrapped(&opening, &variable.set.text, ")\n");
            anything += &format!("     /\\ UNCHANGED {others}\n");
        }
        let actions = self.actions(|call| format!("Faithful!{call} \\/ Anything"));
        let comment = "Besides its real step, an action may give any variable any value.";
        let parts = [self.init(), anything, actions, self.next("")];
        Some(self.control(comment, true, &parts))
    }

    fn control(&self, comment: &str, with_reference: bool, parts: &[String]) -> Submission {
        let contract = self.contract();
        let mut text = format!("---- MODULE {} ----\n", self.module());
        text += &format!("\\* A generated control. {comment}\n{EXTENDS}\n\n");
        if with_reference {
            text += &self.nested_reference();
        }
        let (declarations, vars) = (
            formulas::declarations(contract),
            tuple(contract.variables.keys()),
        );
        text += &format!("{declarations}\n{}\nvars == {vars}\n", contract.definitions);
        if with_reference {
            text += "Faithful == INSTANCE Reference\n";
        }
        Submission::new(format!("{text}\n{}====\n", parts.join("\n")), None)
    }

    /// The reference as an inner module, so that a control is one file.
    fn nested_reference(&self) -> String {
        let lines = self.reference().spec.lines();
        let body = lines.skip_while(|line| !line.contains("MODULE")).skip(1);
        let body: Vec<_> = body.take_while(|line| !line.starts_with("====")).collect();
        format!("---- MODULE Reference ----\n{}\n====\n\n", body.join("\n"))
    }

    fn init(&self) -> String {
        let conjuncts = self.contract().variables.iter().map(|(name, variable)| {
            wrapped(&format!("  /\\ {name} = ("), &variable.initial.text, ")\n")
        });
        format!("Init ==\n{}", conjuncts.collect::<String>())
    }

    /// Defines each action by `body`, which is given the action's call.
    fn actions(&self, body: impl Fn(&str) -> String) -> String {
        let actions = self.contract().actions.iter();
        let calls = actions.map(|(name, action)| action.signature(name));
        String::from_iter(calls.map(|call| format!("{call} == {}\n", body(&call))))
    }

    fn next(&self, further: &str) -> String {
        let actions = self.contract().actions.iter();
        let disjuncts = actions.map(|(name, action)| disjunct(name, action));
        format!("Next ==\n{}{further}", disjuncts.collect::<String>())
    }
}

fn disjunct(name: &str, action: &Action) -> String {
    let mut text = "  \\/".to_owned();
    for (parameter, declared) in &action.parameters {
        text += " ";
        let column = text.lines().last().map_or(0, str::len);
        let opening = format!("\\E {parameter} \\in ");
        let bound = wrapped(&opening, &declared.domain.text, " :");
        text += &bound.replace('\n', &format!("\n{}", " ".repeat(column)));
    }
    format!("{text} {}\n", action.signature(name))
}

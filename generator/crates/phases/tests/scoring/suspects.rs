//! A finding points at the expression that is at fault, however far that is from the action.

use task::Task;

use crate::{edited, files};

#[test]
fn the_edited_line_is_the_first_suspect() {
    let task = Task::load("etcd", &files("etcd")).unwrap();
    for (old, new) in [
        ("!.lead = 0, !.granted", "!.lead = r.lead, !.granted"),
        ("!.term = @ + 1", "!.term = @ + 2"),
        ("m.index >= Len(l)", "m.index > Len(l)"),
        ("m.index < r.commit THEN", "m.index <= r.commit THEN"),
    ] {
        let spec = edited(&task, &[(old, new)]);
        let line = spec.spec.lines().position(|it| it.contains(new)).unwrap() as u32 + 1;
        let report = crate::on_large_stack(|| {
            phases::score_phase(phases::Phase::Conformance, &task, &spec, &phases::Builtin)
        });
        let mut findings = report
            .conformance
            .actions
            .iter()
            .flat_map(|it| &it.findings);
        let finding = findings.next().unwrap();
        assert_eq!(
            finding.location.as_ref().unwrap().line,
            line,
            "{new}: {:?}",
            finding.suspects
        );
        assert_eq!(finding.suspects.first(), finding.location.as_ref());
        assert!(finding.suspects.len() <= 3);
    }
}

# TLA+ Specification

MODULE etcdraft;

INIT
init := {role, term, vote, lead, log, commit, progress, network, roleGranted, votesGranted, votesRejected, trk, reject, rejectHint}
[StateFollower, 0, 0, <<>>, 0, 0, <<>>, {{}}, {}, {}, {}, {}, {}, {}, {}, {}]
[StatePreCandidate, 0, 0, <<>>, 0, 0, <<>>, {}, {}, {}, {}, {}, {}, {}, {}, {}]
[StateCandidate, 0, 0, <<>>, 0, 0, <<>>, {}, {}, {}, {}, {}, {}, {}, {}, {}]
[StateLeader, 0, 0, <<>>, 0, 0, <<>>, {}, {}, {}, {}, {}, {}, {}, {}, {}]

NEXT
next := {trk.Votes, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, trk.VotesGranted, trk.VotesRejected, tr

"""Tells one game, in the words that its moves and events declare."""

from simkit.engine.columns import OUTCOMES
from simkit.engine.in_play import shown
from simkit.engine.rows import roles_in
from simkit.engine.simulator import Simulator
from simkit.stepping.telling import tell
from simkit.studies.common.summary import match_summary
from simkit.studies.replay.summary import ReplaySummary, SeatRow


def tell_game(simulator: Simulator, number: int) -> ReplaySummary:
    match = simulator.match
    entries, row = simulator.trace(number, with_scores=True)
    outcome, length, winners, *scores = row.tolist()
    block, seating = divmod(number, len(match.seatings))
    seats: list[SeatRow] = []
    for seat, contender in enumerate(match.seatings[seating]):
        policy, score, won = match.contenders[contender].label, scores[seat], bool(winners >> seat & 1)
        if match.role_names:
            role = match.role_names[roles_in(match, row[None])[0, seat]]
            seats.append({"seat": seat + 1, "policy": policy, "role": role, "score": score, "won": won})
        else:
            seats.append({"seat": seat + 1, "policy": policy, "score": score, "won": won})
    return {
        **match_summary("replay", match),
        "index": number,
        "block": block,
        "outcome": OUTCOMES[outcome],
        "length": length,
        "unit": match.game.unit,
        "seats": seats,
        "steps": tell([entry for entry in entries if entry.turn <= length], match.ruleset),
        "final_position": shown(simulator.state, simulator.rules, match.ruleset),
    }

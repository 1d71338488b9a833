"""The verdicts on one table: on its seats, its roles, its teams or its difficulty."""

from simkit.engine.columns import Columns
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.stats.conditions import judge
from simkit.stats.intervals import Estimate, estimate
from simkit.stats.verdict import (
    Verdict,
    judge_roles,
    judge_seats,
    judge_table,
    role_shares,
    seat_shares,
    with_caveat,
)
from simkit.studies.common.criteria import Criteria


def verdicts_of(
    match: Match, columns: Columns, criteria: Criteria, tally: Tally, alpha: float
) -> tuple[Verdict, Verdict]:
    """The main verdict, which is on the seats, the teams or the table; and that on the roles."""
    main, on_roles = _as_played(match, columns, criteria, tally, alpha)
    return with_caveat(main, criteria.caveat), with_caveat(on_roles, criteria.caveat_on_roles)


def _as_played(
    match: Match, columns: Columns, criteria: Criteria, tally: Tally, alpha: float
) -> tuple[Verdict, Verdict]:
    tolerance = criteria.tolerance
    on_roles = Verdict("undecided", "The game has no roles.")
    if match.role_names:
        on_roles = judge_roles(match, tally, role_shares(tally, columns, alpha), tolerance)
    if match.game.kind == "cooperative":
        won = estimate(tally, columns.by_name["won"], alpha)
        return judge_table(tally, won, criteria.target, tolerance, criteria.is_all_luck), on_roles
    if match.game.kind == "teams":
        return on_roles, on_roles
    shares = seat_shares(tally, columns, match.players, alpha)
    return judge_seats(match, tally, shares, tolerance), on_roles


def by_condition(main: Verdict, on_roles: Verdict) -> dict[str, Verdict]:
    return {"fair-seats": main, "fair-roles": on_roles}


def has_a_verdict(match: Match) -> bool:
    """Whether enough games could settle the main verdict."""
    if match.game.kind == "cooperative":
        return True
    roles_keep_their_seats = len(match.role_seatings) == 1 and len(set(match.castings[0])) > 1
    is_confounded = match.game.kind == "competitive" and roles_keep_their_seats
    return match.players > 1 and len(match.contenders) == 1 and not is_confounded


def is_decided(match: Match, columns: Columns, criteria: Criteria, tally: Tally) -> bool:
    """Whether every requirement is settled, and every verdict that can be."""
    main, on_roles = verdicts_of(match, columns, criteria, tally, criteria.alpha)
    verdicts = by_condition(main, on_roles)
    words: list[str] = [
        each.status for each in judge(criteria.conditions, tally, verdicts, criteria.alpha, None)
    ]
    if has_a_verdict(match) and not main.falls_short:
        words.append(main.word)
        if match.game.kind == "competitive" and len(match.role_seatings) > 1:
            words.append(on_roles.word)
    return "undecided" not in words


def shares_judged(
    match: Match, columns: Columns, criteria: Criteria, tally: Tally, alpha: float, of_roles: bool = False
) -> tuple[dict[str, Estimate], float]:
    """What the main verdict, or that on the roles, looks at; and what each should be."""
    if match.game.kind == "cooperative":
        return {"the table": estimate(tally, columns.by_name["won"], alpha)}, criteria.target
    if match.game.kind == "teams":
        shares = role_shares(tally, columns, alpha)
        return shares, 1 / len(shares)
    if of_roles:
        return role_shares(tally, columns, alpha), 1 / match.players
    seats = enumerate(seat_shares(tally, columns, match.players, alpha), 1)
    return {str(seat): share for seat, share in seats}, 1 / match.players

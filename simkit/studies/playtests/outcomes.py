"""Completes what a log says of who won, by the way that the game itself counts scores, draws and teams."""

from collections import Counter
from collections.abc import Mapping, Sequence

from simkit.engine.match import Match
from simkit.render.words import counted, listed
from simkit.studies.playtests.players import team_key
from simkit.studies.playtests.records import Player, RealGame
from simkit.studies.playtests.scoring import Scoring


def complete(games: Sequence[RealGame], matches: Mapping[int, Match], scoring: Scoring) -> list[str]:
    """Changes the games, and gives a note of each thing that it did. `matches` has one for each size."""
    notes: Counter[str] = Counter()
    has_results = any(real.winning_sides is not None for real in games)
    for real in games:
        match = matches[real.size]
        found = [_check_scores(real, match, scoring)]
        if match.game.kind != "cooperative" and real.size > 1:
            found += [_settle_winners(real, match, scoring), _settle_teams(real, match)]
            if match.game.kind == "competitive" and real.winning_sides and real.seat_has_won(0) is None:
                found.append("the log does not say whether the first seat won. A column First player would.")
        if real.winning_sides is None and has_results and not any(found):
            found.append("the log does not say who won.")
        notes.update(filter(None, found))
    return [f"in {counted(count, 'games')}, {note}" for note, count in notes.items()]


def sides_at(match: Match) -> int:
    return len(set(match.teams(match.castings[0])))


def _check_scores(real: RealGame, match: Match, scoring: Scoring) -> str | None:
    if len(real.scores) in (0, real.size):
        return None
    is_of_sides = len(real.scores) == sides_at(match)
    if is_of_sides and scoring.sides_share_scores:
        return None
    real.scores = []
    if is_of_sides:
        return "the scores were not used, since the rules give each seat a score of its own."
    return "some player has no score, so the scores were not used."


def _leaders(real: RealGame, scoring: Scoring) -> list[Player] | None:
    """None unless the log says whose each score is."""
    if not real.scores or any(each.score is None for each in real.players):
        return None
    best = min(real.scores) if scoring.lowest_wins else max(real.scores)
    return [each for each in real.players if each.score == best]


def _award(real: RealGame, winners: list[Player], sides: int) -> None:
    for player in real.players:
        player.has_won = any(player is each for each in winners)
    real.winning_sides = sides


def _is_a_draw(real: RealGame, match: Match, scoring: Scoring) -> bool:
    """A log may say that nobody won where the rules share the win, or the other way round."""
    if not scoring.has_shared_wins and scoring.has_games_without_a_winner:
        return real.is_drawn or real.winning_sides == sides_at(match)
    if scoring.has_shared_wins and not scoring.has_games_without_a_winner:
        return real.is_drawn or real.winning_sides == 0
    return real.is_drawn


def _settle_winners(real: RealGame, match: Match, scoring: Scoring) -> str | None:
    leaders = _leaders(real, scoring)
    best = "lowest" if scoring.lowest_wins else "highest"
    if _is_a_draw(real, match, scoring):
        return _count_a_draw(real, match, scoring, leaders or [])
    if real.winning_sides is not None:
        if scoring.decides and leaders and any(each.score != leaders[0].score for each in real.winners()):
            return f"the winner does not have the {best} score, as every simulated winner does."
        return None
    if not real.scores:
        return None
    if not scoring.decides:
        return "the log names no winner, and in these rules the scores alone do not settle it."
    if leaders is None:
        return "the log names no winner, and does not say whose each score is."
    is_tied = len(leaders) > 1 if match.game.kind == "competitive" else len(leaders) == real.size
    if is_tied and scoring.breaks_ties:
        return "the best scores are level, and the log does not say who won the tie-break."
    if is_tied:
        return _count_a_draw(real, match, scoring, leaders)
    _award(real, leaders, 1)
    return f"the winner was taken to be whoever had the {best} score."


def _count_a_draw(real: RealGame, match: Match, scoring: Scoring, leaders: list[Player]) -> str:
    if not scoring.draws_are_shared:
        _award(real, [], 0)
        return "a draw was counted as won by nobody, as the simulation counts it."
    if match.game.kind == "competitive" and len(leaders) > 1:
        _award(real, leaders, len(leaders))
    else:
        _award(real, real.players, sides_at(match))
        if sides_at(match) > 2:
            return "the log does not say who drew, so the win was shared among all."
    return "a draw was counted as a shared win, as the simulation counts it."


def _settle_teams(real: RealGame, match: Match) -> str | None:
    """Works out the winning roles from the winners, and the other way round."""
    roles = {team_key(name): name for name in match.role_names}
    fixed = match.castings[0] if len(match.role_seatings) == 1 and roles else None

    def role_of(player: Player) -> str | None:
        named = [roles[key] for key in map(team_key, player.groups | player.names) if key in roles]
        by_seat = match.role_names[fixed[player.seat]] if fixed and player.seat is not None else None
        return named[0] if named else by_seat

    if fixed and real.winning_teams and not any(each.seat is not None for each in real.players):
        real.players = [Player(seat=seat) for seat in range(real.size)]
    winning = {role_of(each) for each in real.winners()}
    if real.winning_sides == sides_at(match) and roles:
        real.winning_teams = {match.role_names[role] for role in match.castings[0]}
    elif not real.winning_teams and None not in winning:
        real.winning_teams = {role for role in winning if role}
    if real.winning_teams and all(map(role_of, real.players)) and (match.game.kind == "teams" or not winning):
        winners = [each for each in real.players if role_of(each) in real.winning_teams]
        _award(real, winners, len(real.winning_teams))
    elif match.game.kind == "teams" and real.winning_sides == 1:
        return _doubt_the_team(real, match)
    return None


def _doubt_the_team(real: RealGame, match: Match) -> str | None:
    """Winners who are too few for a team leave it open who else won."""
    if len(real.winners()) not in Counter(match.castings[0]).values():
        for player in real.players:
            player.has_won = None
    if real.winning_teams:
        return None
    playing = [match.role_names[role] for role in sorted(set(match.castings[0]))]
    return f"the log does not say which side won: {listed(playing, 'or')}."

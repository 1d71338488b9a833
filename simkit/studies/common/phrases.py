"""A summary's match in words, the same way in every page and figure."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

from simkit.engine.ruleset import STAND_IN
from simkit.inputs.policies import with_parameters
from simkit.render.shell import command_line
from simkit.render.words import listed, percent, short, written
from simkit.studies.common.summary import CutOff, Envelope, MatchSummary

FOREGONE = "the table nearly always wins, or nearly always loses"


def lineup(summary: MatchSummary) -> str:
    labels = list(dict.fromkeys(summary["lineup"]))
    if len(labels) == 1:
        return f"every seat plays {short(labels[0])}"
    if summary["fixed_seats"]:
        return f"fixed seats: {', '.join(map(short, summary['lineup']))}"
    return " against ".join(f"{summary['lineup'].count(label)} {short(label)}" for label in labels)


def who_played(matches: Sequence[MatchSummary]) -> list[str]:
    """A sentence for each sort of player. `random` needs no explaining."""
    first_of_each: dict[str, str] = {}
    for match in matches:
        for each in match.get("played_by", []):
            if each["kind"] != "random":
                first_of_each.setdefault(each["policy"], each["text"])
    alike: dict[str, list[str]] = {}
    for policy, text in first_of_each.items():
        alike.setdefault(text, []).append(f"`{short(policy)}`")
    return [
        f"{listed(names)} {'is' if len(names) == 1 else 'are each'} {text}." for text, names in alike.items()
    ]


def sorts_of_play(summary: MatchSummary) -> list[str]:
    """The same in a few words, for a figure's footer. Results of the first release have none."""
    sorts = []
    for each in summary.get("played_by", []):
        if "practice_games" in each:
            sorts.append(f"learned in {to_three_figures(each['practice_games']):,} games")
        elif each["kind"] != "random":
            sorts.append("by search" if each["kind"] == "search" else each["kind"])
    return [f"play {listed(list(dict.fromkeys(sorts)))}"] if sorts else []


def cut_off(matches: Sequence[MatchSummary]) -> str:
    """Nothing, unless some table had games cut off. The matches must have about as many games each."""
    found = [_cut_off_in(each) for each in matches]
    most = max((each["most"] for each in found), default=0.0)
    if most == 0:
        return ""
    share = fmean(each["share"] for each in found)
    text = f"{percent(share)} of games were cut off"
    return text if percent(most) == percent(share) else f"{text}, and {percent(most)} at one table"


def _cut_off_in(summary: Any) -> CutOff:
    """A run that an earlier release saved has the figure only among its outcomes."""
    share = summary.get("outcomes", {}).get("truncated", 0.0)
    found: CutOff = summary.get("games_cut_off", {"share": share, "most": share})
    return found


def to_three_figures(count: int) -> int:
    return int(float(f"{count:.3g}"))


def settings(given: Mapping[str, object]) -> list[str]:
    """Each as it would be typed after `--set`."""
    return [f"{key}={written(value)}" for key, value in given.items()]


def describe_cell(given: Mapping[str, object]) -> str:
    """One combination of the values of `--vary`."""
    return ", ".join(settings(given))


def changes(summary: MatchSummary) -> list[str]:
    """All that sets these rules apart from the game's own."""
    files = [Path(each["path"]).name for each in summary["files"] if each["flag"] != "plugin"]
    from_files = [f"rules from {listed(files)}"] if files else []
    return from_files + settings(summary["settings_given"])


def replay_command(summary: MatchSummary, index: int) -> str:
    return command(summary, "replay", "--index", str(index))


def repeatable(summary: MatchSummary, label: str) -> str:
    """The policy as it must be written to be the same player, whatever else the cache comes to hold."""
    for each in summary.get("played_by", []):
        if each["policy"] == label and "after" in each and "after=" not in label:
            return with_parameters(label, [f"after={each['after']}"])
    return label


def command(summary: MatchSummary, name: str, *more: str) -> str:
    """A command line that plays the summary's match."""
    words = ["simkit", name, summary["game"], "--players", str(summary["players"])]
    policies = [repeatable(summary, label) for label in summary["lineup"]]
    while len(policies) > 1 and policies[-1] == policies[-2]:
        policies.pop()  # the last one fills the remaining seats
    if policies != ["default"]:
        for label in policies:
            words += ["--policy", label]
    for file in summary["files"]:
        words += [f"--{file['flag']}", file["path"]]
    for role in summary["cast"] or ():
        words += ["--role", role]
    if summary["fixed_seats"]:
        words.append("--fixed-seats")
    for setting in settings(summary["settings_given"]):
        words += ["--set", setting]
    if summary["seed"]:
        words += ["--seed", str(summary["seed"])]
    return command_line([*words, *more])


def assumed(summary: Envelope) -> list[str]:
    """The short name of each assumption, which is its text up to the colon."""
    return [assumption.partition(":")[0] for assumption in summary["assumptions"]]


def stand_ins(assumptions: Sequence[str]) -> str:
    """A sentence that names the tables that are assumed as a whole, or nothing."""
    tables = [each.partition(STAND_IN)[0] for each in assumptions if STAND_IN in each]
    return f"Assumed stand-ins, not the published game's: {listed(tables)}." if tables else ""

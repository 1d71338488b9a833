"""A game as a PettingZoo environment, with action masks. docs/guides/python.md describes it."""

import random
from copy import deepcopy
from operator import index
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from simkit.errors import InputError, RunError
from simkit.kit import amount_of, kind_of, move_of
from simkit.kit.records import hides
from simkit.kit.unit import units_of
from simkit.stepping import views
from simkit.stepping.observations import LARGEST, Observer
from simkit.stepping.position import Position, first_position
from simkit.stepping.stepper import Stepper

SPARE_ACTIONS = 64
_SURVEYED_MOVES = 50_000
_SURVEYED_OPTIONS = 1024 * _SURVEYED_MOVES  # in all, which ends the survey early if questions are very wide
_GAMES = 2**48  # to draw from. A game's number gives its deal, and its seating of the roles.


def _known_moves(stepper: Stepper) -> list[int]:
    """Those of some random games, and each again with every other item that its kind can name."""
    chooser, met, ruleset = random.Random(0), set[int](), stepper.match.ruleset
    position, options = first_position(stepper, 0), 0
    for number in range(_SURVEYED_MOVES):
        if options > _SURVEYED_OPTIONS:
            break
        if position.over:
            position = first_position(stepper, number)
        else:
            moves = position.moves()
            met.update(moves)
            options += len(moves)
            position.apply(chooser.choice(moves))
    for kind in ruleset.game.actions._all:
        if kind.has_other or kind.item in units_of(ruleset.game.state):
            continue  # few of their combinations ever come up, so those take spare actions
        amounts = {amount_of(move) for move in met if kind_of(move) == kind} or {0}
        items = range(len(ruleset.names(kind.item))) if kind.item else [0]
        met.update(move_of(kind, item, amount) for item in items for amount in amounts)
    return sorted(met)


class Environment(AECEnv):
    def __init__(self, stepper: Stepper) -> None:
        super().__init__()
        game = stepper.match.game
        self.metadata = {"name": f"simkit_{game.name}", "render_modes": ["ansi"], "is_parallelizable": False}
        self.render_mode = "ansi"
        self._stepper, self._moves = stepper, _known_moves(stepper)
        self._actions = {move: action for action, move in enumerate(self._moves)}
        self._observer, self._seeds = Observer(stepper.match.ruleset), random.Random()
        self.possible_agents = [f"seat_{seat}" for seat in range(stepper.match.players)]
        actions, size = len(self._moves) + SPARE_ACTIONS, self._observer.size + stepper.match.players
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                {
                    "observation": spaces.Box(-LARGEST, LARGEST, (size,), np.float32),
                    "action_mask": spaces.Box(0, 1, (actions,), np.int8),
                }
            )
            for agent in self.possible_agents
        }

    def __copy__(self) -> "Environment":
        """A copy that shared the game in progress would be of no use."""
        return deepcopy(self)

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        if seed is not None:
            self._seeds.seed(str(index(seed)))  # as a number, -1 would be the same seed as 1
        self.position: Position = first_position(self._stepper, self._seeds.randrange(_GAMES))
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = (
            dict.fromkeys(self.agents, 0.0),
            dict.fromkeys(self.agents, 0.0),
        )
        self.terminations, self.truncations = (
            dict.fromkeys(self.agents, False),
            dict.fromkeys(self.agents, False),
        )
        self.infos: dict[str, Any] = {agent: {} for agent in self.agents}
        self._go_on()

    def _legal(self) -> dict[int, int]:
        """Moves by action. One that the survey never met takes the next spare action."""
        moves = self.position.moves()
        strange = [move for move in moves if move not in self._actions]
        if len(strange) > SPARE_ACTIONS:
            raise RunError(f"{len(strange)} legal moves have no action; the limit is {SPARE_ACTIONS}")
        known = {self._actions[move]: move for move in moves if move in self._actions}
        return known | dict(enumerate(strange, len(self._moves)))

    def observe(self, agent: str) -> dict[str, Any]:
        seat, state = self.possible_agents.index(agent), self.position._read().state
        # While a seat is asked, who it is and what the rules have in hand may be its secret.
        sees_the_question = seat == self.position.actor and not self.position.over
        if sees_the_question or not hides(state._layout):
            seen = views.seen_bytes(state, seat)
        else:
            seen = views.table_bytes(state, seat)
        own_mark = np.arange(self.position.players) == seat
        observation = np.concatenate([self._observer.observe(seen), own_mark], dtype=np.float32)
        mask = np.zeros(self.action_spaces[agent].n, np.int8)
        if seat == self.position.actor:
            mask[list(self._legal())] = 1
        return {"observation": observation, "action_mask": mask}

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        legal = self._legal()
        action = action.item() if isinstance(action, np.ndarray) else action
        if action not in legal:
            raise InputError(f"action {action} is masked out")
        self._cumulative_rewards[agent] = 0.0
        self.position.apply(legal[action])
        self._go_on()

    def _go_on(self) -> None:
        position = self.position
        self.agent_selection: str = self.possible_agents[position.actor % position.players]
        if not position.over:
            return
        state, winners, scores = position._read().state, position.winners(), position.scores()
        teams = {state.team[seat] for seat in winners}
        for seat, agent in enumerate(self.agents):
            share = 1 / len(teams) if seat in winners else 0.0
            self.rewards[agent] = float(scores[seat]) if self._stepper.match.game.aim == "points" else share
            self.terminations[agent], self.truncations[agent] = state.over, not state.over
        self._accumulate_rewards()

    def render(self) -> str:
        return "\n".join(
            f"{name}: {value}" for name, value in self.position.view(self.position.actor).items()
        )

    def close(self) -> None:
        """It holds nothing that needs closing."""

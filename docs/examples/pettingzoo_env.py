"""Standard Sabacc as a PettingZoo environment (pip install pettingzoo). An episode is one hand.

A reward is the chips won or lost. A bet or raise is always the smallest allowed.
"""

import random
from typing import ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

import sabacc

STACK = 1000
MOST_CARDS = 8  # that an observation shows, in the hand and in the field
PLAYS = ["fold", "check", "call", "bet", "raise", "stand", "draw", "call_hand"]
# Each action is a play, and for a trade or a protection, the index of a card in the hand.
ACTIONS = [(play, None) for play in PLAYS]
ACTIONS += [(play, index) for play in ("trade", "protect") for index in range(MOST_CARDS)]
FACE_CARDS = {"idiot": 0, "queen": -2, "endurance": -8, "balance": -11, "demise": -13}
FACE_CARDS |= {"moderation": -14, "evil-one": -15, "star": -17}


class SabaccEnv(AECEnv):
    metadata: ClassVar = {"name": "sabacc_v0", "render_modes": ["ansi"]}
    render_mode = "ansi"

    def __init__(self, seats=4):
        super().__init__()
        self.possible_agents = [f"seat_{seat}" for seat in range(seats)]
        self._random = random.Random()
        features = spaces.Box(-np.inf, np.inf, (7 + 2 * MOST_CARDS + 5 * seats,), np.float32)
        mask = spaces.Box(0, 1, (len(ACTIONS),), np.int8)
        seen = {"observation": features, "action_mask": mask}
        self.observation_spaces = {agent: spaces.Dict(seen) for agent in self.possible_agents}
        self.action_spaces = {a: spaces.Discrete(len(ACTIONS)) for a in self.possible_agents}

    def observation_space(self, agent):
        return self.observation_spaces[agent]

    def action_space(self, agent):
        return self.action_spaces[agent]

    def reset(self, seed=None, options=None):
        if seed is not None:
            self._random.seed(seed)
        self.agents = self.possible_agents.copy()
        seats = [{"name": agent, "stack": STACK} for agent in self.agents]
        self.game = sabacc.Game("standard", seats=seats, seed=self._random.getrandbits(128))
        self.game.play("host", {"type": "deal"})
        self.agent_selection = self.agents[self.game.turn]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}

    def observe(self, agent):
        view = self.game.view(self.possible_agents.index(agent))
        own = view.seats[view.you]
        features = [view.total or 0, view.round or 0, view.phase == "betting"]
        features += [view.details["caller"] is not None, view.hand_pot, view.sabacc_pot]
        features += [view.betting.to_call if view.betting else 0]
        features += [*values(own.cards), *values(own.field)]
        for seat in view.seats[view.you :] + view.seats[: view.you]:
            in_hand = seat.state in ("in_hand", "all_in")
            features += [in_hand, seat.stack, seat.stake, len(seat.cards), sum(values(seat.field))]
        mask = [action is not None for action in actions_in(view)]
        return {
            "observation": np.array(features, np.float32),
            "action_mask": np.array(mask, np.int8),
        }

    def step(self, action):
        if self.terminations[self.agent_selection]:
            return self._was_dead_step(action)
        play = actions_in(self.game.view(self.game.turn))[action]
        if play is None:
            raise ValueError(f"The action mask rules out {ACTIONS[action]}.")
        self.game.play(self.game.turn, play)
        if self.game.finished_hands:
            self.rewards = dict(zip(self.agents, self.game.view().last_hand.net, strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        else:
            self.agent_selection = self.agents[self.game.turn]
        return None

    def render(self):
        return self.game.text()

    def close(self):
        pass


def actions_in(view):
    """For each of ACTIONS, the view's legal action, or None."""
    cards = dict(enumerate(view.seats[view.you].cards))
    legal = {(action["type"], action.get("card")): action for action in view.legal_actions}
    return [legal.get((play, cards.get(index))) for play, index in ACTIONS]


def values(cards):
    """The values of the cards that can be seen, padded with zeros."""
    known = [FACE_CARDS[c] if c in FACE_CARDS else int(c.split(":")[1]) for c in cards if c]
    return (known + [0] * MOST_CARDS)[:MOST_CARDS]

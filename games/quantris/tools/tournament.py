"""Bots against each other: what planning is worth in Arcade, and Versus's strengths in order."""

from dataclasses import replace
from itertools import pairwise
from statistics import mean, median

from engine import TICKS_PER_SECOND, Command
from engine.tools.bench import Figures
from engine.tools.progress import progress
from games.quantris.model import Tally
from games.quantris.model.arcade import Feats
from games.quantris.model.lookahead.arcade_bot import PLANNER, STACKER, Temper
from games.quantris.model.slow_work import finish
from games.quantris.model.versus import STRENGTHS, Seat
from games.quantris.session import open_world
from games.quantris.tools import bot

ARCADE_METERS = 12
# A match that lasts this long is no win.
MATCH_SECONDS = 900
_PLAYERS = {"planner": PLANNER, "reader": replace(PLANNER, plans=False), "stacker": STACKER}


def arcade_record(temper: Temper, games: int) -> dict[str, float]:
    scores, rounds, hits, chains = [], [], [], []
    for seed in progress("Arcade games", range(games)):
        with open_world("arcade", seed) as world:
            scores.append(finish(bot.play(world, ARCADE_METERS, temper=temper)))
            rounds.append(world.resource(Tally).meters)
            hits.append(world.resource(Feats).hits)
            chains.append(world.resource(Feats).longest_chain)
    return {
        "mean_score": round(mean(scores)),
        "median_score": round(median(scores)),
        "points_a_meter": round(sum(scores) / max(sum(rounds), 1)),
        "mean_meters": round(mean(rounds), 1),
        "percent_hit": round(100 * sum(hits) / max(sum(rounds), 1)),
        "median_longest_chain": median(chains),
    }


def duel(first: str, second: str, seed: int) -> tuple[bool, float]:
    """Whether the first strength beats the second, and after how many seconds."""
    with open_world("versus", seed) as world:
        world.send(Command("opponent", {"name": second}))
        seat = Seat(world, first)
        while not world.score.over and world.clock.now < MATCH_SECONDS * TICKS_PER_SECOND:
            seat.play()
            world.advance(1)
        return world.score.won, world.clock.now / TICKS_PER_SECOND


def arcade_figures(games: int) -> Figures:
    records = {name: arcade_record(temper, games) for name, temper in _PLAYERS.items()}
    planner, stacker = records["planner"], records["stacker"]
    ratios = {
        f"planner_to_stacker_in_{key}": round(planner[key] / stacker[key], 1)
        for key in ("mean_score", "median_score", "points_a_meter")
    }
    return {"games": games, "meters_in_a_game": ARCADE_METERS, **records, **ratios}


def versus_figures(games: int) -> Figures:
    figures: dict[str, float | Figures] = {"games": games}
    for weaker, stronger in pairwise(STRENGTHS):
        seeds = progress("Versus games", range(games))
        wins, seconds = zip(*(duel(stronger, weaker, seed) for seed in seeds), strict=True)
        figures[f"{stronger}_against_{weaker}"] = {
            "wins": sum(wins),
            "median_seconds": round(median(seconds)),
        }
    return figures

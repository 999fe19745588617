#!/usr/bin/env python3
"""Kite and focus fire through `throng run --control`, and compare that with a plain order."""

import argparse
import json
import math
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypedDict

FRAMES_PER_TURN = 2
SECONDS_PER_BATTLE = 120
DANGER = 4.0  # an archer that is reloading runs from enemies this near
STRIDE = 3  # the cells that it runs at a time
DIRECTIONS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]

Point = tuple[float, float]


class Unit(TypedDict):
    id: int
    faction: str
    type: str
    health: int
    x: float
    y: float
    cooldown: float


class Battle:
    """One process, which plays every seed."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdin and process.stdout and process.stderr
        self.requests, self.answers = process.stdin, process.stdout
        self.complaints = process.stderr
        rules = self.ask(get="types")
        self.tick_hz: float = rules["tick_hz"]
        archer, swordsman = rules["types"]["archer"], rules["types"]["swordsman"]
        self.reach: float = archer["range"] + archer["radius"] + swordsman["radius"]
        self.rows: list[str] = []

    def ask(self, **request: object) -> dict[str, Any]:
        print(json.dumps(request), file=self.requests, flush=True)
        line = self.answers.readline()
        if not line:
            raise RuntimeError(f"throng has ended: {self.complaints.read()}")
        answer: dict[str, Any] = json.loads(line)
        if not answer["ok"]:
            raise RuntimeError(answer["error"])
        return answer

    def reset(self, seed: int) -> None:
        self.ask(reset=seed)
        self.rows = self.ask(get="map")["map"]["rows"]  # each seed has its own rocks

    def is_open(self, x: float, y: float) -> bool:
        is_inside = 0 <= y < len(self.rows) and 0 <= x < len(self.rows[0])
        return is_inside and self.rows[int(y)][int(x)] == "."


def place(unit: Unit) -> Point:
    return unit["x"], unit["y"]


def nearest(point: Point, enemies: list[Unit]) -> float:
    return min(math.dist(point, place(enemy)) for enemy in enemies)


def refuge(battle: Battle, archer: Unit, enemies: list[Unit]) -> Point:
    """The place furthest from the enemy that is a short, straight run away."""
    x, y = place(archer)
    places = [(x, y)]
    for dx, dy in DIRECTIONS:
        way = [(x + dx * step, y + dy * step) for step in range(1, STRIDE + 1)]
        if all(battle.is_open(*cell) for cell in way):
            places.append(way[-1])
    return max(places, key=lambda point: nearest(point, enemies))


def quarry(battle: Battle, archer: Unit, enemies: list[Unit]) -> Unit:
    """The weakest enemy in range, or else the nearest."""

    def rank(enemy: Unit) -> tuple[float, int]:
        distance = math.dist(place(archer), place(enemy))
        return max(distance, battle.reach), enemy["health"]

    return min(enemies, key=rank)


def kite(battle: Battle) -> None:
    units: list[Unit] = battle.ask(get="units")["units"]
    archers = [unit for unit in units if unit["faction"] == "red"]
    enemies = [unit for unit in units if unit["faction"] == "blue"]
    if not enemies:
        return
    for archer in archers:
        if archer["cooldown"] > 0 and nearest(place(archer), enemies) < DANGER:
            goal = refuge(battle, archer, enemies)
            battle.ask(order={"units": [archer["id"]], "move_to": goal, "mode": "move"})
        else:
            enemy = quarry(battle, archer, enemies)
            battle.ask(order={"units": [archer["id"]], "attack": enemy["id"]})


def hunt(battle: Battle) -> None:
    battle.ask(order={"faction": "red", "mode": "hunt"})


def wins(battle: Battle, seed: int, take_turn: Callable[[Battle], None]) -> bool:
    battle.reset(seed)
    for _ in range(int(SECONDS_PER_BATTLE * battle.tick_hz / FRAMES_PER_TURN)):
        take_turn(battle)
        if battle.ask(step=FRAMES_PER_TURN).get("over"):
            break
    winner: str | None = battle.ask(get="outcome")["outcome"].get("winner")
    return winner == "red"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throng", default="throng", help="the program")
    parser.add_argument("--battles", type=int, default=20, help="seeds, from 1")
    options = parser.parse_args()
    if options.battles < 1:
        parser.error("--battles must be at least 1")

    scenario = Path(__file__).with_name("kiting.yaml")
    command = [options.throng, "run", str(scenario), "--control", "-"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as process:
        battle = Battle(process)
        for name, take_turn in ("plain order", hunt), ("kiting", kite):
            seeds = range(1, options.battles + 1)
            won = sum(wins(battle, seed, take_turn) for seed in seeds)
            print(f"{name}: won {won} of {len(seeds)}, {won / len(seeds):.0%}")
        process.communicate()  # the run ends with its input


if __name__ == "__main__":
    main()

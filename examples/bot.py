"""A Farkle bot: `farkle arena 'exec:python3 examples/bot.py' steady`."""

import json
import sys
from typing import Any


def choose(game: dict[str, Any]) -> dict[str, Any]:
    score = game["scores"][game["turn"]]
    if game["offer"]:
        return {"move": "steal" if score < max(game["scores"]) else "pass"}
    needed = game["rules"]["target"] - score
    stays = [m for m in game["moves"] if m["move"] == "stay"]
    if any(stay["pot"] >= min(200, needed) for stay in stays):
        best: dict[str, Any] = max(stays, key=lambda stay: stay["pot"])
        return best
    return {"move": "roll"}


for line in sys.stdin:
    print(json.dumps(choose(json.loads(line))), flush=True)

"""Seats your own agent at a server's table: agent.py URL GAME SEAT_TOKEN"""

import sys

import urllib3

import sabacc

url, game, token = sys.argv[1:]
table, me = f"{url}/v1/games/{game}", {"Authorization": f"Bearer {token}"}
view = urllib3.request("GET", table, headers=me).json()
while view["status"] != "ended":
    if view["legal_actions"]:
        action = sabacc.bot_play(view)  # your agent goes here
        reply = urllib3.request("POST", f"{table}/actions", json=action, headers=me)
        if reply.status >= 400:
            print(reply.json()["detail"], file=sys.stderr)
    urllib3.request("GET", f"{table}/events?after={view['seq']}&wait=30", headers=me, timeout=60)
    view = urllib3.request("GET", table, headers=me).json()

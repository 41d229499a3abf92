"""An amateur football league: /v1 paths, replies under the resource's name, and API keys with roles."""

import re
from datetime import date
from itertools import count

from web import App, Json, Request, Response, broken, is_text

KEYS = {"lk_sec_7d41c09be2": "secretary", "lk_mgr_a83f5510cd": "dara", "lk_mgr_26e9b7f4a1": "emeka"}
DIVISIONS = ("premier", "sunday", "veterans")
POSITIONS = ("goalkeeper", "defender", "midfielder", "forward")
GROUNDS = [
    {"slug": "brickfields", "name": "Brickfields Rec", "surface": "grass", "floodlit": False},
    {"slug": "canal-side", "name": "Canal Side", "surface": "artificial", "floodlit": True},
    {"slug": "gasworks-lane", "name": "Gasworks Lane", "surface": "grass", "floodlit": True},
    {"slug": "the-dell", "name": "The Dell", "surface": "grass", "floodlit": False},
    {"slug": "westway", "name": "Westway Sports Hub", "surface": "artificial", "floodlit": True},
]
teams: dict[str, Json] = {}
players: dict[str, Json] = {}
fixtures: dict[str, Json] = {}
serial = count(1001)


def fault(status: int, code: str, **more: str) -> Response:
    return Response(status, {"fault": {"code": code.replace(" ", "_"), **more}})


app = App(fault)


def who(request: Request) -> str:
    if name := KEYS.get(request.headers.get("X-League-Key", "")):
        return name
    raise fault(401, "key_required")


def permit(request: Request, team: Json | None = None) -> None:
    """Lets through the secretary and, when a team is given, its manager."""
    if who(request) not in ("secretary", team and team["manager"]):
        raise fault(403, "not_permitted")


def fetch(request: Request, book: dict[str, Json], key: str) -> Json:
    who(request)
    if key not in book:
        raise fault(404, "not_found")
    return book[key]


def sent(request: Request) -> Json:
    if (body := request.json()) is None:
        raise fault(400, "malformed_json")
    return body


def vet(**checks: object) -> None:
    for field, passed in checks.items():
        if not passed:
            raise fault(400, "invalid_field", field=field)


def between(value: object, least: int, most: int) -> bool:
    return type(value) is int and least <= value <= most


def is_name(value: object, longest: int = 40) -> bool:
    return is_text(value) and len(str(value)) <= longest


def is_day(value: object) -> bool:
    try:
        return date.fromisoformat(str(value)).isoformat() == value
    except ValueError:
        return False


def enter(kind: str, book: dict[str, Json], fields: Json) -> Response:
    key = f"{kind[0].upper()}{next(serial)}"
    book[key] = {"id": key} | fields
    return Response(201, {kind: book[key]}, {"Location": f"/v1/{kind}s/{key}"})


def listing(request: Request, plural: str, found: list[Json], *filters: str) -> Response:
    query = request.query
    found = [row for row in found if all(row[name] == query[name] for name in filters if name in query)]
    skip, take = query.get("skip", "0"), query.get("take", "99999")
    vet(skip=re.fullmatch("[0-9]{1,5}", skip), take=re.fullmatch("[1-9][0-9]{0,4}", take))
    first = max(int(skip) - broken("skip-off-by-one"), 0)
    return Response(200, {plural: found[first : first + int(take)], "matched": len(found)})


@app.route("GET", "/v1/ping")
def ping(request: Request) -> Response:
    return Response(200, {"alive": True, "league": "Millbrook & District"})


@app.route("GET", "/v1/grounds")
def list_grounds(request: Request) -> Response:
    vet(surface=request.query.get("surface", "grass") in ("grass", "artificial"))
    return listing(request, "grounds", GROUNDS, *([] if broken("surface-filter-ignored") else ["surface"]))


@app.route("GET", "/v1/grounds/{}")
def read_ground(request: Request, slug: str) -> Response:
    for ground in GROUNDS:
        if ground["slug"] == slug:
            return Response(200, {"ground": ground}, {"Cache-Control": "public, max-age=3600"})
    return fault(404, "not_found")


def team_from(body: Json) -> Json:
    name, division, ground = body.get("name"), body.get("division"), body.get("ground")
    vet(
        name=is_name(name, 255 if broken("long-team-name-accepted") else 40),
        division=division in DIVISIONS,
        ground=ground in [None, *(g["slug"] for g in GROUNDS)] or broken("unknown-ground-accepted"),
    )
    name = name if broken("name-not-trimmed") else str(name).strip()
    return {"name": name, "division": division, "ground": ground}


def games(team_id: str) -> list[Json]:
    return [f for f in fixtures.values() if team_id in (f["home_id"], f["away_id"])]


def squad(team_id: str) -> list[Json]:
    return [p for p in players.values() if p["team_id"] == team_id]


@app.route("POST", "/v1/teams")
def add_team(request: Request) -> Response:
    return enter("team", teams, {"manager": who(request)} | team_from(sent(request)))


@app.route("GET", "/v1/teams")
def list_teams(request: Request) -> Response:
    who(request)
    return listing(request, "teams", list(teams.values()), "division")


@app.route("GET", "/v1/teams/{}")
def read_team(request: Request, key: str) -> Response:
    return Response(200, {"team": fetch(request, teams, key)})


@app.route("PATCH", "/v1/teams/{}")
def edit_team(request: Request, key: str) -> Response:
    team = fetch(request, teams, key)
    if not broken("any-manager-edits-team"):
        permit(request, team)
    kept = team | {"ground": None} if broken("patch-clears-ground") else team
    team.update(team_from(kept | sent(request)))
    return Response(200, {"team": team})


@app.route("DELETE", "/v1/teams/{}")
def withdraw_team(request: Request, key: str) -> Response:
    fetch(request, teams, key)
    permit(request)
    if games(key):
        return fault(409, "team_has_fixtures")
    for player in [] if broken("withdrawal-orphans-players") else squad(key):
        del players[player["id"]]
    del teams[key]
    return Response(204)


def player_from(body: Json) -> Json:
    vet(
        name=is_name(body.get("name")),
        shirt=between(body.get("shirt"), 1, 98 if broken("shirt-99-refused") else 99),
        position=body.get("position") in POSITIONS,
        phone=body.get("phone") is None or is_name(body["phone"], 20),
    )
    return {field: body.get(field) for field in ("name", "shirt", "position", "phone")}


def claim_shirt(team_id: str, shirt: int, wearer: str = "") -> None:
    if any(p["shirt"] == shirt and p["id"] != wearer for p in squad(team_id)):
        raise fault(409, "shirt_taken")


def as_seen(request: Request, player: Json) -> Json:
    trusted = who(request) in ("secretary", teams.get(player["team_id"], {}).get("manager"))
    return {field: value for field, value in player.items() if trusted or field != "phone"}


@app.route("POST", "/v1/teams/{}/players")
def sign_player(request: Request, key: str) -> Response:
    permit(request, fetch(request, teams, key))
    fields = player_from(sent(request))
    claim_shirt(key, fields["shirt"])
    return enter("player", players, fields | {"team_id": key})


@app.route("GET", "/v1/teams/{}/players")
def list_players(request: Request, key: str) -> Response:
    fetch(request, teams, key)
    rank = str if broken("shirts-sorted-as-text") else int
    found = sorted(squad(key), key=lambda p: rank(p["shirt"]))
    shown = found if broken("squad-list-leaks-phone") else [as_seen(request, p) for p in found]
    return listing(request, "players", shown, "position")


@app.route("GET", "/v1/players/{}")
def read_player(request: Request, key: str) -> Response:
    return Response(200, {"player": as_seen(request, fetch(request, players, key))})


@app.route("PATCH", "/v1/players/{}")
def edit_player(request: Request, key: str) -> Response:
    player = fetch(request, players, key)
    permit(request, teams.get(player["team_id"]))
    fields = player_from(player | sent(request))
    if not broken("patch-skips-shirt-check"):
        claim_shirt(player["team_id"], fields["shirt"], key)
    if not broken("player-edit-not-stored"):
        player.update(fields)
    return Response(200, {"player": player | fields})


@app.route("DELETE", "/v1/players/{}")
def release_player(request: Request, key: str) -> Response:
    permit(request, teams.get(fetch(request, players, key)["team_id"]))
    del players[key]
    return Response(204)


@app.route("POST", "/v1/players/{}/transfer")
def transfer_player(request: Request, key: str) -> Response:
    player = fetch(request, players, key)
    permit(request)
    target = str(sent(request).get("team_id"))
    vet(team_id=target in teams and target != player["team_id"])
    if broken("refused-transfer-still-moves"):
        player["team_id"] = target
    claim_shirt(target, player["shirt"], key)
    player["team_id"] = target
    return Response(200, {"player": player})


@app.route("POST", "/v1/fixtures")
def arrange_fixture(request: Request) -> Response:
    if broken("manager-arranges-fixture"):
        who(request)
    else:
        permit(request)
    body = sent(request)
    home, away, day = str(body.get("home_id")), str(body.get("away_id")), body.get("date")
    vet(home_id=home in teams, away_id=away in teams and away != home, date=is_day(day))
    if teams[home]["division"] != teams[away]["division"]:
        return fault(409, "different_divisions")
    booked = games(home) + ([] if broken("away-clash-missed") else games(away))
    if any(f["date"] == day and f["status"] != "postponed" for f in booked):
        return fault(409, "date_clash")
    ground = teams[away if broken("played-at-away-ground") else home]["ground"]
    fields = {"home_id": home, "away_id": away, "date": day, "ground": ground, "status": "scheduled"}
    return enter("fixture", fixtures, fields | {"home_goals": None, "away_goals": None})


@app.route("GET", "/v1/fixtures")
def list_fixtures(request: Request) -> Response:
    who(request)
    found = games(request.query["team_id"]) if "team_id" in request.query else list(fixtures.values())
    return listing(request, "fixtures", sorted(found, key=lambda f: f["date"]), "status")


@app.route("GET", "/v1/fixtures/{}")
def read_fixture(request: Request, key: str) -> Response:
    return Response(200, {"fixture": fetch(request, fixtures, key)})


@app.route("DELETE", "/v1/fixtures/{}")
def scrap_fixture(request: Request, key: str) -> Response:
    fixture = fetch(request, fixtures, key)
    permit(request)
    if fixture["status"] == "played" and not broken("played-fixture-deletable"):
        return fault(409, "already_played")
    del fixtures[key]
    return Response(204)


@app.route("POST", "/v1/fixtures/{}/postpone")
def postpone_fixture(request: Request, key: str) -> Response:
    fixture = fetch(request, fixtures, key)
    permit(request)
    if fixture["status"] != "scheduled":
        return fault(409, f"already_{fixture['status']}")
    fixture["status"] = "postponed"
    return Response(200, {"fixture": fixture})


@app.route("PUT", "/v1/fixtures/{}/result")
def report_result(request: Request, key: str) -> Response:
    fixture = fetch(request, fixtures, key)
    locked = fixture["status"] == "played" and not broken("manager-rewrites-result")
    permit(request, None if locked else teams[fixture["home_id"]])
    body, least = sent(request), 1 if broken("nil-treated-as-missing") else 0
    score = {side: body.get(side) for side in ("home_goals", "away_goals")}
    vet(**{side: between(goals, least, 30) for side, goals in score.items()})
    if fixture["status"] == "postponed":
        return fault(409, "already_postponed")
    fixture.update(score, status="played")
    return Response(200, {"fixture": fixture})


def record(team: Json) -> Json:
    scores = [
        (f["home_goals"], f["away_goals"])[:: 1 if f["home_id"] == team["id"] else -1]
        for f in games(team["id"])
        if f["status"] == "played"
    ]
    won, drawn = sum(us > them for us, them in scores), sum(us == them for us, them in scores)
    return {
        "team_id": team["id"],
        "played": len(scores),
        "won": won,
        "drawn": drawn,
        "lost": len(scores) - won - drawn,
        "goal_difference": sum(us - them for us, them in scores),
        "points": 3 * won + (0 if broken("draw-earns-nothing") else drawn),
    }


@app.route("GET", "/v1/teams/{}/record")
def read_record(request: Request, key: str) -> Response:
    return Response(200, {"record": record(fetch(request, teams, key))})


@app.route("GET", "/v1/standings/{}")
def standings(request: Request, division: str) -> Response:
    if division not in DIVISIONS:
        return fault(404, "not_found")
    table = [record(team) for team in teams.values() if team["division"] == division]
    if not broken("no-goal-difference-tiebreak"):
        table.sort(key=lambda row: -row["goal_difference"])
    table.sort(key=lambda row: -row["points"])
    return Response(200, {"division": division, "standings": table})


app.serve()

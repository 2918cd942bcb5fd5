"""How much each boat has been used."""


def wear(boats, hires):
    for boat in boats:
        hours = sum(hire["hours"] for hire in hires if hire["boat_id"] == boat["boat_id"])
        yield {**boat, "wear": hours * boat["seats"]}

"""Short cuts to a result, and reading it back."""

import re


async def win(party, winner, *others):
    await party.deal(others[0], winner, *others[1:], cards="nnn", length=3)
    await party.move("Run")


def lineup(lobby):
    """Those who play and then the queue, from the lines that begin with a name."""
    lines = re.findall(r"(?m)^(?:\*\*|🔵|Queue:)(.*)", lobby.text.replace("(host)", ""))
    return re.findall(r"[A-Za-z]+", " ".join(lines))


async def wins(party):
    board = await party.command(party.ana, "stats")
    return dict(re.findall(r"(\w+) · \*\*(\d+)", board.text))


ACROSS = ("Flip", "Left", "Left", "Left", "Flip")


async def add_guest(party, sponsor, name, points=False, **boxes):
    panel = await sponsor.click(party.channel.last_message, label="More")
    form = await sponsor.click(panel.response.message, label="Add a guest")
    return party._answer(await sponsor.submit_modal(form, {"name": name, "dry": points, **boxes}))

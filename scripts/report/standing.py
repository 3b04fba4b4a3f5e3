"""Where a user's own heap or search stands, or the baseline."""

from collections.abc import Iterator

from columns import numbers, texts
from exhibit import Table
from model import Analysis, Row, excess_length, is_entry_of, tied_with
from words import counted, interval, listed

Place = tuple[Row, Row]  # a ranking, and an entry in it


def places_of(rival: str, rankings: list[Row]) -> list[Place]:
    """A search that ran on several queues or threads has its best place."""
    places = []
    for ranking in rankings:
        entries = (entry for entry in ranking["entries"] if is_entry_of(entry["name"], rival))
        if (entry := next(entries, None)) and len(ranking["entries"]) > 1:
            places.append((ranking, entry))
    return places


def one_place(analysis: Analysis, place: Place) -> str:
    ranking, entry = place
    first, second = ranking["entries"][:2]
    tied = tied_with(analysis, ranking, entry)
    rank = (
        f"ranks {entry['rank']} of {len(ranking['entries'])} on {analysis.label(ranking['title'])}"
        + f", tied with {listed(tied)}" * bool(tied)
    )
    if entry is first:
        lead, name = second["to_best"], analysis.label(second["name"])
        return (
            f"{rank}. It is {lead['ratio']:.2f}× as fast as {name} (95% interval {interval(lead)})."
        )
    return (
        f"{rank}. It takes {entry['to_best']['ratio']:.2f}× the time of the best, "
        f"{analysis.label(first['name'])} (95% interval {interval(entry['to_best'])})."
    )


def many_places(places: list[Place]) -> str:
    def span(texts: list[str]) -> str:
        return " to ".join(dict.fromkeys([texts[0], texts[-1]]))

    ranks = sorted(entry["rank"] for _, entry in places)
    ratios = sorted(entry["to_best"]["ratio"] for _, entry in places)
    return (
        f"ranks {span(list(map(str, ranks)))} in its {len(places)} rankings, and takes "
        f"{span([f'{ratio:.2f}×' for ratio in ratios])} the time of the best."
    )


def wins_and_losses(analysis: Analysis, points: list[Place]) -> list[str]:
    def loss(place: Place) -> str:
        ranking, entry = place
        return (
            f"{analysis.label(ranking['title'])} ({entry['to_best']['ratio']:.2f}× the time of "
            f"{analysis.label(ranking['entries'][0]['name'])})"
        )

    if len(points) < 2:
        return []
    wins = [analysis.label(ranking["title"]) for ranking, entry in points if entry["rank"] == 1]
    losses = sorted(
        (place for place in points if place[1]["rank"] > 1),
        key=lambda place: place[1]["to_best"]["ratio"],
    )
    among = counted(len(points), "workload")
    if not losses:
        return [f"It is fastest, or tied for fastest, on each of its {among}."]
    best = (
        f"It is fastest, or tied for fastest, on {len(wins)} of its {among}: {listed(wins)}."
        if wins
        else f"It wins none of its {among}, and comes nearest on {loss(losses[0])}."
    )
    return [best, f"It is furthest behind on {loss(losses[-1])}."]


def absences(analysis: Analysis, rival: str) -> list[str]:
    rows = [row for row in analysis.not_measured if rival in (row.get("queue"), row.get("kernel"))]
    faults = [row for row in rows if row["status"] != "not applicable"]
    if not rows:
        return []
    row = (faults or rows)[0]
    return [
        f"It has no time for {counted(len(rows), 'benchmark')}, such as "
        f"{analysis.label(row['name'])} ({row['status']}: {row['reason']})."
    ]


def standing(analysis: Analysis, rival: str) -> str:
    places = places_of(rival, analysis.rankings)
    if not places:
        verdict = "is in no ranking."
    elif places[0][0]["kind"] == "overall" or len(places) == 1:
        verdict = one_place(analysis, places[0])
    else:
        verdict = many_places(places)
    longer = excess_length(places[0][1]) if places else ""
    sentences = [
        f"{analysis.label(rival)} {verdict}",
        *[f"Its paths are {longer} longer than the shortest, on average."] * bool(longer),
        *wins_and_losses(analysis, places_of(rival, analysis.points)),
        *absences(analysis, rival),
    ]
    return " ".join(sentences)


def standing_tables(analysis: Analysis) -> Iterator[Table]:
    for rival in analysis.own:
        places = places_of(rival, analysis.rankings)
        if len(places) < 2:
            places = places_of(rival, analysis.points)
        if len(places) < 2:
            continue
        rankings, entries = zip(*places, strict=True)
        columns = [
            texts("on", (analysis.label(ranking["title"]) for ranking in rankings)),
            numbers("workloads", (ranking["workloads"] for ranking in rankings)),
            numbers("rank", (entry["rank"] for entry in entries)),
            numbers("of", (len(ranking["entries"]) for ranking in rankings)),
            numbers("time over the best", (entry["to_best"]["ratio"] for entry in entries), 2),
            texts("the best", (analysis.label(r["entries"][0]["name"]) for r in rankings)),
        ]
        yield Table("standing", f"Where {analysis.label(rival)} stands", columns)

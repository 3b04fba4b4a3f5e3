"""What won, by how much, and how sure that is: a sentence each."""

from model import Analysis, Row, excess_length, grouped, ranking_title
from words import counted, interval, listed


def evidence(ranking: Row) -> str:
    workloads, instances = ranking["workloads"], ranking["instances"]
    if instances > workloads:
        return f"across {instances} instances"
    if workloads > 1:
        return f"over {workloads} workloads, with one instance of each"
    return "this rests on one instance"


def winners(analysis: Analysis, ranking: Row) -> str:
    entries, lead = ranking["entries"], ranking["lead"]
    names = [analysis.label(entry["name"]) for entry in entries]
    if lead is None:
        return f"only {names[0]} is ranked."
    sureness = f"95% interval {interval(lead)}; {evidence(ranking)}"
    ratio = f"{lead['ratio']:.2f}×"
    leaders = sum(entry["rank"] == 1 for entry in entries)
    doubted = [analysis.label(entry["name"]) for entry in entries if entry["may_be_fastest"]]
    doubt = f" It cannot be told from {listed(doubted)}, whose times vary more." if doubted else ""
    if leaders > 1:
        tied = listed(names[:leaders] + doubted)
        return f"{tied} are tied for fastest (the first two differ by {ratio}, {sureness})."
    verb = "has the least time" if doubted else "is fastest"
    return f"{names[0]} {verb}, {ratio} as fast as {names[1]} ({sureness}).{doubt}"


def longer_paths(analysis: Analysis, ranking: Row) -> list[str]:
    """Where the winner's speed is bought with the answer."""
    first = ranking["entries"][0]
    if ranking["kind"] != "kernels" or first["optimal"]:
        return []
    name, longer = analysis.label(first["name"]), excess_length(first)
    sentences = [
        f"But the paths of {name} are {longer} longer than the shortest, on average."
        if longer
        else f"But {name} does not promise a shortest path."
    ]
    if exact := next((entry for entry in ranking["entries"] if entry["optimal"]), None):
        sentences.append(
            f"The fastest exact search is {analysis.label(exact['name'])}, which takes "
            f"{exact['to_best']['ratio']:.2f}× as long."
        )
    return sentences


def omissions(analysis: Analysis, ranking: Row) -> list[str]:
    sentences = longer_paths(analysis, ranking)
    if ranking["kind"] == "queues" and ranking["pooled"] != [ranking["title"]]:
        pooled = list(map(analysis.label, ranking["pooled"]))
        sentences.append(f"This {'pools' if len(pooled) > 1 else 'is'} {listed(pooled)}.")
    if left_out := [analysis.label(name) for name in ranking["left_out"]]:
        sentences.append(f"This leaves out {listed(left_out)}, which not all of them ran.")
    for status, gaps in grouped(ranking["missing"], lambda gap: str(gap["status"])).items():
        names, places = (
            list(dict.fromkeys(analysis.label(gap[key]) for gap in gaps))
            for key in ("name", "workload")
        )
        where = places[0] if len(places) == 1 else f"{len(places)} instances"
        sentences.append(f"Not ranked: {listed(names)} ({status} on {where}).")
    indexed = [
        analysis.label(entry["name"]) for entry in ranking["entries"] if "index_bytes" in entry
    ]
    if indexed and ranking["kind"] == "kernels":
        sentences.append(f"This leaves out the time to prepare {listed(indexed)}.")
    if ranking["pops_singly"]:
        sentences.append("The searches popped one entry at a time.")
    if ranking["mixes_loops"]:
        sentences.append("Only some of these queues were popped in batches, which favours them.")
    return sentences


def ranking_finding(analysis: Analysis, ranking: Row) -> str:
    headline = f"{ranking_title(analysis, ranking)}: {winners(analysis, ranking)}"
    return " ".join([headline, *omissions(analysis, ranking)])


def peer_finding(analysis: Analysis, ranking: Row, lead: Row) -> str:
    return (
        f"On {analysis.label(ranking['title'])}, {analysis.label(lead['ours'])} "
        f"is {lead['ratio']:.2f}× as fast as the best peer, "
        f"{analysis.label(lead['peer'])} (95% interval {interval(lead)}; {evidence(ranking)})."
    )


def comparison_findings(analysis: Analysis) -> list[str]:
    if not (comparison := analysis.comparison):
        return []
    mean = comparison["geometric_mean"]
    change = (
        "share no benchmarks"
        if mean is None
        else f"differ in time by {mean - 1:+.1%} as a geometric mean"
    )
    sentence = (
        f"The new results and the old {change}, with "
        f"{counted(comparison['regressions'], 'regression')} and {len(comparison['lost'])} "
        "missing, failed or not compared."
    )
    caveat = (
        " They were measured by different methods, so memory is not compared, and times under a "
        "millisecond may differ by that alone."
    )
    return [sentence + caveat * comparison["methods_differ"]]


def ranking_findings(analysis: Analysis) -> list[str]:
    sentences = []
    for ranking in analysis.rankings:
        sentences.append(ranking_finding(analysis, ranking))
        sentences += [peer_finding(analysis, ranking, lead) for lead in ranking["against_peers"]]
    return sentences

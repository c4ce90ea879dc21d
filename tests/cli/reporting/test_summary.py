"""What a report says was tested, and how shards add up to it."""

from conftest import jostle
from made_up import as_json, finding, group, hint, place, report, shown


def test_a_small_share_of_the_mutations_is_named_beside_no_findings():
    name = report(fixture={"mutations": [10, 1028]})
    assert shown(name).endswith("no findings, but only 10 of 1028 single mutations were tried\n")
    assert "<h1>No findings, but only 10 of 1028 " in shown(name, "--format=html")
    for form in "text", "junit", "sarif":
        assert "10 of 1028 single mutations tried" in shown(name, "--format", form)
    assert shown(report(fixture={"mutations": [514, 1028]})).endswith("\nno findings\n")


def test_the_largest_groups_of_replies_are_shown_and_the_rest_is_counted():
    groups = [group(900, "exit 1: no id"), *(group(2, f"exit 1: bad {letter * 3}") for letter in "ghijklmnopq")]
    name = report(fixture={"replies": groups})
    rows = [" ".join(line.split()) for line in shown(name).splitlines()[1:10]]
    assert rows[0] == "900 rejected exit 1: no id e.g. remove at /a: 1 -> 2"
    assert rows[8] == "8 other in 4 more groups"
    assert "<td>900</td>" in shown(name, "--format=html")
    assert len(as_json(name)["fixtures"][0]["replies"]) == 12


def shards(first, second):
    return [report(f"{i}.json", shard=[i, 2], **members) for i, members in ((1, first), (2, second))]


def test_shards_add_up_their_replies_mutations_and_hints():
    first = {"mutations": [5, 90], "replies": [group(6, "exit 0", "accepted"), group(4, "no member")]}
    second = {"mutations": [7, 100], "replies": [group(10, "no member")]}
    hints = [hint("a", place=place("/b")), hint("b")]
    merged = as_json(*shards({"fixture": first, "hints": [hint("a")]}, {"fixture": second, "hints": hints}))
    (fixture,) = merged["fixtures"]
    assert fixture["mutations"] == [12, 100]
    assert [(each["count"], each["kind"]) for each in fixture["replies"]] == [(14, "rejected"), (6, "accepted")]
    assert [(each["id"][0], len(each["also_at"])) for each in merged["hints"]] == [("a", 1), ("b", 0)]


def test_a_merged_finding_has_the_commonest_evidence():
    first = [finding("b", "unusual"), finding("a", "extreme")]
    merged = as_json(*shards({"findings": first}, {"findings": [finding("a", edits=2, place=place("/b"))]}))
    assert [(each["rarity"], each["edits"]) for each in merged["findings"]] == [("everyday", 2), ("unusual", 1)]
    assert [each["pointer"] for each in merged["findings"][0]["also_at"]] == ["/a"]


def test_what_one_shard_knows_as_a_symptom_is_no_finding_of_its_own():
    symptom = {"id": "b" * 8, "family": "zero", "outcome": "crashed", "shapes": ["/b"]}
    files = shards({"findings": [finding("b")]}, {"findings": [finding("a", symptoms=[symptom])]})
    (joined,) = as_json(*files)["findings"]
    assert [each["shapes"] for each in joined["symptoms"]] == [["/b", "/a"]]
    assert "same cause  zero  (crashed)" in shown(*files)


def test_shards_must_agree_on_the_level_unless_one_is_given():
    files = shards({"fail_on": "everyday"}, {})
    done = jostle("report", *files)
    assert (done.returncode, "--fail-on everyday and the other extreme" in done.stderr) == (2, True)
    assert as_json(*files, "--fail-on=unusual")["fail_on"] == "unusual"


def test_a_merged_group_of_replies_prefers_a_single_mutation_as_its_example():
    stack = group(2, "no member") | {"example": {"family": "remove+zero", "pointer": "/b"}}
    files = shards({"fixture": {"replies": [stack]}}, {"fixture": {"replies": [group(1, "no member")]}})
    (merged,) = as_json(*files)["fixtures"][0]["replies"]
    assert (merged["count"], merged["example"]["family"], merged["example"]["pointer"]) == (3, "remove", "/a")


def test_places_that_were_not_located_are_named_by_their_shapes():
    name = report(findings=[finding("a", more_among=["/b", "/c/*", "/d", "/e", "/f"])])
    assert "other places among /b, /c/*, /d and 2 more" in shown(name)


def test_a_slow_run_does_not_read_as_a_hang():
    name = report(hints=[hint("a", "slow", replies=[{"ending": "timed-out", "seconds": 1.2}])])
    for form in "text", "html":
        text = shown(name, "--format", form)
        assert "stopped after 1.2 s" in text and "no answer" not in text


def test_the_cases_beyond_the_single_mutations_are_counted():
    assert "\n4 of 4 single mutations tried, and 6 other cases\n" in shown(report(fixture={"mutations": [4, 4]}))
    assert "\n10 of 12 single mutations tried\n" in shown(report(fixture={"mutations": [10, 12]}))


def test_an_indented_value_is_one_line_unless_its_layout_is_the_edit():
    def row(after):
        change = {"pointer": "/a", "before": "[\n    1,\n    2\n  ]", "after": after}
        return shown(report(findings=[finding("a", changes=[change])]))

    assert "/a   [1, 2] -> []\n" in row("[]")
    assert "/a   [<LF>    1,<LF>    2<LF>  ] -> [1,2]\n" in row("[1,2]")


def test_a_generated_fixture_is_not_shown_as_a_file():
    made = finding("a", place=place("/a") | {"fixture": "generated"}, input=".jostle/aaaaaaaa/input.json")
    name = report(findings=[made], fixture={"name": "generated"})
    assert "  in          a document that jostle generated\n" in shown(name)
    assert '"uri": ".jostle/aaaaaaaa/input.json"' in shown(name, "--format=sarif")

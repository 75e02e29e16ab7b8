import json

import pytest

from engine import FileError
from engine.ecs.replay import Cue, Replay
from engine.saves.replay_limits import MAX_BYTES, MAX_LISTS, MAX_LOOSE, MAX_VALUES
from engine.saves.replays import read_replay

HEAD = '{"game": "g", "level": "a", "seed": 0, "steps": 0, "score": 0,\n'


@pytest.mark.parametrize(
    ("start", "item", "end"),
    [
        ('"commands": [', "{}", "]"),
        ('"commands": [', "[0]", "]"),
        ('"commands": [{"step": 0, "action": "a", "args": {"at": [', "[]", "]}}]"),
        ('"commands": [{', '"key": 0', "}]"),
        ('"outcomes": {"a": [', '["x"]', "]}"),
        ('"outcomes": {', '"a": 0', "}"),
        ('"breaks": [', "null", "]"),
        ('"breaks": [', "0", ", -1]"),
        ('"commands": [', '{"step": 0, "action": "a"}', ", {}]"),
        ('"seed": [', "0", "]"),
        ("", '"breaks": [0]', ""),
    ],
)
def test_a_heap_of_junk_is_refused_unparsed(tmp_path, monkeypatch, start, item, end):
    (path := tmp_path / "r.json").write_text(f"{HEAD}{start}{f'{item},' * MAX_LOOSE}{item}{end}}}")
    monkeypatch.delattr(json, "loads")
    with pytest.raises(FileError, match="limit of 50,000 values"):
        read_replay(path)


def test_only_the_first_fault_of_a_long_list_is_reported(tmp_path):
    (path := tmp_path / "r.json").write_text(f'{HEAD}"commands": [], "breaks": {[-1] * 1000}}}')
    with pytest.raises(FileError, match=r"breaks\[1\]") as caught:
        read_replay(path)
    assert len(caught.value.problems) == 1


@pytest.mark.parametrize("indent", [None, 2])
def test_what_a_game_records_is_limited_only_by_its_bytes(tmp_path, monkeypatch, indent):
    monkeypatch.setattr("engine.saves.replay_limits.MAX_LOOSE", 30)
    putt = Cue(0, "putt", {"at": [1.5, -2e-9], "momentum": [0, 1], "radius": None, "name": 'é"['})
    replay = Replay(
        game="g",
        level="a",
        source='at = [1, 2] # "{"\n' * 50,
        seed=0,
        steps=0,
        score=0,
        outcomes={"a": ((1.0,),) * 50, "b": ((-1e-9, 2.0),) * 50},
        breaks=tuple(range(50)),
        commands=(putt, Cue(0, "up", released=True)) * 50,
    )
    text = json.dumps(json.loads(replay.to_json()), indent=indent, sort_keys=True)
    (path := tmp_path / "r.json").write_text(text if indent else replay.to_json())
    assert read_replay(path) == replay
    assert MAX_BYTES / len("[1.0], ") < MAX_LISTS and MAX_BYTES / len("1.0, ") < MAX_VALUES

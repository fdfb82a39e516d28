import re
from pathlib import Path

import oriel


def test_the_tutorial_prints_what_it_says(renderer, tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[2] / "docs/tutorial.md").read_text()
    program = "".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(oriel, "Renderer", lambda: renderer)
    exec(program, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", program, re.MULTILINE)
    assert len(list(tmp_path.rglob("*.png"))) == 9

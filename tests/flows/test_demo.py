import re
import shlex

from support import cli


def test_the_demo_shows_a_fed_path_a_scenario_and_a_portfolio_and_claims_no_skill(demo):
    shown, page = demo.with_name("stdout.txt").read_text(), demo.with_suffix(".html").read_text()
    for words in ("The Fed: the funds rate is", "Pinned: 3m", "Portfolio ladder", "4 holdings", "no evidence of skill"):
        assert words in shown
        assert words in page


def test_the_commands_that_the_demo_suggests_run(demo):
    commands = re.findall(r"^  curvehouse (.*)", demo.with_name("stdout.txt").read_text(), re.MULTILINE)
    answers = [cli(*shlex.split(command), cwd=demo.parent).stdout for command in commands]
    assert "The chance that the par 10y is above 6.50%" in answers[0]
    assert "conditional forecast" in answers[1]
    assert "In the scenario it returns" in answers[2]

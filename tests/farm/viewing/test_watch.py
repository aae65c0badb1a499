"""A replay is the game that `score` plays, and its GIF holds the replay's pictures."""

import io
import json
import os
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image, ImageSequence

import gp
from farm.animation import gif_of
from farm.commands import watch as watch_command
from farm.commands.coordinator import build_parser
from farm.experiment.programs import problem_for
from farm.storage.programs import open_program
from farm.viewing.playback import open_replay
from gp import sexp
from gp.evolution.evaluate import in_process
from gp.problem import Trial
from gp.problems import canvas
from gp.replay import WHOLE_GAME
from tests.arcade.building import needs_assembler, write_folder
from tests.arcade.maze_game import maze_game
from tests.farm.cli import TOY, command_line, coordinator, refusal
from tests.places import ROOT

SAMPLE = ROOT / "examples" / "astar-sample.sexp"


def seated(name, **flags):
    program = open_program(str(name))
    problem = problem_for([program], flags).load()
    return problem, (program.tree(problem.language), *problem.opponents[:1])


@pytest.fixture(
    scope="module",
    params=[
        "builtin",
        "planner",
        "atari",
        "atari-model",
        pytest.param("arcade", marks=[needs_assembler, pytest.mark.slow]),
        "arena",
    ],
)
def game(request, tmp_path_factory):
    if request.param == "arena":
        return seated("bot-stock")
    if request.param == "arcade":
        rom = write_folder(tmp_path_factory.mktemp("rom") / "game", maze_game().files)
        return seated(SAMPLE, language="astar", rom=str(rom))
    if request.param == "atari":
        return seated("champion-atari", max_frames=1500)
    if request.param != "builtin":
        return seated("champion-builtin", max_levels=1, machine=request.param.replace("planner", "builtin"))
    return seated(SAMPLE, language="astar")


def test_a_replay_is_its_trial_however_it_is_cut_up(game):
    problem, programs = game
    for seed in (1, 2):
        whole, replay = open_replay(problem, programs, seed), open_replay(problem, programs, seed)
        while replay.advance(1 + replay.frame % 97):
            replay.picture()
        (outcome, *_) = problem.play(Trial(programs, seed))
        assert replay.frame == whole.advance(WHOLE_GAME) >= outcome.counters["frames"]
        assert replay.score() == outcome.score
        assert replay.picture(False).size == whole.picture().size


def test_a_gif_holds_the_replays_pictures_at_its_speed(game):
    problem, programs = game
    gif = Image.open(io.BytesIO(gif_of(problem, programs, 1, start=3, seconds=1)))
    replay, milliseconds = open_replay(problem, programs, 1, start=3), 0
    frames = [(np.array(each.convert("RGB")), each.info["duration"]) for each in ImageSequence.Iterator(gif)]
    for pixels, duration in frames[:-1]:
        assert np.array_equal(pixels, replay.picture().convert("RGB"))
        replay.advance(duration * replay.frames_a_second // 1000)
        milliseconds += duration
    assert milliseconds - duration == 1000
    assert not np.array_equal(frames[0][0], frames[-1][0])


def test_the_overlay_can_be_left_out(game):
    replay = open_replay(*game, 1, start=5)
    assert replay.picture(True).tobytes() != replay.picture(False).tobytes()


def test_a_negative_start_counts_from_the_end(game):
    replay = open_replay(*game, 1, start=-2)
    assert replay.advance(WHOLE_GAME) == 2 * replay.frames_a_second


def test_the_ratings_shown_are_the_programs():
    problem = gp.load("mspacman", language="rating")
    replay = open_replay(problem, [sexp.read("(- 7 (* 2 is-reversal))", problem.language)], 1, start=2.2)
    memory = replay._machine.memory
    assert (memory.ratings[memory.sight.direction], memory.ratings[memory.sight.direction ^ 2]) == (7, 5)
    assert (np.asarray(replay.picture()) == canvas.GREEN).any()


def test_the_plan_shown_is_the_way_that_she_then_goes():
    replay = open_replay(*seated("champion-builtin", start_level=21), 1, start=25)
    ends, her, places = replay._overlay.path(0)[:4], replay._machine.state.game.player, set()
    assert (np.asarray(replay.picture()) == canvas.GREEN).any()
    for _ in range(60):
        places.add((her.x, her.y))
        replay.advance(1)
    assert set(ends[:2]) <= places


def test_the_path_shown_leads_from_her_to_the_target():
    replay, paths = open_replay(*seated(SAMPLE, language="astar"), 1, start=3), []
    memory = replay._machine.memory
    while replay.advance(40):
        paths.append(path := replay._overlay.path())
        assert (path[0], path[-1]) == (memory.sight.here, memory.target)
        assert all(after in replay._machine.state.game.maze.neighbour[node] for node, after in pairwise(path))
    assert max(map(len, paths)) > 5


def test_a_person_steers_her():
    problem, places = gp.load("mspacman"), []
    for key in ("left", "right"):
        replay = open_replay(problem, [None], 1)
        replay.advance(1, [key])
        replay.advance(150)
        places.append(replay._machine.state.game.player.x)
        assert replay.score() > 0
    assert places[0] < 100 < 124 < places[1]


def test_a_person_can_beat_a_bot_that_does_nothing():
    problem = gp.load("arena", map="small")
    replay = open_replay(problem, [None, sexp.read("(wait 0)", problem.language)], 1)
    assert replay.advance(10**6, ["e", "space"]) == 300
    assert replay.score() > 0


def test_a_users_random_primitive_plays_the_same_game(tmp_path):
    source = "import random, gp\ndef luck() -> int:\n    return random.randrange(256)\n"
    (tmp_path / "lucky.py").write_text(source + "problem = gp.extend('arena', [luck])")
    problem = gp.load(tmp_path / "lucky.py", map="small")
    text = "(if-less-than luck 128 (prog-2 face-enemy shoot) (prog-2 turn-left move-forward))"
    programs = sexp.read(text, problem.language), problem.opponents[0]
    scores = [result[0].score for result in in_process(problem)([Trial(programs, n) for n in range(6)])]
    assert [open_replay(problem, programs, n, start=30).score() for n in range(6)] == scores
    assert len(set(scores)) > 1


@pytest.mark.parametrize("program", [(SAMPLE, "--language", "astar"), ("bot-stock", "--map", "small")])
def test_the_window_shows_the_games_of_score(program, tmp_path, monkeypatch, capsys):
    from farm.viewing.window import Window

    def to_the_end(window):
        while not window.is_over:
            window.refresh(10)

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(Window, "run", to_the_end)
    scored = coordinator(tmp_path, "score", *program, "--seed", 5, "--games", 4, "--json", "--workers", 1)
    for game, score in enumerate(json.loads(scored.stdout)["scores"], 1):
        watch([*program, "--seed", 5, *(["--game", game] if game > 1 else [])])
        assert float(capsys.readouterr().out.split()[-1].replace(",", "")) == score


def watch(arguments):
    flags = vars(build_parser().parse_args(["watch", *map(str, arguments)]))
    watch_command.main(flags)


def test_the_windows_keys(monkeypatch):
    from farm.viewing.window import Window, pygame, require_display

    def frames_after(key):
        before = window.replay.frame
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.event.Event(kind, key=key))
        window.refresh(0.1)
        return window.replay.frame - before

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    require_display()
    problem, programs = seated(SAMPLE, language="astar")
    window = Window(open_replay(problem, programs, 1), "", has_person=False, speed=1, overlay=True)
    keys = pygame.K_x, pygame.K_SPACE, pygame.K_n, pygame.K_p, pygame.K_f, pygame.K_o, pygame.K_ESCAPE
    assert list(map(frames_after, keys)) == [6, 0, 1, 6, 24, 24, 24]
    assert not window.overlay and not window.is_open

    problem, (bot, _) = seated("bot-stock")
    window = Window(open_replay(problem, [None, bot], 1), "", has_person=True, speed=1, overlay=True)
    assert list(map(frames_after, (pygame.K_o, pygame.K_SPACE))) == [0, 1]
    assert window.replay._match.bots[0].orders.fire  # though the key was let go before the tick


WITHOUT_PYGAME = (
    "import sys; sys.modules['pygame'] = None; from farm.commands.coordinator import main; sys.exit(main())"
)


def test_only_the_window_needs_pygame(tmp_path):
    def run(*arguments):
        line = [sys.executable, "-c", WITHOUT_PYGAME, "watch", "bot-stock", *arguments]
        return subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, timeout=120)

    assert run("--save", "a match.gif", "--seconds", "2", "--speed", "2").returncode == 0
    assert Image.open(tmp_path / "a match.gif").n_frames == 12
    assert "pip install pygame-ce" in run().stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_message_points_to_save(tmp_path):
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "SDL" not in name}
    bare["XDG_RUNTIME_DIR"] = str(tmp_path)
    done = subprocess.run(
        command_line("watch", "bot-stock"), env=bare, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 2
    assert "--save" in done.stderr and len(done.stderr.splitlines()) == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("bot-stock", "--save", "best.sexp"), "ends in .gif"),
        (("bot-stock", "--save", "nowhere/a.gif"), "no folder nowhere"),
        (("bot-stock", "--save", "a.gif", "--start", 31), "over after 30.0 seconds"),
        (("bot-stock", "--game", 0), "game must be from 1"),
        (("bot-stock", "--seconds", "nan"), "seconds must be a number"),
        (("bot-stock", "--seconds", 5), "add --save"),
        (("human", "--save", "a.gif"), "leave out --save"),
        (("human", "--problem", TOY), "has no replay"),
    ],
)
def test_mistakes_are_named_and_write_nothing(arguments, message, tmp_path):
    assert message in refusal(tmp_path, "watch", *arguments)
    assert not list(tmp_path.iterdir())

import random
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from emulator.mspacman.builtin import GAME, new_game, step
from emulator.mspacman.maze import DOWN, LEFT, NO_DIRECTION, RIGHT, UP
from emulator.records import blank
from tests.arcade.building import needs_assembler, write_folder
from tests.arcade.maze_game import maze_game

BUILTIN, ARCADE = (f"emulator.gym:GPFarm/MsPacman{machine}-v0" for machine in ("Builtin", "Arcade"))


@pytest.fixture(
    scope="module", params=["builtin", pytest.param("arcade", marks=[pytest.mark.slow, needs_assembler])]
)
def make(request, tmp_path_factory):
    if request.param == "builtin":
        return lambda **settings: gymnasium.make(BUILTIN, **settings)
    rom = write_folder(tmp_path_factory.mktemp("rom") / "game", maze_game().files)
    return lambda **settings: gymnasium.make(ARCADE, rom=str(rom), **settings)


def episode(env, **reset):
    """Yield each action, and what `step` gave for it."""
    chance, is_over = random.Random(0), False
    env.reset(**reset)
    while not is_over:
        action = chance.randrange(5)
        result = env.step(action)
        is_over = result[2] or result[3]
        yield action, *result


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("obs_type", ["objects", "rgb"])
def test_gymnasiums_own_checker_passes(make, obs_type):
    check_env(make(obs_type=obs_type, render_mode="rgb_array").unwrapped)


def test_an_episode_stays_in_its_space_and_its_rewards_add_up_to_the_score(make):
    env = make()
    _, observations, rewards, ends, _, infos = zip(*episode(env, seed=1), strict=True)
    assert all(map(env.observation_space.contains, observations))
    assert sum(rewards) == infos[-1]["score"] > 0
    assert ends[-1]
    assert env.step(1)[1:3] == (0, True)
    pills = [(each["tiles"] > 1).sum() for each in observations]
    assert pills[0] > 200 and min(pills) < pills[0]


def test_objects_lie_where_the_picture_shows_them(make):
    env = make(render_mode="rgb_array")
    env.reset(seed=2)
    for _ in range(45):
        observation, *_ = env.step(3)
    (x, y, heading, _), picture = observation["actors"][0], env.render()
    assert heading == LEFT
    assert observation["tiles"][y // 8, x // 8] == 1
    assert (picture[y + 20 : y + 29, x - 4 : x + 5] == (255, 255, 0)).all(
        2
    ).mean() > 1 / 3  # less her mouth and bow


def test_it_is_the_builtin_machines_game():
    game = blank(GAME)
    new_game(game, 7)
    env = gymnasium.make(BUILTIN, frameskip=3)
    for action, _, _, is_over, _, info in episode(env, options={"game_seed": 7}):
        for _ in range(3):
            step(game, (NO_DIRECTION, RIGHT, DOWN, LEFT, UP)[action])
        assert (info["score"], is_over) == (game.score, game.over)


def test_seeds_vary_the_game_and_repeat_it():
    env = gymnasium.make(BUILTIN)
    lengths = [len(list(episode(env, seed=seed))) for seed in (1, 2, 3, 4, 1)]
    assert lengths[0] == lengths[-1] and len(set(lengths)) > 1


def test_it_works_in_a_vector():
    envs = gymnasium.make_vec(BUILTIN, 2)
    envs.reset(seed=0)
    assert envs.step(np.array([1, 3]))[0]["actors"].shape == (2, 6, 4)


@pytest.mark.parametrize("settings", [{"obs_type": "ram"}, {"frameskip": 0}, {"frameskip": (2, 5)}])
def test_bad_settings_are_named(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        gymnasium.make(BUILTIN, **settings)


def test_bad_actions_and_a_missing_rom_are_refused():
    env = gymnasium.make(BUILTIN)
    env.reset()
    for action in (-1, 5, 1.5):
        with pytest.raises(ValueError, match="from 0 to 4"):
            env.unwrapped.step(action)
    with pytest.raises(ValueError, match="your own ROM set"):
        gymnasium.make(ARCADE)


def test_make_finds_it_with_no_import():
    subprocess.run([sys.executable, "-c", f"import gymnasium; gymnasium.make({BUILTIN!r})"], check=True)


def test_reset_changes_the_game_for_one_episode_and_make_for_all():
    env = gymnasium.make(BUILTIN, lives=1, fitness="pills")
    assert env.reset(options={"start-level": 21})[1]["level"] == 21
    assert env.reset()[1]["level"] == 1
    _, observations, rewards, *_ = zip(*episode(env, seed=1), strict=True)
    assert sum(rewards) == 224 - (observations[-1]["tiles"] > 1).sum() > 0
    assert len(rewards) < len(list(episode(env, seed=1, options={"lives": 3}))) / 2


def test_it_has_no_lag_unless_asked(make):
    def first_step_right(**options):
        env = make(frameskip=1)
        env.reset(seed=0, options=options)
        for _ in range(130):
            env.step(3)
        return next((step for step in range(40) if env.step(1)[0]["actors"][0, 2] == RIGHT), None)

    assert first_step_right(lag=8) - first_step_right() in (7, 8, 9)
    assert first_step_right(sticky=1) is None


@pytest.mark.slow
def test_objects_can_be_read_from_the_screen():
    env = gymnasium.make(BUILTIN)
    true, read = (
        [each[1]["actors"] for each in episode(env, seed=1, options={"view": view})]
        for view in ("state", "screen")
    )
    gaps = np.abs(np.array(true[40:70]) - read[40:70])
    assert gaps[:, :5, :2].max() <= 2 and not np.array_equal(true, read)


@pytest.mark.parametrize(
    "options", [{"lag": -1}, {"sticky": "much"}, {"lives": 1.5}, {"view": "ram"}, {"level": 2}]
)
def test_bad_options_are_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        gymnasium.make(BUILTIN).reset(options=options)

"""Each rule of the arena, with the numbers of docs/arena.md."""

import math
from itertools import combinations, product
from statistics import fmean, stdev

import pytest

from emulator.arena import MATCH, Move, Turn, new_match, step
from emulator.arena.combat import hurt
from emulator.arena.equipment import ITEMS, Ammo, Category, Item, Weapon
from emulator.arena.maps import LARGE, MAPS, SMALL
from emulator.arena.pickups import give
from emulator.arena.senses import look
from emulator.arena.state import NO_ITEM, Motion
from emulator.records import blank

NEVER = 10**9
GUNS = {
    Weapon.SHOCK: Item.SHOCK,
    Weapon.MINIGUN: Item.MINIGUN,
    Weapon.FLAK: Item.FLAK,
    Weapon.ROCKET: Item.ROCKET_LAUNCHER,
}


def started(seed=1, map_number=LARGE, ticks=NEVER, frags=0):
    match = blank(MATCH)
    new_match(match, seed, map_number, ticks, frags)
    return match


def place(bot, x, y, degrees=0):
    bot.x, bot.y = x, y
    bot.facing_x, bot.facing_y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))


def scene(enemy_at=(500, 0), weapon=Weapon.ENFORCER, **rules):
    """The large map without items. The bot is at the centre, facing east, and its enemy cannot die."""
    match = started(**rules)
    match.items["back_at"] = NEVER
    bot, enemy = match.bots
    place(bot, 0, 0)
    place(enemy, *enemy_at, 180)
    enemy.health = NEVER
    if weapon in GUNS:
        give(bot, GUNS[weapon].value)
    bot.weapon = weapon
    look(match)
    return match, bot, enemy


def put(match, number, kind, x, y):
    match.items[number] = (x, y, kind, 0)
    look(match)


def run(match, ticks):
    for _ in range(ticks):
        step(match)


def one_shot(match, ticks=20):
    match.bots[0].orders.fire = True
    step(match)
    match.bots[0].orders.fire = False
    run(match, ticks - 1)
    return match.bots[0].tally.damage


def heading(bot):
    return math.degrees(math.atan2(bot.facing_y, bot.facing_x))


def points(records):
    return [(each["x"], each["y"]) for each in records]


def test_a_bot_spawns_with_100_health_and_an_enforcer_with_50_bullets():
    for bot in started().bots:
        assert (bot.health, bot.armor.sum(), bot.weapon) == (100, 0, Weapon.ENFORCER)
        assert bot.ammo.tolist() == [0, 50, 0, 0, 0]


def test_on_the_small_map_bots_start_opposite_and_in_view():
    starts = set()
    for seed in range(100):
        one, two = started(seed, SMALL).bots
        assert (one.x, one.y, one.senses.sees_enemy, two.senses.sees_enemy) == (-two.x, -two.y, 1, 1)
        assert math.hypot(one.x, one.y) == pytest.approx(500, abs=1)
        starts.add((one.x, one.y))
    assert len(starts) == 8
    assert [round(math.hypot(*point), -1) for point in points(MAPS[SMALL].items)] == [300, 650] * 8


def test_the_large_map_is_dispersed():
    spawns, items = points(MAPS[LARGE].spawns), points(MAPS[LARGE].items)
    assert MAPS["radius"].tolist() == [800, 1400]
    assert min(math.dist(*pair) for pair in combinations(spawns, 2)) >= 500
    assert min(math.dist(*pair) for pair in combinations(items, 2)) >= 400
    assert min(math.dist(*pair) for pair in product(spawns, items)) >= 200
    assert len({tuple(points(started(seed).bots)) for seed in range(600)}) == 8 * 7


@pytest.mark.parametrize("plan", MAPS)
def test_a_map_has_6_health_packs_2_armours_4_packs_of_ammunition_and_4_weapons(plan):
    categories = ITEMS["category"][plan.items["kind"]].tolist()
    assert [categories.count(each) for each in Category] == [6, 2, 4, 4]


@pytest.mark.parametrize(
    ("move", "end"),
    [(Move.FORWARD, (400, 0)), (Move.BACKWARD, (-400, 0)), (Move.LEFT, (0, 400)), (Move.RIGHT, (0, -400))],
)
def test_a_bot_runs_400_units_a_second_without_turning(move, end):
    match, bot, _ = scene()
    bot.orders.move = move
    run(match, 10)
    assert (bot.x, bot.y, heading(bot)) == pytest.approx((*end, 0))


def test_a_bot_stops_at_its_goal():
    match, bot, _ = scene()
    bot.orders.move, bot.orders.goal_x, bot.orders.goal_y = Move.TO_GOAL, 30, 40
    step(match)
    assert (bot.x, bot.y) == pytest.approx((24, 32))
    run(match, 4)
    assert (bot.x, bot.y, bot.tally.longest_standstill) == pytest.approx((30, 40, 3))


@pytest.mark.parametrize(
    ("turn", "enemy_degrees", "degrees"),
    [
        (Turn.LEFT, 0, 30),
        (Turn.RIGHT, 0, -30),
        *((Turn.TO_ENEMY, *each) for each in [(20, 20), (44, 36), (-44, -36), (50, 0)]),
    ],
)
def test_turns_are_30_degrees_or_up_to_36_toward_a_seen_enemy(turn, enemy_degrees, degrees):
    angle = math.radians(enemy_degrees)
    match, bot, _ = scene((500 * math.cos(angle), 500 * math.sin(angle)))
    bot.orders.turn = turn
    step(match)
    assert heading(bot) == pytest.approx(degrees)


def test_a_body_slides_along_the_wall():
    match, bot, _ = scene()
    place(bot, 1380, 0, 45)
    bot.orders.move = Move.FORWARD
    step(match)
    assert (math.hypot(bot.x, bot.y), bot.senses.hit_wall) == pytest.approx((1400 - 17, 1))
    assert bot.y > 25
    bot.orders.move = Move.NONE
    step(match)
    assert not bot.senses.hit_wall


def test_bodies_push_each_other_apart():
    match, bot, enemy = scene((60, 0))
    bot.orders.move = Move.FORWARD
    step(match)
    assert (bot.x, enemy.x) == pytest.approx((33, 67))


@pytest.mark.parametrize(("cosine", "seen"), [(1, 1), (0.701, 1), (0.699, 0), (-1, 0)])
def test_sight_takes_a_cosine_of_seven_tenths(cosine, seen):
    _, bot, _ = scene((1300 * cosine, 1300 * math.sqrt(1 - cosine**2)))
    assert (bot.senses.sees_enemy, bot.senses.enemy_distance) == pytest.approx((seen, 1300 * seen))
    assert bot.senses.enemy_rank == 40 * seen


@pytest.mark.parametrize(
    ("stride", "motion"),
    [
        ((4.9, 0), Motion.STATIC),
        ((5, 0), Motion.AWAY),
        ((-30, 20), Motion.TOWARD),
        ((20, 30), Motion.LEFT),
        ((0, -40), Motion.RIGHT),
    ],
)
def test_the_enemys_motion_is_told_by_sector(stride, motion):
    match, bot, enemy = scene()
    enemy.moved_x, enemy.moved_y = stride
    look(match)
    assert bot.senses.enemy_motion == motion


@pytest.mark.parametrize(
    ("weapon", "least", "most", "interval"),
    [
        (Weapon.HAMMER, 90, 135, 0.8),
        (Weapon.ENFORCER, 25, 25, 0.39),
        (Weapon.SHOCK, 60, 60, 0.79),
        (Weapon.MINIGUN, 13, 21, 0.13),
        (Weapon.FLAK, 8 * 24, 8 * 24, 0.77),
        (Weapon.ROCKET, 112, 112, 0.9),
    ],
)
def test_a_weapons_damage_and_rate(weapon, least, most, interval):
    damages = {one_shot(scene((50, 0), weapon, seed=seed)[0], ticks=2) for seed in range(200)}
    assert (min(damages), max(damages)) == (least, most)
    match, bot, _ = scene((-1000, 0), weapon)
    bot.ammo[1:], bot.orders.fire = 1000, True
    run(match, 600)
    assert bot.tally.shots == math.ceil(60 / interval)
    assert 4000 - bot.ammo.sum() == bot.tally.shots * (weapon != Weapon.HAMMER)


@pytest.mark.parametrize(
    ("weapon", "speed", "pieces", "spread"), [(Weapon.FLAK, 2500, 8, 5.5), (Weapon.ROCKET, 900, 1, 0)]
)
def test_missiles_have_their_speed_and_spread_and_an_aim_error_of_2_degrees(weapon, speed, pieces, spread):
    angles = []
    for seed in range(1000):
        match, _, _ = scene((-500, 0), weapon, seed=seed)
        one_shot(match, ticks=1)
        missile = match.missiles[0]
        assert (match.missile_count, math.hypot(missile.x, missile.y)) == pytest.approx((pieces, speed / 10))
        angles.append(math.degrees(math.atan2(missile.y, missile.x)))
    assert fmean(angles) == pytest.approx(0, abs=0.4)
    assert stdev(angles) == pytest.approx(math.sqrt(2**2 + spread**2 / 3), rel=0.07)


def test_a_shot_is_aimed_at_a_seen_enemy_and_hits_a_body_of_radius_17():
    hits = [one_shot(scene((400, 300), Weapon.SHOCK, seed=seed)[0], ticks=1) > 0 for seed in range(1000)]
    assert fmean(hits) == pytest.approx(math.erf(17 / 500 / math.radians(2) / math.sqrt(2)), abs=0.05)
    assert one_shot(scene((30, 40), Weapon.SHOCK)[0]) == 0


def test_a_rocket_can_be_dodged():
    match, _, enemy = scene((600, 0), Weapon.ROCKET)
    enemy.orders.move = Move.LEFT
    assert (one_shot(match), match.missile_count) == (0, 0)


def test_splash_fades_over_220_units_and_hurts_the_shooter():
    match, bot, _ = scene((17 + 17 + 110, 0), Weapon.ROCKET)
    assert one_shot(match) == 112
    assert 100 - bot.health == pytest.approx(112.5 / 2, abs=3)


def test_the_hammer_reaches_120_units_and_rebounds_from_the_wall():
    assert one_shot(scene((130, 0), Weapon.HAMMER)[0]) > 0
    assert one_shot(scene((140, 0), Weapon.HAMMER)[0]) == 0
    match, bot, _ = scene(weapon=Weapon.HAMMER)
    place(bot, 1300, 0)
    look(match)
    one_shot(match)
    assert bot.health == 100 - 54


def test_a_bot_holds_its_best_weapon_that_has_ammunition():
    match, bot, _ = scene((-1000, 0), Weapon.SHOCK)
    give(bot, Item.MINIGUN.value)
    give(bot, Item.ROCKETS.value)
    bot.ammo[Ammo.BULLETS], bot.ammo[Ammo.CORES], bot.orders.fire = 1, 1, True
    held = [bot.weapon]
    for _ in range(2):
        step(match)
        held.append(bot.weapon)
    assert held == [Weapon.MINIGUN, Weapon.SHOCK, Weapon.HAMMER]


@pytest.mark.parametrize(
    ("item", "before", "after"),
    [
        (Item.VIAL, 100, 105),
        (Item.VIAL, 197, 199),
        (Item.HEALTH_PACK, 50, 70),
        (Item.HEALTH_PACK, 90, 100),
        (Item.HEALTH_PACK, 150, 150),
        (Item.KEG, 50, 150),
        (Item.KEG, 100, 199),
    ],
)
def test_health_items(item, before, after):
    _, bot, _ = scene()
    bot.health = before
    give(bot, item.value)
    assert bot.health == after


@pytest.mark.parametrize(
    ("gun", "pack", "ammo", "amounts"),
    [
        (Item.SHOCK, Item.CORES, Ammo.CORES, (20, 10, 50)),
        (Item.MINIGUN, Item.BULLETS, Ammo.BULLETS, (50, 50, 199)),
        (Item.FLAK, Item.SHELLS, Ammo.SHELLS, (10, 10, 50)),
        (Item.ROCKET_LAUNCHER, Item.ROCKETS, Ammo.ROCKETS, (6, 12, 48)),
    ],
)
def test_ammunition_with_the_gun_in_a_pack_and_at_most(gun, pack, ammo, amounts):
    _, bot, _ = scene()
    bot.ammo[:], held = 0, []
    for item in [gun, *[pack] * 6]:
        give(bot, item.value)
        held.append(bot.ammo[ammo])
    assert (held[0], held[1] - held[0], held[-1]) == amounts


@pytest.mark.parametrize(
    ("items", "armor", "health"),
    [
        ([Item.THIGH_PADS], 20, 70),
        ([Item.BODY_ARMOR], 55, 85),
        ([Item.BODY_ARMOR, Item.THIGH_PADS], 98, 92),
        ([Item.BODY_ARMOR, Item.SHIELD_BELT], 90, 100),
        ([Item.SHIELD_BELT, Item.BODY_ARMOR], 93, 97),
    ],
)
def test_armour_absorbs_its_share_of_60_damage(items, armor, health):
    match, bot, _ = scene()
    for item in items:
        give(bot, item.value)
    assert bot.armor.sum() <= 150
    hurt(match, 1, 0, 40.0)
    assert (bot.armor.sum(), bot.health) == (armor, health)


@pytest.mark.parametrize(
    ("item", "seconds"),
    [
        (Item.VIAL, 30),
        (Item.HEALTH_PACK, 20),
        (Item.KEG, 100),
        (Item.BODY_ARMOR, 30),
        (Item.SHIELD_BELT, 60),
        (Item.FLAK, 30),
        (Item.CORES, 30),
    ],
)
def test_an_item_is_taken_within_45_units_and_comes_back(item, seconds):
    match, _, _ = scene()
    put(match, 0, item, 0, 45)
    put(match, 1, item, 0, 46)
    run(match, seconds * 10)
    assert match.items["back_at"][:2].tolist() == [seconds * 10, 0]
    step(match)
    assert match.items[0].back_at == seconds * 20


def test_a_coin_decides_between_two_who_touch_an_item():
    takers = []
    for seed in range(400):
        match, bot, enemy = scene((60, 0), seed=seed)
        put(match, 0, Item.FLAK, 20, 0)
        step(match)
        assert bot.weapon != enemy.weapon
        takers.append(bot.weapon == Weapon.FLAK)
    assert fmean(takers) == pytest.approx(0.5, abs=0.08)


def test_in_reach_is_the_nearest_useful_item_in_view_within_300_units():
    match, bot, _ = scene(weapon=Weapon.MINIGUN)
    items = [(Item.VIAL, 300), (Item.KEG, 200), (Item.VIAL, -100), (Item.THIGH_PADS, 301)]
    items += [
        (Item.CORES, 100),
        (Item.BULLETS, 300),
        (Item.SHOCK, 100),
        (Item.MINIGUN, 100),
        (Item.FLAK, 250),
    ]
    for number, (kind, x) in enumerate(items):
        put(match, number, kind, x, 0)
    assert bot.senses.in_reach.tolist() == [1, NO_ITEM, 5, 8]


def test_the_estimate_of_damage_fades_faster_each_second():
    match, bot, _ = scene((50, 0), Weapon.SHOCK)
    estimates = [one_shot(match, ticks=1)]
    for _ in range(4):
        run(match, 10)
        estimates.append(bot.senses.enemy_damage)
    assert estimates == [60, 57, 50, 30, 0]


def test_a_kill_is_a_frag_and_the_dead_spawn_afresh():
    match, bot, enemy = scene((50, 0), frags=1)
    give(enemy, Item.FLAK.value)
    enemy.health = 25
    one_shot(match, ticks=1)
    assert (bot.tally.frags, bot.senses.enemy_damage, enemy.tally.frags, match.over) == (1, 0, 0, True)
    assert (enemy.health, enemy.weapon) == (100, Weapon.ENFORCER)
    assert (enemy.x, enemy.y) in points(MAPS[LARGE].spawns)


def test_two_can_kill_each_other_in_one_tick():
    match, bot, enemy = scene((50, 0))
    bot.health = enemy.health = enemy.orders.fire = 1
    one_shot(match, ticks=1)
    assert (bot.tally.frags, enemy.tally.frags) == (1, 1)


def test_a_suicide_costs_a_frag():
    match, bot, enemy = scene((50, 0), Weapon.ROCKET)
    one_shot(match, ticks=1)
    assert (bot.tally.frags, bot.tally.suicides, enemy.tally.frags) == (-1, 1, 0)


def test_a_match_ends_at_its_time_limit():
    match = started(ticks=300)
    run(match, 299)
    assert not match.over
    step(match)
    assert match.over

"""The island study's quick check of a random tree. Its criteria are lost, so these are ours."""

from emulator.arena import BOT, Move
from emulator.arena.equipment import Ammo, Weapon
from emulator.arena.state import NO_ITEM, Motion
from emulator.records import Record, blank
from gp.interpreters.plain import as_callable
from gp.trees.language import Language
from gp.trees.tree import Tree


def _scene(motion: Motion) -> Record:
    """Return a fresh bot with no item near, and an enemy that moves so."""
    bot = blank(BOT)
    bot.health, bot.weapon, bot.ammo[Ammo.BULLETS] = 100, Weapon.ENFORCER, 50
    bot.senses.map_diameter, bot.senses.enemy_motion, bot.senses.in_reach[:] = 1600, motion, NO_ITEM
    if motion != Motion.UNSEEN:
        bot.senses.sees_enemy, bot.senses.enemy_distance, bot.senses.enemy_rank = True, 500, 40
    return bot


SCENES = list(map(_scene, Motion))


def assess(tree: Tree, language: Language) -> float:
    """Give a point if the tree moves in some scene, and a point if it shoots in some scene."""
    run, bots = as_callable(tree, language), [scene.copy() for scene in SCENES]
    for bot in bots:
        run(bot)
    return any(bot.orders.move != Move.NONE for bot in bots) + any(bot.orders.fire for bot in bots)

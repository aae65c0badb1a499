"""The bots' primitives. Each is given its own bot's record, and every value is a whole number from 0 to 200."""

from numba.extending import register_jitable

from emulator.arena.equipment import MOST_AMMO, WEAPONS, Category
from emulator.arena.state import NO_ITEM, Motion, Move, Turn
from emulator.records import Record
from gp.trees.primitives import World

MOST = 200
FRAME_CENTRE, FRAME_SCALE = 100, 4  # of strafe-relative's arguments


@register_jitable
def _move(bot: Record, move: Move) -> int:
    """The last order holds, except that fetching an item outranks any other move."""
    if bot.orders.move != Move.TO_ITEM:
        bot.orders.move = move.value
    return 0


@register_jitable
def _move_facing_enemy(bot: Record, move: Move) -> int:
    if bot.senses.sees_enemy:
        bot.orders.turn = Turn.TO_ENEMY.value
        _move(bot, move)
    return 0


@register_jitable
def _fetch(bot: Record, category: Category) -> bool:
    item = bot.senses.in_reach[category.value]
    if item != NO_ITEM:
        bot.orders.move, bot.orders.target = Move.TO_ITEM.value, item
    return item != NO_ITEM


def if_less_than(left: int, right: int) -> bool:
    """The third argument if the first is less than the second, else the fourth."""
    return left < right


def wait(bot: World, value: int) -> int:
    """Run the argument; the bot then keeps its orders and skips the next decision."""
    bot.orders.standing = True
    return value


def if_health_in_reach(bot: World) -> bool:
    """If health is in view and near, go for it."""
    return _fetch(bot, Category.HEALTH)


def if_armor_in_reach(bot: World) -> bool:
    """If armour is in view and near, go for it."""
    return _fetch(bot, Category.ARMOR)


def if_ammo_in_reach(bot: World) -> bool:
    """If ammunition for the weapon held is in view and near, go for it."""
    return _fetch(bot, Category.AMMO)


def if_weapon_in_reach(bot: World) -> bool:
    """If a weapon better than the one held is in view and near, go for it."""
    return _fetch(bot, Category.WEAPON)


def if_enemy_in_sight(bot: World) -> bool:
    """If the enemy is within about 45 degrees of straight ahead."""
    return bot.senses.sees_enemy != 0


def if_enemy_move_left(bot: World) -> bool:
    """If the enemy is seen to move to the bot's left."""
    return bot.senses.enemy_motion == Motion.LEFT


def if_enemy_move_right(bot: World) -> bool:
    """If the enemy is seen to move to the bot's right."""
    return bot.senses.enemy_motion == Motion.RIGHT


def if_enemy_move_away(bot: World) -> bool:
    """If the enemy is seen to move away."""
    return bot.senses.enemy_motion == Motion.AWAY


def if_enemy_move_toward(bot: World) -> bool:
    """If the enemy is seen to come nearer."""
    return bot.senses.enemy_motion == Motion.TOWARD


def if_enemy_is_static(bot: World) -> bool:
    """If the enemy is seen to stand still."""
    return bot.senses.enemy_motion == Motion.STATIC


def if_hit_wall(bot: World) -> bool:
    """If the bot ran into the wall in the last tick."""
    return bot.senses.hit_wall != 0


def health(bot: World) -> int:
    """The bot's health."""
    return bot.health


def armor(bot: World) -> int:
    """The bot's armour."""
    total = 0
    for piece in range(len(bot.armor)):
        total += bot.armor[piece]
    return total


def ammo(bot: World) -> int:
    """Ammunition for the weapon held, where 200 is full."""
    kind = WEAPONS[bot.weapon]["ammo"]
    return MOST * bot.ammo[kind] // max(1, MOST_AMMO[kind])


def my_weapon(bot: World) -> int:
    """The rank of the weapon held."""
    return WEAPONS[bot.weapon]["rank"]


def enemy_weapon(bot: World) -> int:
    """The rank of the enemy's weapon, or 0 if it is unseen."""
    return bot.senses.enemy_rank


def enemy_distance(bot: World) -> int:
    """How far the enemy is, where 200 is across the map, or 0 if it is unseen."""
    return int(MOST * bot.senses.enemy_distance / bot.senses.map_diameter)


def enemy_damage(bot: World) -> int:
    """An estimate of the enemy's wounds, which rises with each hit and then fades."""
    return bot.senses.enemy_damage


def face_enemy(bot: World) -> int:
    """Turn to the enemy if it is in sight. Gives 200."""
    if bot.senses.sees_enemy:
        bot.orders.turn = Turn.TO_ENEMY.value
    return MOST


def face_enemy_and_tell(bot: World) -> int:
    """Turn to the enemy and give 200 if it is in sight, else give 0."""
    return _face_enemy(bot) if bot.senses.sees_enemy else 0


_face_enemy = register_jitable(face_enemy)


def shoot(bot: World) -> int:
    """Fire at the enemy if it is in sight, else straight ahead."""
    bot.orders.fire = True
    return 0


def move_forward(bot: World) -> int:
    """Run forward."""
    return _move(bot, Move.FORWARD)


def move_backward(bot: World) -> int:
    """Run backward."""
    return _move(bot, Move.BACKWARD)


def strafe_left(bot: World) -> int:
    """Run to the left without turning."""
    return _move(bot, Move.LEFT)


def strafe_right(bot: World) -> int:
    """Run to the right without turning."""
    return _move(bot, Move.RIGHT)


def turn_left(bot: World) -> int:
    """Turn 30 degrees to the left."""
    bot.orders.turn = Turn.LEFT.value
    return 0


def turn_right(bot: World) -> int:
    """Turn 30 degrees to the right."""
    bot.orders.turn = Turn.RIGHT.value
    return 0


def circle_strafe_left(bot: World) -> int:
    """If the enemy is in sight, run to the left while facing it."""
    return _move_facing_enemy(bot, Move.LEFT)


def circle_strafe_right(bot: World) -> int:
    """If the enemy is in sight, run to the right while facing it."""
    return _move_facing_enemy(bot, Move.RIGHT)


def strafe_relative(bot: World, ahead: int, aside: int) -> int:
    """If the enemy is in sight, face it and run to a point in its own frame, where it is at (100, 100)."""
    senses = bot.senses
    if senses.sees_enemy:
        u, v = FRAME_SCALE * (ahead - FRAME_CENTRE), FRAME_SCALE * (aside - FRAME_CENTRE)
        bot.orders.goal_x = senses.enemy_x + u * senses.enemy_facing_x + v * senses.enemy_facing_y
        bot.orders.goal_y = senses.enemy_y + u * senses.enemy_facing_y - v * senses.enemy_facing_x
        _move_facing_enemy(bot, Move.TO_GOAL)
    return aside


CONDITIONALS = [
    if_health_in_reach,
    if_armor_in_reach,
    if_ammo_in_reach,
    if_weapon_in_reach,
    if_enemy_in_sight,
    if_enemy_move_left,
    if_enemy_move_right,
    if_enemy_move_away,
    if_enemy_move_toward,
    if_enemy_is_static,
    if_hit_wall,
]
SENSORS = [health, armor, ammo, my_weapon, enemy_weapon, enemy_distance, enemy_damage]
ACTIONS = [shoot, move_forward, move_backward, strafe_left, strafe_right, turn_left, turn_right]

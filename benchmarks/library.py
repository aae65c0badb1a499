"""The GP library beside DEAP, on one core: breeding, whole runs, scaling, and diversity ranking."""

import math
import operator
import random
import runpy
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial
from statistics import fmean

import numpy as np
from deap import algorithms, base, creator, tools
from deap import gp as deap_gp

import gp
from benchmarks.harness import pin_to_one_core, rate_of, report, run_parts
from gp.evolution.breed import breed
from gp.evolution.contest import Entrant
from gp.evolution.generate import Grower
from gp.evolution.ranking import rank
from gp.evolution.settings import Settings
from gp.problem import Outcome

creator.create("Fitness", base.Fitness, weights=(-1.0,))
creator.create("Individual", deap_gp.PrimitiveTree, fitness=creator.Fitness)

POPULATION, GENERATIONS, SEEDS = 500, 20, (1, 2, 3)
EQUAL_SETTINGS = {
    "population": POPULATION,
    "generations": GENERATIONS,
    "min_start_depth": 2,
    "max_start_depth": 5,
    "max_start_width": 2,
    "tournament_size": 3,
    "crossover_rate": 0.82,  # each crossover gives two, so 90% of offspring
    "mutation_rate": 0.18,
    "constant_rate": 0,
    "elitism_rate": 0,
    "mutations": ["replace"],
    "ranking": "chance",
    "max_nodes": 10_000,
}


def toolbox_for(primitives, max_depth=17):
    """The same method in DEAP: every offspring comes of crossover or of subtree mutation."""
    box = base.Toolbox()
    limited = deap_gp.staticLimit(operator.attrgetter("height"), max_depth)
    box.register("mate", limited(deap_gp.cxOnePoint))
    box.register(
        "mutate",
        limited(partial(deap_gp.mutUniform, expr=partial(deap_gp.genGrow, min_=0, max_=2), pset=primitives)),
    )
    box.register("select", tools.selTournament, tournsize=3)
    return box


def deap_offspring(population, box):
    chosen = box.select(population, len(population))
    crossed = 2 * round(0.45 * len(chosen))
    return algorithms.varAnd(chosen[:crossed], box, 1, 0) + algorithms.varAnd(chosen[crossed:], box, 0, 1)


def both(functions, inputs, terminals=()):
    """Return one set of functions, as DEAP's primitive set and as our primitives."""
    theirs = deap_gp.PrimitiveSet("main", inputs)
    for function, arity in functions:
        theirs.addPrimitive(function, arity)
    for terminal in terminals:
        theirs.addTerminal(terminal)
    ours = [gp.typed(function, function.__name__, [float] * arity, float) for function, arity in functions]
    return theirs, ours


def trees_of_size(size, count):
    theirs, ours = both([(operator.add, 2), (operator.sub, 2), (operator.mul, 2), (operator.neg, 1)], 2)
    problem = gp.define(ours, lambda program: 0, inputs={"ARG0": float, "ARG1": float})
    grower, trees = Grower(problem.language, Settings(max_nodes=10_000), random.Random(1)), []
    while len(trees) < count:
        if (
            0.9 * size
            <= len(tree := grower.tree(grower.root, round(math.log(size, 1.75) - 1.5), full=True))
            <= 1.1 * size
        ):
            trees.append(tree)
    return problem, theirs, trees


def breeding(_):
    for size in (50, 500):
        problem, primitives, trees = trees_of_size(size, 500)
        settings, rng = Settings(**EQUAL_SETTINGS), random.Random(2)
        entrants = [Entrant(tree, merit=rng.random()) for tree in trees]
        population = [creator.Individual(primitives.mapping[node.name] for node in tree) for tree in trees]
        for individual in population:
            individual.fitness.values = (rng.random(),)
        ours = rate_of(partial(breed_once, entrants, problem, settings, rng))
        peer = rate_of(
            partial(lambda *given: len(deap_offspring(*given[:2])), population, toolbox_for(primitives))
        )
        report(
            f"Breeding trees of {size} nodes",
            f"{ours:,.0f}/s against DEAP's {peer:,.0f}/s, {ours / peer:.1f}x",
        )


def breed_once(entrants, problem, settings, rng, _):
    return len(breed(rank(entrants, settings, rng), Grower(problem.language, settings, rng)))


def deap_run(primitives, fitness, seed):
    """Return the mean size of the trees that were evaluated."""
    random.seed(seed)
    box, sizes = toolbox_for(primitives), []
    population = [creator.Individual(deap_gp.genHalfAndHalf(primitives, 2, 5)) for _ in range(POPULATION)]
    for generation in range(GENERATIONS):
        population = deap_offspring(population, box) if generation else population
        for individual in population:
            if not individual.fitness.valid:
                individual.fitness.values = (fitness(deap_gp.compile(individual, primitives)),)
        sizes.append(fmean(map(len, population)))
    return fmean(sizes)


def our_run(problem, seed):
    return fmean(each.mean_size for each in gp.evolve(problem, seed=seed, **EQUAL_SETTINGS).history)


def compare(name, problem, primitives, fitness):
    timed = []
    for run in (partial(our_run, problem), partial(deap_run, primitives, fitness)):
        started = time.perf_counter()
        size = fmean(map(run, SEEDS))
        timed.append(((time.perf_counter() - started) / len(SEEDS), size))
    (ours, our_size), (peer, peer_size) = timed
    sizes = f"(mean sizes {our_size:.0f} and {peer_size:.0f})"
    report(f"A run of {name}", f"{ours:.2f} s against DEAP's {peer:.2f} s, {peer / ours:.1f}x {sizes}")


def compare_functions(name, functions, inputs, fitness):
    theirs, ours = both(functions, inputs)
    problem = gp.define(
        ours, fitness, inputs={f"x{number}": float for number in range(inputs)}, minimise=True
    )
    compare(name, problem, theirs, fitness)


def regression(_):
    x = np.linspace(-1, 1, 20)
    y = x**4 + x**3 + x**2 + x
    points = list(zip(x.tolist(), y.tolist(), strict=True))
    columns = [(np.add, 2), (np.subtract, 2), (np.multiply, 2), (np.cos, 1), (np.sin, 1)]
    compare_functions(
        "regression, on columns", columns, 1, lambda program: float(((program(x) - y) ** 2).sum())
    )
    scalars = [(operator.add, 2), (operator.sub, 2), (operator.mul, 2), (math.cos, 1), (math.sin, 1)]
    compare_functions(
        "regression, scalar", scalars, 1, lambda program: sum((program(a) - b) ** 2 for a, b in points)
    )


def parity(_):
    example = runpy.run_path("examples/parity.py")
    functions = [(example[name], 2) for name in ("and_", "or_", "nand", "nor")]
    masks, even = example["MASKS"], example["EVEN"]
    compare_functions("parity, on masks", functions, 5, lambda program: (program(*masks) ^ even).bit_count())
    cases = [([mask >> case & 1 for mask in masks], even >> case & 1) for case in example["CASES"]]
    compare_functions(
        "parity, scalar",
        functions,
        5,
        lambda program: sum(program(*bits) & 1 != wanted for bits, wanted in cases),
    )


class QuickAnt:
    """The ant in the form that is fastest in plain Python: a set of cells, and a table of what lies ahead."""

    __slots__ = ("cell", "food", "heading", "moves")
    trail = frozenset(np.flatnonzero(runpy.run_path("examples/ant.py")["FOOD"]).tolist())

    def __init__(self):
        self.cell, self.heading, self.moves, self.food = 0, 0, 0, set(self.trail)


STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))
AHEAD = [
    (y + down) % 32 * 32 + (x + across) % 32 for y in range(32) for x in range(32) for across, down in STEPS
]


def food_ahead(ant: gp.World) -> bool:
    return AHEAD[4 * ant.cell + ant.heading] in ant.food


def move(ant: gp.World) -> None:
    ant.moves += 1
    if ant.moves <= 600:
        ant.cell = AHEAD[4 * ant.cell + ant.heading]
        ant.food.discard(ant.cell)


def left(ant: gp.World) -> None:
    ant.heading, ant.moves = (ant.heading - 1) % 4, ant.moves + 1


def right(ant: gp.World) -> None:
    ant.heading, ant.moves = (ant.heading + 1) % 4, ant.moves + 1


def uneaten(program):
    ant = QuickAnt()
    while ant.moves < 600:
        program(ant)
    return len(ant.food)


def ant(_):
    """DEAP's control forms are closures over their children. Our example is compiled, from a warm cache."""

    def if_food_ahead(then, otherwise):
        return lambda ant: then(ant) if food_ahead(ant) else otherwise(ant)

    def two(first, second):
        return lambda ant: (first(ant), second(ant))

    theirs, _ = both([(if_food_ahead, 2), (two, 2)], 0, [move, left, right])
    compare("the ant, compiled", replace(gp.load("examples/ant.py"), defaults={}), theirs, uneaten)
    words = [gp.branch(food_ahead), gp.do_form(), move, left, right]
    compare(
        "the ant, in plain Python", gp.define(words, uneaten, returns=None, minimise=True), theirs, uneaten
    )


SCALED_RUN = """
import re, sys, time, gp
peak = lambda: int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
problem = gp.load("examples/multiplexer.py")
gp.evolve(problem, population=10, generations=2)
memory, started = peak(), time.perf_counter()
gp.evolve(problem, population=int(sys.argv[1]), generations=4)
print(time.perf_counter() - started, peak() - memory)
"""


def scaling(_):
    small, large = (
        np.array(subprocess.check_output([sys.executable, "-c", SCALED_RUN, str(size)]).split(), float)
        for size in (10_000, 100_000)
    )
    seconds, memory = large / small
    report(
        "Population 100,000 against 10,000",
        f"{seconds:.1f}x the time, {memory:.1f}x the memory",
    )


def diversity(_):
    """Every node is marked as run, which is the worst case."""
    *_, trees = trees_of_size(50, 2560)
    entrants = [Entrant(tree, outcomes=[Outcome(0.0, marks=b"\1" * len(tree))], merit=0.0) for tree in trees]
    rate = rate_of(lambda _: bool(rank(entrants, Settings(ranking="diversity"), random.Random(1))))
    report("Diversity ranking of 2,560 trees of 50 nodes", f"{1 / rate:.2f} s")


if __name__ == "__main__":
    pin_to_one_core()
    run_parts(breeding, regression, parity, ant, scaling, diversity)

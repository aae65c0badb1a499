"""What a program thought at its last decision, read from the agent's memory and drawn over the screen."""

import heapq
from itertools import pairwise

import numpy as np

from emulator.mspacman.maze import DOWN, LEFT, NO_NODE, RIGHT, STEP_X, STEP_Y, TILE, UP
from emulator.records import Record
from gp.problems.canvas import DIM, GREEN, GREY, HEAT, WHITE, Canvas, Point
from gp.problems.mspacman.replay.screens import Screen

WAYS = tuple(zip(STEP_X, STEP_Y, strict=True))
ARROW_DISTANCE = 21  # from her middle, in pixels of the picture
LARGEST_ARROW, SMALLEST_ARROW = 7, 4
RATING_WIDTH, RATING_LETTERS = 94, 9


class Overlay:
    """Every language has a direction to show."""

    def __init__(self, memory: Record, screen: Screen) -> None:
        self.memory, self.sight, self.screen = memory, memory.sight, screen

    def tint(self, pixels: np.ndarray) -> None:
        """Change the screen's own pixels."""

    def draw(self, canvas: Canvas, panel: Point) -> None:
        self._arrow(canvas, self.sight["direction"], LARGEST_ARROW, GREEN)

    def _arrow(self, canvas: Canvas, direction: int, size: float, ink: int) -> None:
        her, (across, down) = self.screen.her(), WAYS[direction]
        base = her[0] + ARROW_DISTANCE * across, her[1] + ARROW_DISTANCE * down
        canvas.arrowhead(base, WAYS[direction], size, ink)

    @property
    def _tables(self) -> Record:
        return self.sight["maze_tables"][self.sight["tables_in_use"]]


def _figure(rating: float) -> str:
    """Ratings often differ in their last digits alone, so show as many as fit."""
    return next(text for digits in range(8, 0, -1) if len(text := f"{rating:.{digits}g}") <= RATING_LETTERS)


class Ratings(Overlay):
    """An arrow for each open direction, the larger the better it was rated, and the numbers below."""

    def draw(self, canvas: Canvas, panel: Point) -> None:
        exits = self._tables["maze"]["neighbour"][self.sight["here"]]
        ratings = {way: float(self.memory.ratings[way]) for way in range(4) if exits[way] != NO_NODE}
        for column, way in enumerate((LEFT, UP, DOWN, RIGHT)):
            ink = GREEN if way == self.sight["direction"] else WHITE if way in ratings else DIM
            left, top = panel[0] + column * RATING_WIDTH, panel[1]
            canvas.arrowhead((left + 8 - 4 * WAYS[way][0], top + 8 - 4 * WAYS[way][1]), WAYS[way], 6, ink)
            canvas.write((left + 20, top), _figure(ratings[way]) if way in ratings else "wall", ink)
            if way in ratings:
                betters = sum(rating > ratings[way] for rating in ratings.values())
                self._arrow(canvas, way, max(SMALLEST_ARROW, LARGEST_ARROW - 2 * betters), ink)


class WeightsAndPath(Overlay):
    """The heavier a tile, the brighter its floor. A line leads to the target."""

    def tint(self, pixels: np.ndarray) -> None:
        maze, screen = self._tables["maze"], self.screen
        weights = np.log1p(np.nan_to_num(self.memory.weights[: maze["nodes"]]))  # they span many magnitudes
        rows, columns = maze["row"][: len(weights)], maze["column"][: len(weights)]
        shown = (weights > 0) & (columns >= 0) & (columns < maze["columns"])
        inks = np.full((maze["rows"], maze["columns"]), screen.background, np.uint8)
        heat = (weights[shown] / weights.max() * (len(HEAT) - 1)).round().astype(int)
        inks[rows[shown], columns[shown]] = HEAT[heat]
        tiles = inks.repeat(screen.tile_size[1], 0).repeat(screen.tile_size[0], 1)
        floor = pixels[int(screen.maze_corner[1]) :][: len(tiles)]
        np.copyto(floor, tiles, where=floor == screen.background)

    def draw(self, canvas: Canvas, panel: Point) -> None:
        tables, path = self._tables, self.path()
        centres = [(float(tables["x"][node]), float(tables["y"][node])) for node in path]
        for start, end in pairwise(centres[1:]):
            if abs(start[0] - end[0]) <= TILE:  # and not round the back of a tunnel
                canvas.pen.line([self.screen.place(*start), self.screen.place(*end)], GREEN, 2)
        canvas.disc(self.screen.place(*centres[-1]), 7, None, GREEN)
        weights, tiles = self.memory.weights, len(path) - 1
        canvas.write(
            panel,
            f"path: {tiles} tile{'s' * (tiles != 1)}, weight {sum(weights[path[1:]].tolist()):.5g}",
            GREEN,
        )
        canvas.write((panel[0] + 210, panel[1]), f"heaviest tile: {weights.max():.5g}", GREY)

    def path(self) -> list[int]:
        """The agent keeps only its first step, so find the cheapest way on from there."""
        neighbours, weights = self._tables["maze"]["neighbour"], self.memory.weights
        here, came_from = int(self.sight["here"]), {}
        leads = [(0.0, int(neighbours[here, self.sight["direction"]]), here)]
        while leads:
            cost, node, before = heapq.heappop(leads)
            if node in came_from or node in (here, NO_NODE):
                continue
            came_from[node] = before
            if node == self.memory.target:
                break
            for beyond in neighbours[node].tolist():
                heapq.heappush(leads, (cost + 1 + float(weights[beyond]), beyond, node))
        path = [node]
        while path[-1] in came_from:
            path.append(came_from[path[-1]])
        return path[::-1]


class Plan(Overlay):
    """A line through where each move of her best plan ends. Fainter ones are the other plans in the beam."""

    def draw(self, canvas: Canvas, panel: Point) -> None:
        search = self.memory.search
        beam = search["beams"][search["deepest"] % 2]
        worths = {
            place: worth for place, worth in enumerate(beam["worth"][: beam["count"]]) if not np.isnan(worth)
        }
        best = max(worths, key=worths.__getitem__)
        for place in sorted(worths, key=best.__eq__):
            for start, end in pairwise(self.path(place)):
                if abs(start[0] - end[0]) <= 4 * TILE:  # and not round the back of a tunnel
                    line = [self.screen.place(*each) for each in (start, self._corner(start, end), end)]
                    canvas.pen.line(line, GREEN if place == best else DIM, 2)
        ends = self.path(best)
        canvas.disc(self.screen.place(*ends[-1]), 7, None, GREEN)
        canvas.write(
            panel, f"plan: {len(ends)} move{'s' * (len(ends) != 1)}, worth {worths[best]:.5g}", GREEN
        )

    def path(self, place: int) -> list[Point]:
        """Return where each move of a plan ends, from the one that she is making."""
        search, ends = self.memory.search, []
        for layer in range(search["deepest"], search["played"] - 1, -1):
            move = search["moves"][layer % len(search["moves"]), place]
            ends.append((float(move["x"]), float(move["y"])))
            place = move["parent"]
        return ends[::-1]

    def _corner(self, start: Point, end: Point) -> Point:
        """A move has one turn at most, so it is at whichever corner of the two is no wall."""
        nodes = self._tables["maze"]["node"]
        return (
            (end[0], start[1])
            if nodes[int(start[1]) // TILE, int(end[0]) // TILE] != NO_NODE
            else (start[0], end[1])
        )


OVERLAYS: dict[str, type[Overlay]] = {"planner": Plan, "rating": Ratings, "astar": WeightsAndPath}
